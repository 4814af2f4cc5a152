"""The look that all pictures share: an opaque dark card, which reads on either theme, with type sized for a phone."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO
from threading import Lock
from typing import TYPE_CHECKING

from anyascii import anyascii

from whosang.text.explicit import mask

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CARD, INK, MUTED, GRID = "#1e2030", "#f2f3f5", "#b5bac8", "#3a3e55"
BLUE, GOLD, GREEN, PINK, ORANGE, VIOLET = "#6cb4ff", "#ffd166", "#4fd6a8", "#ff8fb1", "#ff9d5c", "#b79cff"
PALETTE = (BLUE, GOLD, GREEN, PINK, ORANGE, VIOLET, "#e3e5ea", "#9bc53d")
LONGEST_ALT = 1024  # Discord's limit on an attachment's description
_LAST_LETTER = "\u052f"  # the font has Latin, Greek and Cyrillic
_drawing = Lock()  # matplotlib's text caches are shared between figures


@dataclass(frozen=True)
class Picture:
    """A PNG file, and what it shows for those who cannot see it."""

    png: bytes
    alt: str


@cache
def _apply_style() -> None:
    """Set once and never changed, so that threads cannot see one another's settings."""
    from matplotlib import rcParams, style
    from matplotlib.rcsetup import cycler

    style.use("default")
    rcParams.update(
        {
            "text.parse_math": False,  # A$AP Rocky and Ty Dolla $ign
            "font.size": 13,
            "figure.dpi": 150,
            "figure.facecolor": CARD,
            "figure.constrained_layout.h_pad": 0.1,
            "figure.constrained_layout.w_pad": 0.12,
            "axes.facecolor": CARD,
            "axes.edgecolor": GRID,
            "axes.labelcolor": MUTED,
            "axes.titlelocation": "left",
            "axes.titlesize": 14,
            "axes.titleweight": "bold",
            "axes.titlepad": 10,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.axisbelow": True,
            "axes.prop_cycle": cycler(color=PALETTE),
            "grid.color": GRID,
            "legend.frameon": False,
            "text.color": INK,
            "xtick.color": MUTED,
            "ytick.color": MUTED,
        }
    )


def new_figure(width: float = 6, height: float = 3.8) -> "Figure":
    """An empty figure, in inches. At six inches wide, type of 12 points or more can be read on a phone."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    with _drawing:
        _apply_style()
    figure = Figure((width, height), layout="constrained")
    FigureCanvasAgg(figure)
    return figure


def new_axes(title: str, width: float = 6, height: float = 3.8) -> tuple["Figure", "Axes"]:
    """A figure with one titled plot."""
    figure = new_figure(width, height)
    axes = figure.add_subplot()
    axes.set_title(title)
    return figure, axes


def caption(text: str, limit: int = 40) -> str:
    """A name or title as a picture can show it: masked, on one line, in letters that the font has, and clipped."""
    text = " ".join(mask(text).split())
    text = "".join(c if c <= _LAST_LETTER or c in "•–‘’“”" else anyascii(c) for c in text if c.isprintable())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def finish(figure: "Figure", alt: str) -> Picture:
    """Draw the figure, which uses it up. This takes long enough that chat calls it off the event loop."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg

    png, canvas = BytesIO(), FigureCanvasAgg(figure)
    with _drawing:
        # Not savefig, which draws a figure twice even when its margins are fixed.
        canvas.print_png(png, metadata={"Software": None}, pil_kwargs={"compress_level": 3})  # type: ignore[no-untyped-call]
    # A figure is a web of cycles that waits for the garbage collector. Its megabytes of pixels need not wait.
    figure.clear()
    FigureCanvasAgg(figure)
    return Picture(png.getvalue(), mask(alt)[:LONGEST_ALT])
