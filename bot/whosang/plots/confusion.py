"""Confusion matrices, side by side."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from whosang.plots.style import CARD, INK, Picture, caption, finish, new_figure

_LEAST_PRINTED = 0.1


def confusion_picture(title: str, names: Sequence[str], methods: Mapping[str, NDArray[np.float64]]) -> Picture:
    """For each method, the share of each true class (a row) that it gave to each class (a column)."""
    side = max(4.5, 2.2 + 0.26 * len(names))
    columns = min(2, len(methods))
    rows = -(-len(methods) // columns)
    figure = new_figure(side * columns, side * rows + 0.4)
    figure.suptitle(f"{title}: true by row, guessed by column, in %", x=0.02, ha="left", weight="bold", size=14)
    labels = [caption(name, 18) for name in names]
    for place, (method, shares) in enumerate(methods.items(), 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.imshow(shares, cmap="magma", vmin=0, vmax=1)
        axes.set_title(method)
        axes.set_xticks(range(len(names)), labels, rotation=60, ha="right", rotation_mode="anchor", size=10)
        axes.set_yticks(range(len(names)), labels, size=10)
        for row, column in np.argwhere(shares >= _LEAST_PRINTED).tolist():
            share = shares[row, column]
            axes.text(
                column, row, f"{share * 100:.0f}", ha="center", va="center", size=8, c=CARD if share > 0.6 else INK
            )
    return finish(figure, f"{title}: the confusions of {', '.join(methods)} among {', '.join(names)}.")
