"""The weekly charts: one week's positions, one song's run, and who held a rank."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import date

from whosang.errors import WhoSangError
from whosang.library.core import Library
from whosang.library.model import Song
from whosang.text.dates import long_date


@dataclass(frozen=True, slots=True)
class Position:
    """A song's place on one week's chart."""

    rank: int
    song: Song
    last_rank: int | None  # None when the library has no row for it the week before
    weeks: int  # its weeks in the library's rows so far, this one included


def reach(library: Library) -> str:
    """The dates of the first and the last chart."""
    return f"{long_date(library.weeks[0])} to {long_date(library.weeks[-1])}"


def week_on(library: Library, first: date, last: date | None = None) -> str:
    """The chart on a day, or the first in a span of days: the first one dated on or after its start."""
    index = bisect_left(library.weeks, first.isoformat())
    if index == len(library.weeks) or (date.fromisoformat(library.weeks[0]) - (last or first)).days >= 7:
        raise WhoSangError(f"I have no chart for that date. Mine run from {reach(library)}.")
    return library.weeks[index]


def week_after(library: Library, week: str, steps: int = 1) -> str | None:
    """The chart so many weeks later, or earlier if negative, if there is one."""
    index = bisect_left(library.weeks, week) + steps
    return library.weeks[index] if 0 <= index < len(library.weeks) else None


def positions(library: Library, week: str) -> list[Position]:
    """A week's chart from the top. The built-in library has only the number one."""
    rows = library.db.execute(
        """SELECT rank, song_id, (SELECT count(DISTINCT week) FROM chart WHERE song_id = now.song_id AND week <= :week)
           FROM chart AS now WHERE week = :week ORDER BY rank""",
        {"week": week},
    ).fetchall()
    # Two versions of a song can share a week: the higher is paired with last week's higher.
    before: dict[int, list[int]] = {}
    for rank, song in library.db.execute(
        "SELECT rank, song_id FROM chart WHERE week = ? ORDER BY rank DESC", (week_after(library, week, -1),)
    ):
        before.setdefault(song, []).append(rank)
    return [
        Position(rank, library.songs[song], before[song].pop() if before.get(song) else None, weeks)
        for rank, song, weeks in rows
    ]


def run_of(library: Library, song: Song) -> dict[str, int]:
    """A song's best rank in each of its weeks, in order. The built-in library has only its weeks at number one."""
    query = "SELECT week, min(rank) FROM chart WHERE song_id = ? GROUP BY week ORDER BY week"
    return dict(library.db.execute(query, (song.id,)).fetchall())


def holders(library: Library, rank: int) -> dict[str, Song]:
    """The song at this rank in each week, in order."""
    rows = library.db.execute("SELECT week, song_id FROM chart WHERE rank = ? ORDER BY week", (rank,))
    return {week: library.songs[song] for week, song in rows}
