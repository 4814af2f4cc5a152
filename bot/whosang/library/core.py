"""A song library, open for reading."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from sys import intern
from typing import Any, Self, TypeVar, cast

from whosang.errors import WhoSangError
from whosang.library.facts import load_facts, shared_connection
from whosang.library.model import Artist, Song

FORMAT = 1  # PRAGMA user_version of library.sqlite
T = TypeVar("T")
Version = tuple[int, int]


class Library:
    """Songs and artists in memory; lyrics and weekly rows in `db`. It never changes: a new one takes its place."""

    def __init__(self, db: sqlite3.Connection, path: Path | None = None, version: Version | None = None) -> None:
        self.db = db
        self.path = path
        self.version = version
        self.meta = read_meta(db)
        self.songs = _read_songs(db)
        self.artists = _read_artists(db, self.songs)
        self.charted = [song for song in self.songs.values() if song.weeks]
        self.weeks: list[str] = [week for (week,) in db.execute("SELECT DISTINCT week FROM chart ORDER BY week")]
        self.has_lyrics = any(song.has_lyrics for song in self.songs.values())
        self.has_weekly_rows = db.execute("SELECT 1 FROM chart WHERE rank > 1 LIMIT 1").fetchone() is not None
        self.packs = sorted({song.pack for song in self.songs.values()} - {""})
        self._derived: dict[object, object] = {}

    @classmethod
    def built_in(cls) -> Self:
        """The library that ships with the package."""
        return cls(load_facts())

    @classmethod
    def open(cls, path: Path) -> Self:
        """The library at this path, or the built-in one when nothing has been downloaded."""
        if not path.exists():
            return cls.built_in()
        with _reading(path):
            version = file_version(path)  # first, so that a file swapped in meanwhile counts as new
            return cls(connect(path), path, version)

    def lyrics(self, song: Song) -> str:
        """The song's words, or "" when this library lacks them."""
        row = self.db.execute("SELECT text FROM lyrics WHERE song_id = ?", (song.id,)).fetchone()
        return str(row[0]) if row else ""

    def derived(self, build: Callable[["Library"], T]) -> T:
        """An index over this library, built on first use and kept for as long as the library is."""
        if build not in self._derived:
            self._derived[build] = build(self)
        return cast(T, self._derived[build])


def file_version(path: Path) -> Version | None:
    """What changes when another file takes this path; None when there is none."""
    with suppress(OSError):
        return (stat := path.stat()).st_ino, stat.st_mtime_ns
    return None


def connect(path: Path) -> sqlite3.Connection:
    """A library file, read-only. It stays readable when another takes its path."""
    with _reading(path):
        db = shared_connection(f"{path.resolve().as_uri()}?immutable=1")
        if db.execute("PRAGMA user_version").fetchone()[0] != FORMAT:
            raise sqlite3.DatabaseError("another release built it")
        return db


def read_meta(db: sqlite3.Connection) -> dict[str, Any]:
    """What the build recorded of itself."""
    return {key: json.loads(value) for key, value in db.execute("SELECT * FROM meta")}


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        advice = "Run `whosang data fetch` to rebuild it, or `whosang data rebuild` to do so with no download."
        raise WhoSangError(f"Cannot read {path} ({error}). {advice}") from error


def _read_songs(db: sqlite3.Connection) -> dict[int, Song]:
    with_lyrics = {id_ for (id_,) in db.execute("SELECT song_id FROM lyrics")}
    songs = {}
    for id_, title, credit, keys, year, debut, last, *middle, blocked in db.execute(
        "SELECT * FROM songs ORDER BY year, debut, title, credit"
    ):
        artists = tuple(map(intern, keys.split()))
        fields: list[Any] = [id_, title, intern(credit), artists, year, intern(debut), intern(last), *middle]
        fields += bool(blocked), id_ in with_lyrics
        songs[id_] = Song(*fields)
    return songs


def _read_artists(db: sqlite3.Connection, songs: dict[int, Song]) -> dict[str, Artist]:
    credited = defaultdict(list)
    for song in songs.values():
        for key in song.artists:
            credited[key].append(song)
    return {
        key: Artist(
            key,
            name,
            tuple(spellings.split("|")) if spellings else (),
            own := tuple(credited[key]),
            weeks=sum(song.weeks for song in own),
            points=sum(song.points for song in own),
        )
        for key, name, spellings in db.execute("SELECT * FROM artists")
    }
