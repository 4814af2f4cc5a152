"""Facts that follow from the weekly rows."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from whosang.ingest.sources import ChartRow
from whosang.library import song_id


@dataclass
class Run:
    """A song's life on the chart."""

    title: str
    credit: str
    ranks: list[tuple[str, int]] = field(default_factory=list)  # in order of week

    @property
    def year(self) -> int:
        """The year of its debut."""
        return int(self.ranks[0][0][:4])


def chart_runs(rows: Iterable[ChartRow]) -> dict[int, Run]:
    """Each song's run by its id, in order of debut."""
    runs: dict[tuple[str, str], Run] = {}
    for week, rank, title, credit in sorted(rows):
        if (title, credit) not in runs:
            runs[title, credit] = Run(title, credit)
        runs[title, credit].ranks.append((week, rank))
    return {song_id(*printed): run for printed, run in runs.items()}


def totals(ranks: list[tuple[str, int]]) -> tuple[int, int, int]:
    """Points, weeks and weeks at number one. A week with two versions on the chart counts once, at the better rank."""
    best = dict(reversed(ranks)).values()
    return sum(101 - rank for rank in best), len(best), sum(rank == 1 for rank in best)


def by_decade(run: Run) -> dict[int, list[tuple[str, int]]]:
    """A run's weeks, under the decade of each chart date."""
    decades = defaultdict(list)
    for week, rank in run.ranks:
        decades[int(week[:3]) * 10].append((week, rank))
    return decades


def standings(runs: Mapping[int, Run], popularity: Mapping[int, float]) -> dict[int, int]:
    """Each song's place among those of its debut year: by chart points and, where known, by streams decades later."""
    weeks_in = Counter(int(week[:4]) for week in {week for run in runs.values() for week, _ in run.ranks})
    years = defaultdict(list)
    for song, run in runs.items():
        years[run.year].append(song)
    places = {}
    for year, songs in years.items():
        then = _percentiles({song: totals(runs[song].ranks)[0] for song in songs})
        now = _percentiles({song: popularity[song] for song in songs if song in popularity})
        fame = {song: then[song] + now.get(song, then[song] * 0.9) for song in songs}
        stretch = max(1.0, 52 / weeks_in[year])  # a part of a year has fewer well-known songs
        for place, song in enumerate(sorted(songs, key=lambda song: -fame[song]), 1):
            places[song] = round(place * stretch)
    return places


def _percentiles(values: Mapping[int, float]) -> dict[int, float]:
    ordered = sorted(values.values())
    return {song: bisect_left(ordered, value) / len(ordered) for song, value in values.items()}
