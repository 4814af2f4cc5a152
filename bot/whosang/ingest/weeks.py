"""Add weeks to the charts: from the chart source, or from a file."""

import json
import sqlite3
from collections.abc import Sequence
from datetime import date, timedelta
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

from whosang.errors import WhoSangError
from whosang.ingest.additions import changing, open_additions
from whosang.ingest.download import files_of
from whosang.ingest.install import downloaded_weeks, refresh_library
from whosang.ingest.sources import ChartRow, week_rows
from whosang.settings import Settings

LONGEST_NAME = 200
_FEWEST_ROWS = 99  # some real charts lack a row
_DATED_AHEAD = timedelta(days=14)  # Billboard dates a chart days after it appears
_SATURDAYS_FROM = date(1962, 1, 6)
_LARGEST_FILE = 2_000_000
_TIMEOUT = 30


def is_chart_day(day: date) -> bool:
    """Charts are dated Saturday, and were dated Monday until the end of 1961."""
    return day.weekday() == (5 if day >= _SATURDAYS_FROM else 0)


def week_fault(week: str, rows: Sequence[ChartRow]) -> str:
    """Why these rows cannot be that week's Hot 100, or "" if they can."""
    day = date.fromisoformat(week)
    ranks = {row.rank for row in rows}
    if not is_chart_day(day) or not date(1958, 8, 4) <= day <= date.today() + _DATED_AHEAD:
        return "no chart has that date"
    if any(row.week != week for row in rows):
        return "it holds another week"
    if len(rows) < _FEWEST_ROWS:
        return f"it has {len(rows)} rows, not 100"
    if len(ranks) < len(rows) or 1 not in ranks or not all(type(rank) is int and 1 <= rank <= 100 for rank in ranks):
        return "its ranks are not 1 to 100, once each"
    if not all(name.strip() and len(name) <= LONGEST_NAME for row in rows for name in (row.title, row.credit)):
        return "a title or artist is empty or too long"
    return ""


def save_week(additions: sqlite3.Connection, rows: Sequence[ChartRow]) -> None:
    """Store a week that has no fault, unless it is there already."""
    additions.executemany("INSERT OR IGNORE INTO weeks VALUES (?, ?, ?, ?)", rows)


def update_library(settings: Settings) -> list[str]:
    """Add the weeks that the source has and the library lacks, and return them.

    A faulty week stops the update after the weeks before it: a gap would falsify runs and debuts.
    """
    known = downloaded_weeks(settings)
    base, listed = _listed_weeks(settings)
    missing = sorted(listed - known)
    try:
        with open_additions(settings) as additions:
            for week in missing:
                rows = _fetch_week(f"{base}/date/{week}.json", week)
                with changing(additions):
                    save_week(additions, rows)
    except WhoSangError as error:
        refresh_library(settings)
        raise WhoSangError(f"{error} The library ends on {max(downloaded_weeks(settings))}.") from error
    refresh_library(settings)
    return missing


def _listed_weeks(settings: Settings) -> tuple[str, set[str]]:
    """Upstream grows on its main branch. A mirror may hold the weeks under the pinned commit instead."""
    (archive,) = files_of("charts")
    root = f"{settings.mirror.rstrip('/')}/{archive.repository}"
    for base in (f"{root}/main", f"{root}/{archive.commit}"):
        if (listed := _fetch_json(f"{base}/valid_dates.json")) is not None:
            try:
                return base, {date.fromisoformat(week).isoformat() for week in listed}
            except (TypeError, ValueError) as error:
                raise WhoSangError(f"{base}/valid_dates.json is not a list of dates.") from error
    raise WhoSangError(f"There is no {root}/main/valid_dates.json.")


def _fetch_week(origin: str, week: str) -> list[ChartRow]:
    if (found := _fetch_json(origin)) is None:
        raise WhoSangError(f"There is no {origin}.")
    try:
        fault = week_fault(week, rows := week_rows(found))
    except (KeyError, TypeError):
        fault = "a field is missing or of the wrong type"
    if fault:
        raise WhoSangError(f"{origin} is not a Hot 100: {fault}.")
    return rows


def _fetch_json(origin: str) -> Any:
    """What a URL or path holds; None when there is no such file."""
    remote = origin.startswith(("http://", "https://"))
    try:
        with urlopen(origin, timeout=_TIMEOUT) if remote else Path(origin).expanduser().open("rb") as file:
            return json.loads(file.read(_LARGEST_FILE))
    except (OSError, HTTPException) as error:
        if isinstance(error, FileNotFoundError) or (isinstance(error, HTTPError) and error.code == 404):
            return None
        raise WhoSangError(f"Could not fetch {origin}: {error}.") from error
    except ValueError as error:
        raise WhoSangError(f"{origin} is not JSON.") from error
