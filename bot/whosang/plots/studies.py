"""The bar charts of the studies."""

from collections.abc import Mapping, Sequence

from whosang.plots.style import BLUE, INK, MUTED, PALETTE, Picture, caption, finish, new_axes, new_figure

Values = Mapping[str, float]


def ranking_picture(title: str, values: Values, measure: str, chance: float | None = None) -> Picture:
    """One labelled bar for each value between 0 and 1, in the order given."""
    figure, axes = new_axes(title, width=7, height=1.2 + 0.26 * len(values))
    bars = axes.barh(range(len(values)), list(values.values()), color=BLUE)
    axes.bar_label(bars, fmt="%.2f", padding=3, size=11)
    axes.set_yticks(range(len(values)), [caption(name, 30) for name in values], size=11, color=INK)
    axes.set(xlim=(0, 1.1), ylim=(len(values) - 0.4, -0.6), xlabel=measure)
    if chance is not None:
        axes.axvline(chance, color=MUTED, linestyle=":", zorder=0)
    return finish(figure, f"{title}: " + "; ".join(f"{name} {value:.2f}" for name, value in values.items()))


def grouped_picture(
    title: str, series: Mapping[str, Values], measure: str, errors: Mapping[str, Values] | None = None
) -> Picture:
    """Bars in groups: a colour for each series, and a group for each key that any of them has."""
    groups = list(dict.fromkeys(group for values in series.values() for group in values))
    members = {group: [name for name in series if group in series[name]] for group in groups}
    width = 0.84 / max(map(len, members.values()))
    figure, axes = new_axes(title, width=9, height=4.4)
    for number, (name, values) in enumerate(series.items()):
        places = [groups.index(g) + (members[g].index(name) - (len(members[g]) - 1) / 2) * width for g in values]
        spread = [errors[name][group] for group in values] if errors else None
        colour = PALETTE[number % len(PALETTE)]
        axes.bar(places, list(values.values()), width, label=name, color=colour, yerr=spread, ecolor=MUTED)
    axes.set_xticks(range(len(groups)), groups)
    axes.set_ylabel(measure)
    axes.grid(axis="y")
    figure.legend(loc="outside lower center", ncols=min(7, len(series)), fontsize=12, columnspacing=1, handlelength=1)
    return finish(figure, f"{title}: {measure} of {', '.join(series)}, for {', '.join(groups)}.")


def panels_picture(title: str, panels: Mapping[str, Values], order: Sequence[str]) -> Picture:
    """Shares side by side, with the same rows in each panel and a scale of its own."""
    figure = new_figure(9, 1.2 + 0.28 * len(order))
    figure.suptitle(title, x=0.02, ha="left", weight="bold", size=14)
    grid = figure.add_gridspec(1, len(panels))
    for place, (name, shares) in enumerate(panels.items()):
        axes = figure.add_subplot(grid[place])
        bars = axes.barh(range(len(order)), [shares[row] for row in order], color=PALETTE[place])
        axes.bar_label(bars, fmt="{:.1%}", padding=3, size=11)
        axes.set_title(name, size=12, weight="normal")
        axes.set_yticks(range(len(order)), [row if place == 0 else "" for row in order], size=11, color=INK)
        axes.set(xlim=(0, max(shares.values()) * 1.6 or 1), ylim=(len(order) - 0.4, -0.6), xticks=[])
    return finish(figure, f"{title}: {', '.join(panels)}.")
