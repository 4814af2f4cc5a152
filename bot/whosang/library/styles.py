"""What the studies found about each act's words. The facts ship with the package, so they need no lyrics."""

import json
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cache
from pathlib import Path
from typing import Any

from whosang.settings import SHIPPED_DATA

SHIPPED_STYLES = SHIPPED_DATA / "styles" / "artists.json"


@dataclass(frozen=True, slots=True)
class MapPoint:
    """A song's place among its act's others. Only distances mean anything; both axes run from 0 to 1."""

    song_id: int
    x: float
    y: float
    cluster: int


@dataclass(frozen=True, slots=True)
class SongMap:
    """An act's songs, laid out so that those with like words are close."""

    points: tuple[MapPoint, ...]
    themes: tuple[tuple[str, ...], ...]  # each cluster's telling words, largest cluster first; may be empty


@dataclass(frozen=True, slots=True)
class Style:
    """How an act's words stand out."""

    recognisability: float  # F1 at telling its songs from as many by others: guessing scores 0.5
    rank: int  # 1 for the most recognisable act
    ranked: int  # how many acts have a rank
    closest: tuple[str, ...]  # the keys of the acts that it is most like, closest first
    words: tuple[str, ...]  # its signature words, best first, all fit for any server
    song_map: SongMap


def artist_style(key: str) -> Style | None:
    """The style of the act with this key, or None for one with fewer than ten charted songs with lyrics."""
    if (row := _rows().get(key)) is None:
        return None
    recognisability, rank, ranked, closest, words, (points, themes) = row
    song_map = SongMap(tuple(MapPoint(*point) for point in points), tuple(map(tuple, themes)))
    return Style(recognisability, rank, ranked, tuple(closest), tuple(words), song_map)


def styles_json(styles: Mapping[str, Style]) -> str:
    """The text of a styles file: one act a line, so that a change shows as one."""
    lines = (f'"{key}":{json.dumps(astuple(styles[key]), separators=(",", ":"))}' for key in sorted(styles))
    return "{\n" + ",\n".join(lines) + "\n}\n"


@cache
def _rows(path: Path = SHIPPED_STYLES) -> dict[str, list[Any]]:
    return dict(json.loads(path.read_text(encoding="utf-8")))
