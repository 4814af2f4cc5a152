"""Read the rows of a CSV, TSV, JSON Lines or xlsx file as people save them."""

import csv
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from whosang.errors import WhoSangError
from whosang.text.words import words

# The headings that each column may have, the likeliest first.
_HEADINGS = {
    "artist": ("artist", "artistname", "artists", "artistnames", "performer", "singer", "band", "act"),
    "title": ("title", "songtitle", "song", "songname", "track", "trackname", "tracktitle", "name"),
    "lyrics": ("lyrics", "lyric", "songlyrics", "plainlyrics", "text", "words"),
    "year": ("year", "releaseyear", "released", "releasedate", "date"),
    "genre": ("genre", "genres", "tag", "style"),
    "date": ("date", "chartdate", "week", "chartweek"),
    "rank": ("rank", "position", "thisweek", "currentweek"),
}
_NEEDS = "columns named artist, title and lyrics (a pack), or date, rank, song and artist (a chart)"
_HEADING_WITHIN = 50  # rows
_LARGEST_FILE = 1_000_000_000
_LARGEST_CELL = 10_000_000
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f\ud800-\udfff]")


class Row(NamedTuple):
    """One record, by column. `fault` says why it could not be read, if so."""

    place: str  # such as "line 7"
    cells: dict[str, str]
    fault: str = ""


def is_chart(columns: Iterable[str]) -> bool:
    """Whether these columns are a chart's and not a pack's."""
    return {"date", "rank", "title", "artist", "lyrics"} - set(columns) == {"lyrics"}


def read_table(path: Path) -> Iterator[Row]:
    """The file's records, without its title rows, heading and empty rows."""
    readers = {".xlsx": _read_workbook} | dict.fromkeys((".jsonl", ".ndjson", ".json"), _read_json)
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise WhoSangError(f"{path} is larger than 1 GB. Split it.")
        if path.suffix.lower() in (".xls", ".xlsm", ".ods", ".numbers", ".zip"):
            raise WhoSangError(f"Cannot read {path.suffix} files. Use CSV, TSV, JSON Lines or xlsx.")
        yield from readers.get(path.suffix.lower(), _read_delimited)(path)
    except UnicodeError as error:
        raise WhoSangError(f"{path} is not UTF-8 text. Save it as xlsx or as CSV UTF-8.") from error
    except OSError as error:
        raise WhoSangError(f"Cannot read {path}: {error.strerror or error}.") from error


def _columns(headings: Sequence[object]) -> dict[str, int]:
    """Where each known column is. An aside, as in "Year (released)", does not count."""
    keys = ["".join(words(str(heading or "")[:60].partition("(")[0])) for heading in headings]
    found = {name: [keys.index(key) for key in options if key in keys] for name, options in _HEADINGS.items()}
    return {name: places[0] for name, places in found.items() if places}


def _is_heading(cells: Sequence[object]) -> bool:
    columns = _columns(cells)
    return columns.keys() >= {"artist", "title", "lyrics"} or is_chart(columns)


def _text(value: object) -> str:
    if isinstance(value, list):
        return "\n".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None or isinstance(value, dict) else _UNPRINTABLE.sub("", str(value)).strip()


def _below(heading: Sequence[object], rows: Iterable[tuple[str, Sequence[object]]]) -> Iterator[Row]:
    columns, names = _columns(heading), [_text(name) for name in heading]
    for place, values in rows:
        cells = [_text(value) for value in values]
        if any(cells[len(names) :]):
            yield Row(place, {}, "it has more cells than the heading; put quotes around a cell that has a separator")
        elif any(cell.strip("-=_") for cell in cells) and cells != names:
            yield Row(place, {name: "".join(cells[column : column + 1]) for name, column in columns.items()})


def _read_delimited(path: Path) -> Iterator[Row]:
    csv.field_size_limit(_LARGEST_CELL)
    with path.open(encoding="utf-8-sig") as file:
        top = [line[:5000] for line in islice(file, _HEADING_WITHIN)]
        for separator in ",\t;|":
            for skipped, line in enumerate(top):
                if _is_heading(line.split(separator)):
                    file.seek(0)
                    rows = _split(islice(file, skipped, None), separator, skipped, path)
                    yield from _below(next(rows)[1], rows)
                    return
    raise WhoSangError(f"{path} needs a heading row with {_NEEDS}.")


def _split(lines: Iterable[str], separator: str, skipped: int, path: Path) -> Iterator[tuple[str, Sequence[object]]]:
    trimmed = (line.rstrip("\n ") + "\n" for line in lines)
    reader = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True)
    start = skipped + 1
    try:
        for cells in reader:
            yield f"line {start}", cells
            start = skipped + reader.line_num + 1
    except csv.Error as error:
        # Where such a row ends is anyone's guess, so the rows after it cannot be trusted.
        raise WhoSangError(
            f'{path}, line {start}: a quote is not closed, or not doubled ("") inside a cell.'
        ) from error


def _read_workbook(path: Path) -> Iterator[Row]:
    import openpyxl  # slow to import, and most files are text
    from openpyxl.utils.escape import unescape

    found = False
    try:
        with path.open("rb") as file:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # some writers understate them
                rows = (
                    (f"{sheet.title} row {number}", [unescape(v) if isinstance(v, str) else v for v in values])
                    for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
                )
                heading = next((cells for _, cells in islice(rows, _HEADING_WITHIN) if _is_heading(cells)), None)
                if heading and sheet.sheet_state == "visible":
                    found = True
                    yield from _below(heading, ((place, cells[: len(heading)]) for place, cells in rows))
    except (BadZipFile, KeyError, ValueError, SyntaxError, EOFError, zlib.error) as error:
        raise WhoSangError(f"{path} is not an xlsx workbook, or is damaged.") from error
    if not found:
        raise WhoSangError(f"{path} needs a sheet with {_NEEDS}.")


def _read_json(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8-sig") as file:
        is_array = file.read(100).lstrip().startswith("[")
        file.seek(0)
        if not is_array:
            yield from (_object(f"line {number}", _parsed(line)) for number, line in enumerate(file, 1) if line.strip())
        elif isinstance(records := _parsed(file.read()), list):
            yield from (_object(f"record {number}", record) for number, record in enumerate(records, 1))
        else:
            raise WhoSangError(f"{path} is not valid JSON.")


def _parsed(text: str) -> object:
    try:
        return json.loads(text.strip().removesuffix(","))
    except (ValueError, RecursionError):
        return None


def _object(place: str, record: object) -> Row:
    if not isinstance(record, dict):
        return Row(place, {}, "it is not a JSON object")
    values = list(record.values())
    return Row(place, {name: _text(values[column]) for name, column in _columns(list(record)).items()})
