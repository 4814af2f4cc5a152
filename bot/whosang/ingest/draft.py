"""Write a library beside the one in use, and swap it in whole."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from whosang.errors import WhoSangError
from whosang.library.core import FORMAT


@contextmanager
def replacing(path: Path) -> Iterator[sqlite3.Connection]:
    """A new, empty database that takes this path in one step, and only if the block finishes."""
    draft = path.with_suffix(".building")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        try:
            with closing(sqlite3.connect(draft)) as db:
                db.execute("PRAGMA journal_mode = OFF")
                yield db
                db.execute(f"PRAGMA user_version = {FORMAT}")
                db.commit()
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        raise WhoSangError(f"Could not write {path}: {error}. The previous library is unchanged.") from error


def insert(db: sqlite3.Connection, table: str, rows: Iterable[tuple[object, ...]]) -> None:
    """Add whole rows to a table."""
    columns = db.execute(f"SELECT * FROM {table} LIMIT 0").description
    db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(columns))})", rows)


def record(db: sqlite3.Connection, **facts: object) -> None:
    """Set entries of `Library.meta`."""
    db.executemany("REPLACE INTO meta VALUES (?, ?)", ((key, json.dumps(value)) for key, value in facts.items()))
