"""One reader for each source's files."""

import ast
import csv
import json
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from sys import intern
from typing import Any, NamedTuple

from whosang.text.clean import plain


class ChartRow(NamedTuple):
    """One position on one week's chart."""

    week: str
    rank: int
    title: str
    credit: str


@dataclass(frozen=True)
class Page:
    """A lyrics page, not yet cleaned or matched to a song."""

    title: str
    artist: str
    text: str
    tag: str = ""


@dataclass(frozen=True)
class Tagged:
    """What a source says of a song."""

    title: str
    artist: str
    tags: tuple[str, ...]
    seconds: int = 0
    popularity: float | None = None


def week_rows(week: dict[str, Any]) -> list[ChartRow]:
    """The rows of one week in the chart source's format."""
    return [
        ChartRow(week["date"], row["this_week"], intern(row["song"]), intern(row["artist"])) for row in week["data"]
    ]


def read_charts(path: Path) -> Iterator[ChartRow]:
    """Every row of the chart archive."""
    # Each week shrinks to its rows as soon as it is parsed, which saves 150 MB.
    for rows in json.loads(path.read_bytes(), object_hook=lambda part: week_rows(part) if "data" in part else part):
        yield from rows


def read_genius(paths: Iterable[Path]) -> Iterator[Page]:
    """The Genius pages, wrong search hits included."""
    for path in paths:
        for song in filter(None, json.loads(path.read_bytes())):
            yield Page(plain(song["title"]), plain(song["artist"]), song["lyrics"] or "")


def read_lastfm(paths: Iterable[Path]) -> Iterator[Page]:
    """The top tracks of each Last.fm tag, wrong pages included."""
    for path in paths:
        tag = path.name.removesuffix("_data.json").lower()
        for song in json.loads(path.read_bytes())["top_tracks"]:
            yield Page(plain(song["name"]), plain(song["artist"]), song.get("lyrics") or "", tag)


def read_spotify(path: Path) -> Iterator[Tagged]:
    """Spotify's genres for each song's artist, with the track's length and popularity."""
    import rdata  # it brings pandas, which nothing else needs

    with warnings.catch_warnings(action="ignore"):  # about R classes that have no Python counterpart
        table = rdata.read_rds(path)
    columns = ["song", "performer", "spotify_genre", "spotify_track_duration_ms", "spotify_track_popularity"]
    table = table[columns].astype(object)
    for title, credit, tags, length, popularity in table.where(table.notna(), None).itertuples(index=False):
        yield Tagged(title, credit, tuple(ast.literal_eval(tags or "[]")), round((length or 0) / 1000), popularity)


def read_wikipedia(path: Path) -> Iterator[Tagged]:
    """Wikipedia's genres for the year-end hits."""
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            yield Tagged(row["song"], row["band_singer"], tuple(ast.literal_eval(row["genre"] or "[]")))
