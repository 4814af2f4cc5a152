"""Copying the players' database out while the bot runs, and back in while it is stopped."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from whosang.store.database import IDENTITY, StoreError, check_identity, claim, explained


def back_up(database: Path, target: Path) -> int:
    """Write a checked, consistent copy to a new file, and return how many guesses it holds."""
    if target.exists():
        raise StoreError(f"{target} exists already. Give a new file name, so that no backup is overwritten.")
    if not database.is_file():
        raise StoreError(f"There is no players' database at {database}.")
    draft = target.with_name(f"{target.name}.partial")
    try:
        with (
            explained(database),
            closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as source,
        ):
            application, version, _ = source.execute(IDENTITY).fetchone()
            check_identity(database, application, version, tables=1)
            if source.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise StoreError(f"{database} is damaged, so it was not copied.")
            with explained(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                draft.unlink(missing_ok=True)
                draft.touch(mode=0o600)
                with closing(sqlite3.connect(draft)) as copy:
                    source.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it
                    guesses: int = copy.execute("SELECT count(*) FROM guesses").fetchone()[0]
                draft.replace(target)
    finally:
        if draft.is_file():
            draft.unlink()
    return guesses


def restore(backup: Path, database: Path) -> tuple[int, Path | None]:
    """Put a backup in the database's place. Returns its guesses, and where the replaced database now is."""
    with explained(database):
        lock = claim(database)
        try:
            incoming = database.with_suffix(".restoring")
            incoming.unlink(missing_ok=True)
            guesses = back_up(backup, incoming)
            aside = database.with_name(f"{database.stem}-replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite")
            for suffix in ("", "-wal", "-shm"):  # an old log would be replayed into the restored file
                if (old := Path(f"{database}{suffix}")).exists():
                    old.rename(f"{aside}{suffix}")
            incoming.replace(database)
        finally:
            lock.release()
    return guesses, aside if aside.exists() else None
