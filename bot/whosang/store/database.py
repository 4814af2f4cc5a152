"""guesses.sqlite: opening it safely, migrating it, and committing to it durably in batches."""

import asyncio
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, contextmanager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, Self

import aiosqlite
from filelock import BaseFileLock, FileLock, Timeout

from whosang.errors import WhoSangError

APPLICATION_ID = int.from_bytes(b"WhSg")
MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
IDENTITY = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
LOCK_WAIT = 2.0  # seconds; an interaction must be answered within three

Parameters = Sequence[object] | Mapping[str, object]
Statement = tuple[str, Parameters]

_DAMAGED = "is damaged. It was left as it is; bring back a backup with `whosang restore FILE`"
_CAUSES = {
    sqlite3.SQLITE_FULL: "is on a full disk. Free some space; nothing that was saved is lost",
    sqlite3.SQLITE_IOERR: "could not be written; the disk may be full or failing",
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that program",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
    sqlite3.SQLITE_READONLY: "is read-only. Check its owner and permissions",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check its folder and permissions",
}


class StoreError(WhoSangError):
    """The players' database cannot be used. The message is for the operator, since it names a path."""


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn the failures that an operator can mend into a `StoreError` that says how."""
    try:
        yield
    except sqlite3.Error as error:
        if cause := _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StoreError(f"The players' database {path} {cause}.") from error
        raise
    except OSError as error:
        raise StoreError(f"The players' database {path} cannot be used: {error}.") from error


def check_identity(path: Path, application: int, version: int, tables: int) -> None:
    """Refuse a file that is another program's, or a newer release's. Takes the row of `IDENTITY`."""
    if application != APPLICATION_ID and tables:
        raise StoreError(f"{path} is not a WhoSang players' database. It was left as it is.")
    if version > len(MIGRATIONS):
        raise StoreError(f"{path} was written by a newer release of WhoSang. It was left as it is; upgrade to use it.")


def claim(path: Path) -> BaseFileLock:
    """Take the lock that keeps a second bot, or a restore, off this database."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(path.with_suffix(".lock"), thread_local=False)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise StoreError(f"The players' database {path} is in use by a running WhoSang. Stop that one first.") from None
    return lock


class Database:
    """One connection that writes, and one that reads without waiting for it."""

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection, held: AsyncExitStack):
        self.path = path
        self._writer = writer
        self._reader = reader
        self._held = held
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flusher: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open or create the database and bring it to the current format."""
        async with AsyncExitStack() as held:
            with explained(path):
                held.callback(claim(path).release)
                writer = await held.enter_async_context(
                    aiosqlite.connect(path, timeout=LOCK_WAIT, isolation_level="IMMEDIATE")
                )
                [(application, version, tables)] = await writer.execute_fetchall(IDENTITY)
                check_identity(path, application, version, tables)
                # FULL syncs the log at each commit; WAL's usual NORMAL may lose the last ones to a power cut.
                await writer.executescript(
                    """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                       PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA cache_size = -16000;
                       PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE; COMMIT"""
                )
                for number, migration in enumerate(MIGRATIONS[version:], version + 1):
                    await writer.executescript(
                        f"""BEGIN IMMEDIATE; {migration.read_text(encoding="utf-8")};
                            PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT"""
                    )
                reader = await held.enter_async_context(aiosqlite.connect(path, timeout=LOCK_WAIT))
            return cls(path, writer, reader, held.pop_all())

    async def close(self) -> None:
        """Finish the waiting writes and let go of the file."""
        if self._flusher:
            await asyncio.wait([self._flusher])
        await self._held.aclose()

    async def read(self, query: str, parameters: Parameters = ()) -> list[Any]:
        """The rows of a query, which sees every write that has returned."""
        with explained(self.path):
            return list(await self._reader.execute_fetchall(query, parameters))

    async def value(self, query: str, parameters: Parameters = ()) -> Any:
        """The first column of a query's first row, or None."""
        rows = await self.read(query, parameters)
        return rows[0][0] if rows else None

    async def write(self, *statements: Statement) -> None:
        """Commit these statements together, after all earlier ones, and return once they are on the disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flusher is None or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        await done

    async def scrub(self) -> None:
        """Empty the write-ahead log, where deleted rows would linger."""
        await self.read("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _flush(self) -> None:
        """Whatever arrives during one commit shares the next, so that many players cost one sync."""
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[tuple[Sequence[Statement], asyncio.Future[None]]]) -> None:
        try:
            with explained(self.path):
                await self._transact([statement for statements, _ in batch for statement in statements])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, StoreError):  # one bad write must not fail its neighbours
                for write in batch:
                    await self._commit([write])
                return
            for _, done in batch:
                if not done.done():
                    done.set_exception(error)
        else:
            for _, done in batch:
                if not done.done():
                    done.set_result(None)

    async def _transact(self, statements: list[Statement]) -> None:
        """Each call crosses to another thread, which costs more than a row does, so like statements go together."""
        try:
            for sql, alike in groupby(statements, itemgetter(0)):
                await self._writer.executemany(sql, [parameters for _, parameters in alike])
            await self._writer.commit()
        except Exception:
            await self._writer.rollback()
            raise
