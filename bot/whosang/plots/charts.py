"""A song's run, an act's career, and a decade's song lengths."""

from collections.abc import Mapping, Sequence
from datetime import date
from itertools import pairwise
from math import log, nan
from typing import TYPE_CHECKING

from whosang.library import Artist, Song
from whosang.plots.style import BLUE, CARD, GOLD, INK, MUTED, Picture, caption, finish, new_axes
from whosang.text.counts import counted
from whosang.text.dates import long_date

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SIZE = 5.2, 3.5  # inches; a phone shows an embed's picture about 280 points wide
_RANKS = (1, 3, 10, 40, 100)
_GAP = 3  # the width, in weeks, at which any absence from the chart is drawn
_LENGTHS = range(90, 421, 30)  # seconds; shorter and longer songs join the outer bars


def run_picture(song: Song, run: Mapping[str, int]) -> Picture:
    """A song's rank week by week. Absences are cut short, so a Christmas song's returns stand side by side."""
    days = [date.fromisoformat(week) for week in run]
    places = [0]
    for before, day in pairwise(days):
        places.append(places[-1] + (1 if (day - before).days < 14 else _GAP))
    heights = dict(zip(places, map(log, run.values()), strict=True))
    figure, axes = _card(caption(song.title, 32), below=0.25)
    _rank_axis(axes, "Rank")
    line = [heights.get(place, nan) for place in range(places[-1] + 1)]
    axes.plot(line, color=BLUE, linewidth=2.5, marker="o", markersize=5 if len(line) < 45 else 3)
    peaks = [place for place, rank in zip(places, run.values(), strict=True) if rank == song.peak]
    axes.plot(peaks, [log(song.peak)] * len(peaks), "o", color=GOLD, markersize=7)
    ticks = _date_ticks(dict(zip(places, days, strict=True)))
    axes.set_xticks(list(ticks), list(ticks.values()))
    returns = sum(after - before > 1 for before, after in pairwise(places))
    if returns:
        axes.set_xlabel("Time off the chart is cut short", fontsize=12)
    peak_week = next(week for week, rank in run.items() if rank == song.peak)
    return finish(
        figure,
        f"Line chart of {song.title} by {song.credit} on the Hot 100. It entered at number {run[song.debut]} on "
        f"{long_date(song.debut)}, peaked at {song.peak} on {long_date(peak_week)} and was last at "
        f"{run[song.last_week]} on {long_date(song.last_week)}: {counted(song.weeks, 'week')} in "
        f"{counted(returns + 1, 'run')}.",
    )


def career_picture(artist: Artist, hits: Sequence[Song]) -> Picture:
    """Each hit at its date of entry and its peak, sized by its weeks on the chart. The hits are oldest first."""
    figure, axes = _card(caption(artist.name, 32))
    _rank_axis(axes, "Peak")
    years = [song.year + date.fromisoformat(song.debut).timetuple().tm_yday / 367 for song in hits]
    axes.scatter(
        years,
        [log(song.peak) for song in hits],
        s=[20 + (5 if len(hits) < 100 else 2.5) * song.weeks for song in hits],
        c=[GOLD if song.peak == 1 else BLUE for song in hits],
        edgecolors=CARD,
        linewidths=0.6,
        alpha=0.9,
    )
    first, last = hits[0].year, hits[-1].year + 1
    step = next(step for step in (1, 2, 5, 10, 20, 50) if (last - first) / step <= 6)
    margin = (last - first) * 0.05
    ticks = [year for year in range(first, last + 1) if year % step == 0]
    axes.set_xticks(ticks, list(map(str, ticks)))
    axes.set_xlim(first - margin, last + margin)
    axes.set_xlabel("One dot a hit; the larger, the more weeks", fontsize=12)
    best = max(hits, key=lambda song: song.points)
    return finish(
        figure,
        f"Dot chart of {counted(len(hits), 'Hot 100 hit')} by {artist.name}, by date and peak, from {first} to "
        f"{last - 1}. {sum(song.peak == 1 for song in hits)} reached number one. The biggest is {best.title}, which "
        f"entered in {best.year} and peaked at {best.peak}.",
    )


def lengths_picture(decade: int, lengths: Mapping[int, Mapping[int, int]]) -> Picture:
    """The lengths of a decade's songs, against those of all decades. `lengths` counts songs by decade and seconds."""
    own, overall = _shares([lengths[decade]]), _shares(list(lengths.values()))
    figure, axes = _card(f"Song lengths in the {decade}s")
    edges = [seconds / 60 for seconds in (*_LENGTHS, _LENGTHS[-1] + 30)]
    axes.bar([edge + 0.25 for edge in edges[:-1]], own, width=0.44, color=BLUE, label=f"{decade}s")
    axes.stairs(overall, edges, color=INK, linewidth=2, baseline=None, label="All decades")
    axes.set_xticks(range(2, 8), [*map(str, range(2, 7)), "7+"])
    axes.set_xlabel("Minutes")
    axes.locator_params(axis="y", nbins=5, steps=[1, 5, 10])
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    axes.legend(loc="upper right", labelcolor=MUTED, reverse=True)
    share, seconds = max(zip(own, _LENGTHS, strict=True))
    return finish(
        figure,
        f"Bar chart of the lengths of {sum(lengths[decade].values()):,} songs of the {decade}s, against all decades. "
        f"The commonest length is {seconds / 60:g} to {seconds / 60 + 0.5:g} minutes, with {share:.0%} of the songs.",
    )


def _card(title: str, below: float = 0.19) -> tuple["Figure", "Axes"]:
    """Fixed margins, since fitting them to the labels costs a second pass."""
    figure, axes = new_axes(title, *_SIZE)
    figure.set_layout_engine("none")
    axes.set_position((0.15, below, 0.79, 0.88 - below))
    return figure, axes


def _rank_axis(axes: "Axes", label: str) -> None:
    """Number one on top, on a log scale: the step from 2 to 1 matters more than that from 91 to 90."""
    axes.set_yticks([log(rank) for rank in _RANKS], list(map(str, _RANKS)))
    axes.set(ylim=(log(125), log(0.7)), ylabel=label)
    axes.grid(axis="y")


def _date_ticks(days: Mapping[int, date]) -> dict[int, str]:
    """Up to five labelled places, spread across the width."""
    width = max(days)
    ticks: dict[int, str] = {}
    for place, day in days.items():
        if not ticks or place - max(ticks) >= width / 4.4:
            ticks[place] = f"{day.day} {day:%b}\n{day.year}"
    return ticks


def _shares(decades: Sequence[Mapping[int, int]]) -> list[float]:
    songs = dict.fromkeys(_LENGTHS, 0)
    for counts in decades:
        for seconds, count in counts.items():
            songs[min(max(seconds, _LENGTHS[0]), _LENGTHS[-1])] += count
    return [count / sum(songs.values()) for count in songs.values()]
