"""What an operator adds to the library: newer weeks, filled lyrics, packs and blocks.

They live in additions.sqlite, which no rebuild touches. It holds titles and credits as they were given, never keys
derived from them, so that it stays right when name matching changes.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from whosang.errors import WhoSangError
from whosang.settings import Settings

# Append only: a file's user_version is the number of these that it has had.
_MIGRATIONS = (
    """
    CREATE TABLE revision (token TEXT NOT NULL); -- changes with the contents; a library records the one that it has
    INSERT INTO revision VALUES ('');
    CREATE TABLE weeks (
        week TEXT NOT NULL, rank INTEGER NOT NULL, title TEXT NOT NULL, credit TEXT NOT NULL, PRIMARY KEY (week, rank)
    ) WITHOUT ROWID;
    CREATE TABLE filled (title TEXT NOT NULL, credit TEXT NOT NULL, lyrics TEXT NOT NULL, PRIMARY KEY (title, credit));
    CREATE TABLE misses (
        title TEXT NOT NULL, credit TEXT NOT NULL, day TEXT NOT NULL, PRIMARY KEY (title, credit)
    ) WITHOUT ROWID;
    CREATE TABLE pack_songs (
        pack TEXT NOT NULL, title TEXT NOT NULL, credit TEXT NOT NULL,
        year INTEGER NOT NULL, genre TEXT NOT NULL, lyrics TEXT NOT NULL, PRIMARY KEY (pack, title, credit)
    );
    CREATE TABLE blocks (
        title TEXT NOT NULL, credit TEXT NOT NULL, PRIMARY KEY (title, credit) -- the title is '' for a whole act
    ) WITHOUT ROWID;
    """,
)
_PATIENCE = 600  # seconds to wait for another command, which may be reading for the length of a rebuild


@contextmanager
def open_additions(settings: Settings) -> Iterator[sqlite3.Connection]:
    """The operator's additions, created or upgraded as needed."""
    path = settings.home / "additions.sqlite"
    try:
        settings.home.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_PATIENCE)) as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > len(_MIGRATIONS):
                raise WhoSangError(f"{path} was written by a newer WhoSang. Upgrade to use it.")
            for number, script in enumerate(_MIGRATIONS[version:], version + 1):
                db.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT")
            yield db
    except (OSError, sqlite3.DatabaseError) as error:
        raise WhoSangError(f"Could not use {path}: {error}. The library is unchanged.") from error


@contextmanager
def changing(additions: sqlite3.Connection) -> Iterator[None]:
    """One transaction. If it changes a row, the library is out of date until it is rebuilt."""
    with additions:
        before = additions.total_changes
        yield
        if additions.total_changes > before:
            additions.execute("UPDATE revision SET token = hex(randomblob(8))")


def revision(additions: sqlite3.Connection) -> str:
    """What changes whenever the additions do."""
    return str(additions.execute("SELECT token FROM revision").fetchone()[0])
