"""Maps on which songs, or acts, with like words lie close together."""

from collections.abc import Sequence
from dataclasses import dataclass

from whosang.library import Library
from whosang.library.styles import SongMap
from whosang.plots.style import INK, PALETTE, Picture, caption, finish, new_figure

_MARKERS = "os^DvPX*"  # so that groups differ by more than colour
_MARGIN = 0.04
_TYPE = 12  # points
_LETTER = 0.58 / 72  # a letter's usual width, in inches per point of type size
_Box = tuple[float, float, float, float]


@dataclass(frozen=True)
class Spot:
    """A named place on a map whose axes run from 0 to 1."""

    name: str
    x: float
    y: float
    group: int


def song_map_picture(library: Library, key: str, song_map: SongMap) -> Picture:
    """An act's songs in clusters, with its biggest hits named and each cluster's telling words below."""
    known = [(song, point) for point in song_map.points if (song := library.songs.get(point.song_id))]
    known.sort(key=lambda pair: -pair[0].points)
    spots = [Spot(song.title, point.x, point.y, point.cluster) for song, point in known]
    themes = [", ".join(words) or "no words in common" for words in song_map.themes]
    return map_picture(f"{caption(library.artists[key].name, 28)}: songs by their words", spots, themes)


def map_picture(title: str, spots: Sequence[Spot], groups: Sequence[str], size: float = 6, names: int = 14) -> Picture:
    """The spots by group, naming the first of them that have room. `size` is the width in inches."""
    columns = 4 if size > 6 else 1
    height, below, above = size * 0.7, 0.2 + 0.27 * -(-len(groups) // columns), 0.5
    whole = height + below + above
    figure = new_figure(size, whole)
    figure.set_layout_engine("none")  # the names are placed by arithmetic, which needs the axes' size beforehand
    axes = figure.add_axes((0.03, below / whole, 0.94, height / whole))
    axes.set(title=title, xlim=(-_MARGIN, 1 + _MARGIN), ylim=(-_MARGIN, 1 + _MARGIN), xticks=[], yticks=[])
    axes.spines[:].set_visible(True)
    inches = size * 0.94 / (1 + 2 * _MARGIN), height / (1 + 2 * _MARGIN)
    named = _name_places(spots, inches, names)
    alt = [f"{title}."]
    for group, label in enumerate(groups):
        own = [spot for spot in spots if spot.group == group]
        colour, marker = PALETTE[group % len(PALETTE)], _MARKERS[group % len(_MARKERS)]
        axes.plot([s.x for s in own], [s.y for s in own], marker, color=colour, ms=6, label=caption(label, 48))
        for spot in filter(named.__contains__, own):
            name, x, y, anchor = named[spot]
            axes.plot(spot.x, spot.y, marker, color=colour, ms=8, markeredgecolor=INK, zorder=3)
            axes.text(x, y, name, size=_TYPE, color=colour, ha=anchor, va="center")
        alt.append(f"A group of {len(own)} ({label}) has {', '.join(spot.name for spot in own[:3])}.")
    figure.legend(loc="lower left", ncols=columns, fontsize=12, labelspacing=0.4, handletextpad=0.2)
    return finish(figure, " ".join(alt))


def _name_places(
    spots: Sequence[Spot], inches: tuple[float, float], limit: int
) -> dict[Spot, tuple[str, float, float, str]]:
    """Put each name beside its spot where it covers no other name and no spot, or else leave it out."""
    dx, dy, height = 0.045 / inches[0], 0.045 / inches[1], _TYPE / 72 / inches[1]
    taken = [(spot.x - dx, spot.y - dy, spot.x + dx, spot.y + dy) for spot in spots]
    placed = {}
    for spot in spots:
        name = caption(spot.name, 22)
        width = sum(1.2 if letter.isupper() else 0.95 for letter in name) * _TYPE * _LETTER / inches[0]
        for x, y, anchor, behind in (
            (spot.x + 2 * dx, spot.y, "left", 0),
            (spot.x - 2 * dx, spot.y, "right", width),
            (spot.x, spot.y + 2 * dy + height / 2, "center", width / 2),
            (spot.x, spot.y - 2 * dy - height / 2, "center", width / 2),
        ):
            box = x - behind, y - height / 2, x - behind + width, y + height / 2
            if all(-_MARGIN < edge < 1 + _MARGIN for edge in box) and not any(_overlap(box, own) for own in taken):
                taken.append(box)
                placed[spot] = name, x, y, anchor
                break
        if len(placed) == limit:
            break
    return placed


def _overlap(a: _Box, b: _Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]
