"""Each decade's leaders. A week counts toward the decade of its chart date."""

from collections import Counter
from dataclasses import dataclass

from whosang.library.core import Library
from whosang.library.model import Artist, Song

LEADERS = 10
OFF_CHART = 101  # the rank that a song is charged for a week off the chart


@dataclass(frozen=True, slots=True)
class Score:
    """What a song did within one decade."""

    song: Song
    points: int  # the popularity score: the sum of 101 - rank
    weeks: int
    weeks_at_one: int


@dataclass(frozen=True)
class Decade:
    """A decade of the chart, as far as the library reaches."""

    start: int
    weeks: list[str]
    over: bool  # no later chart can change it
    top_songs: list[Score]
    longest_at_one: list[Score]  # more than one when they tie
    top_artists: list[tuple[Artist, int]]  # with the points of every song that credits them
    genres: list[tuple[str, int]]  # with their numbers of new entries, most first
    entries: int  # songs that entered the chart, with a genre or without

    def average_rank(self, score: Score) -> float:
        """The song's mean rank over all the decade's charts, counting 101 for a week off the chart."""
        return OFF_CHART - score.points / len(self.weeks)


def scores(library: Library, decade: int) -> list[Score]:
    """Every song that charted in the decade, by points."""
    rows = library.db.execute(
        "SELECT song_id, points, weeks, weeks_at_one FROM song_decades WHERE decade = ? ORDER BY points DESC, weeks",
        (decade,),
    )
    return [Score(library.songs[song], *totals) for song, *totals in rows]


def decade_of(week: str) -> int:
    """The decade of a chart date, such as 1980."""
    return int(week[:3]) * 10


def decades(library: Library) -> dict[int, Decade]:
    """Every decade that has a chart, by its first year. An index for `Library.derived`."""
    return {start: _summary(library, start) for start in dict.fromkeys(map(decade_of, library.weeks))}


def song_lengths(library: Library) -> dict[int, dict[int, int]]:
    """For each decade, how many of its new entries last each length, in seconds rounded down to half a minute."""
    lengths: dict[int, dict[int, int]] = {}
    for decade, seconds, songs in library.db.execute("SELECT decade, seconds, songs FROM duration_counts"):
        lengths.setdefault(decade, {})[seconds] = songs
    return lengths


def _summary(library: Library, start: int) -> Decade:
    ranked = scores(library, start)
    points: Counter[str] = Counter()
    for score in ranked:
        for key in score.song.artists:
            points[key] += score.points
    reign = max(score.weeks_at_one for score in ranked)
    entries = [song for song in library.charted if song.decade == start]
    return Decade(
        start,
        weeks=[week for week in library.weeks if decade_of(week) == start],
        over=decade_of(library.weeks[-1]) > start,
        top_songs=ranked[:LEADERS],
        longest_at_one=[score for score in ranked if score.weeks_at_one == reign],
        top_artists=[(library.artists[key], total) for key, total in points.most_common(LEADERS)],
        genres=Counter(song.genre for song in entries if song.genre).most_common(),
        entries=len(entries),
    )
