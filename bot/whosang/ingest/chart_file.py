"""Import weeks from a chart file with a row for each date and rank, such as Kaggle's."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date
from functools import cache
from sys import intern

from whosang.errors import WhoSangError
from whosang.ingest.packs import Report
from whosang.ingest.sources import ChartRow
from whosang.ingest.tables import Row
from whosang.ingest.weeks import is_chart_day, save_week, week_fault
from whosang.text.clean import plain
from whosang.text.dates import read_date

_RANK = re.compile(r"#?(\d{1,3})(?:[.,]0*)?")


def import_chart(additions: sqlite3.Connection, rows: Iterable[Row], known: Collection[str]) -> Report:
    """Add the whole weeks that are not among the known ones. The report counts weeks."""
    report = Report()
    weeks: defaultdict[str, list[ChartRow]] = defaultdict(list)
    starts: dict[str, str] = {}
    read = cache(lambda cell: _week(cell, known))
    for row in rows:
        week, fault = read(row.cells.get("date", ""))
        rank = _RANK.fullmatch(plain(row.cells.get("rank", "")))
        if row.fault or fault or not rank:
            report.skipped.append((row.place, row.fault or fault or "its rank is not a number"))
            continue
        starts.setdefault(week, row.place)
        if week not in known:
            names = (intern(" ".join(row.cells.get(name, "").split())) for name in ("title", "artist"))
            weeks[week].append(ChartRow(week, int(rank[1]), *names))
    report.read = len(starts)
    for week, own in weeks.items():
        if fault := week_fault(week, own := list(dict.fromkeys(own))):
            report.skipped.append((starts[week], f"the whole week of {week}, since {fault}"))
            report.read -= 1
        else:
            save_week(additions, own)
            report.changed += 1
    return report


def _week(cell: str, known: Collection[str]) -> tuple[str, str]:
    """The chart date in a cell, or else a fault. The day of the week nearly always settles 03/04/2021."""
    days = []
    with suppress(WhoSangError):
        days = [span.first for span in read_date(cell, date.today().year) if span.first == span.last]
    weeks = [day.isoformat() for day in days if is_chart_day(day) or day.isoformat() in known]
    if len(weeks) == 1:
        return weeks[0], ""
    if weeks:
        return "", f"{cell!r} may be {' or '.join(weeks)}; write it that way"
    return "", f"{cell[:40]!r} is not {'a Saturday, as chart dates are' if days else 'a date'}"
