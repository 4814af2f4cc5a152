"""Import an operator's own songs as a named pack."""

import html
import re
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from unicodedata import normalize

from whosang.errors import WhoSangError
from whosang.ingest.overlay import genre_named
from whosang.ingest.tables import Row
from whosang.ingest.weeks import LONGEST_NAME
from whosang.text.clean import clean_lyrics, plain

MOST_PACK_SONGS = 500_000  # in all packs together
_WORDS = range(8, 3001)
_LONGEST_LYRICS = 50_000  # characters
_NO_VALUE = re.compile(r"|n/?a|nan|null|none|unknown|-+|\?|#(?:n/a|[a-z/0]+[!?])", re.IGNORECASE)
_NO_TITLE = re.compile(r"|n/a|nan|null|#(?:n/a|[a-z/0]+[!?])", re.IGNORECASE)  # "Unknown" and "?" are real titles
_YEAR = re.compile(r"(?<![\d.])(1[5-9]|20)(\d\d)(?!\d|s)|^([12])[,. ](\d{3})$|(?<=\d\.)(19|20)(\d\d)$")
_LINE_BREAK = re.compile(r"<br ?/?>|(?:\\r)?\\n", re.IGNORECASE)
_MARKUP = re.compile(r"</?(?:b|i|u|em|strong|span|p|div)>|&#?\w{2,8};", re.IGNORECASE)

_UPSERT = """INSERT INTO pack_songs VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
             SET year = excluded.year, genre = excluded.genre, lyrics = excluded.lyrics
             WHERE (year, genre, lyrics) != (excluded.year, excluded.genre, excluded.lyrics)"""


@dataclass
class Report:
    """What an import did. Each problem is a place in the file and a reason."""

    read: int = 0
    changed: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)


def import_pack(additions: sqlite3.Connection, pack: str, rows: Iterable[Row], *, replace: bool = False) -> Report:
    """Add the rows to a pack, updating songs that it has. With `replace`, its other songs go."""
    report = Report()
    had = {
        _key(title, credit): (title, credit)
        for title, credit in additions.execute("SELECT title, credit FROM pack_songs WHERE pack = ?", (pack,))
    }
    (room,) = additions.execute("SELECT ? - count(*) FROM pack_songs", (MOST_PACK_SONGS,)).fetchone()
    seen: dict[tuple[str, str], str] = {}
    for row in rows:
        title, credit = (" ".join(_unmarked(row.cells.get(name, "")).split()) for name in ("title", "artist"))
        lyrics = _LINE_BREAK.sub("\n", _unmarked(row.cells.get("lyrics", "")))
        key = _key(title, credit)
        if fault := row.fault or _fault(title, credit, lyrics) or (key in seen and f"it repeats {seen[key]}"):
            report.skipped.append((row.place, fault))
            continue
        seen[key] = row.place
        if (room := room - (key not in had)) < 0:
            raise WhoSangError(f"Packs may hold {MOST_PACK_SONGS:,} songs in all. Nothing was imported.")
        names = had.pop(key, (title, credit))  # the first spelling stays, since the song's id comes from it
        report.read += 1
        values = (pack, *names, _year(row, report), _genre(row, report), lyrics)
        report.changed += additions.execute(_UPSERT, values).rowcount
    if replace and report.read:
        gone = ((pack, *names) for names in had.values())
        additions.executemany("DELETE FROM pack_songs WHERE (pack, title, credit) = (?, ?, ?)", gone)
        report.changed += len(had)
    return report


def pack_sizes(additions: sqlite3.Connection) -> dict[str, int]:
    """Each pack's number of songs."""
    return dict(additions.execute("SELECT pack, count(*) FROM pack_songs GROUP BY pack"))


def remove_pack(additions: sqlite3.Connection, pack: str) -> int:
    """Remove a pack, and return how many songs it had."""
    if removed := additions.execute("DELETE FROM pack_songs WHERE pack = ?", (pack,)).rowcount:
        return removed
    raise WhoSangError(f"There is no pack named {pack}. Packs: {', '.join(pack_sizes(additions)) or 'none'}.")


def _key(title: str, credit: str) -> tuple[str, str]:
    return plain(title).casefold(), plain(credit).casefold()


def _unmarked(cell: str) -> str:
    text = _MARKUP.sub(lambda mark: "" if mark[0][0] == "<" else html.unescape(mark[0]), cell[: _LONGEST_LYRICS + 1])
    return text if len(text) > LONGEST_NAME else normalize("NFC", text)  # lyrics get theirs when they are cleaned


def _fault(title: str, credit: str, lyrics: str) -> str:
    for name, value, empty in ("artist", credit, _NO_VALUE), ("title", title, _NO_TITLE), ("lyrics", lyrics, _NO_VALUE):
        if empty.fullmatch(value):
            return f"it has no {name}"
    if max(len(title), len(credit)) > LONGEST_NAME:
        return f"its title or artist has over {LONGEST_NAME} characters"
    if len(lyrics) > _LONGEST_LYRICS or len(clean_lyrics(lyrics).split()) not in _WORDS:
        return f"its lyrics do not have {_WORDS.start} to {_WORDS.stop - 1:,} words"
    return ""


def _year(row: Row, report: Report) -> int:
    cell = plain(row.cells.get("year", "")[:40])
    found = _YEAR.search(cell)
    if found and 1500 <= (year := int("".join(found.groups("")))) <= date.today().year + 1:
        return year
    if cell != "0" and not _NO_VALUE.fullmatch(cell):
        report.notes.append((row.place, f"{cell!r} is not a four-digit year, so the song has none"))
    return 0


def _genre(row: Row, report: Report) -> str:
    cell = " ".join(plain(row.cells.get("genre", "")[:LONGEST_NAME]).lower().replace("\n", ",").split())
    if not (_NO_VALUE.fullmatch(cell) or genre_named(cell)):
        report.notes.append((row.place, f"{cell!r} is not a genre that WhoSang knows, so the song has none"))
    return cell
