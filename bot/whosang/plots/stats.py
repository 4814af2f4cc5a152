"""A player's accuracy."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from whosang.plots.style import BLUE, GREEN, GRID, INK, Picture, caption, finish, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Tally = Mapping[str, tuple[int, int]]  # a label's right answers, and all its answers


def accuracy_picture(by_decade: Tally, by_genre: Tally) -> Picture:
    """The share of right answers under each label, in the order given. Labels with no answers are left out."""
    panels = [
        (title, answered, colour)
        for title, tally, colour in (("by decade", by_decade, BLUE), ("by genre", by_genre, GREEN))
        if (answered := {label: counts for label, counts in tally.items() if counts[1]})
    ]
    if not panels:
        figure = new_figure(height=1)
        figure.text(0.5, 0.5, "No answers yet", ha="center", va="center")
        return finish(figure, "No answers yet.")
    rows = [len(tally) for _, tally, _ in panels]
    figure = new_figure(height=0.3 * sum(rows) + 0.6 * len(rows))
    grid = figure.add_gridspec(len(rows), height_ratios=rows)
    alt = []
    for place, (title, tally, colour) in enumerate(panels):
        _bars(figure.add_subplot(grid[place]), f"Right answers {title}", tally, colour)
        shares = "; ".join(f"{label}, {right} of {total}" for label, (right, total) in tally.items())
        alt.append(f"Right answers {title}: {shares}.")
    return finish(figure, " ".join(alt))


def _bars(axes: "Axes", title: str, tally: Tally, colour: str) -> None:
    rows = range(len(tally))
    axes.hlines(rows, 0, 1, color=GRID, linewidth=14)
    axes.hlines(rows, 0, [right / total for right, total in tally.values()], color=colour, linewidth=14)
    for row, (label, (right, total)) in enumerate(tally.items()):
        axes.text(-0.03, row, caption(label, 15), ha="right", va="center", in_layout=False)
        axes.text(1.03, row, f"{right / total:.0%} of {total:,}", va="center", color=INK, in_layout=False)
    axes.set(title=title, xlim=(-0.65, 1.65), ylim=(len(tally) - 0.5, -0.5))
    axes.set_axis_off()
