"""Durable guesses a second below the Discord layer, beside the usual commit for each guess.

Every design here uses aiosqlite, WAL and `synchronous = FULL`, and returns only when the guess is on the disk.
"""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiosqlite

from benchmarks.report import print_table
from whosang.store import Store
from whosang.store.matches import Guess, MatchRow

CROWDS = 1, 10, 100, 1000
SECONDS, REPEATS = 0.5, 3
Recorder = Callable[[int, int], Awaitable[object]]  # of a player and the number of their guess


@asynccontextmanager
async def ours(path: Path) -> AsyncIterator[Recorder]:
    """The store as the bot uses it, with one match for each player."""
    store = await Store.open(path)
    matches = (MatchRow(match, match, match, match, "whosang", "{}") for match in range(max(CROWDS)))
    await asyncio.gather(*map(store.matches.start, matches))
    yield lambda player, n: store.matches.guess(Guess(player, n, player, time.time(), 1, "A", True, 100), None)
    await store.close()


@asynccontextmanager
async def usual(path: Path, *, autocommit: bool) -> AsyncIterator[Recorder]:
    """One table, and one index for the leaderboard."""
    async with aiosqlite.connect(path, isolation_level=None if autocommit else "DEFERRED") as db:
        await db.executescript(
            """PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
               CREATE TABLE guesses (place, player, round, at, answer, is_right, points);
               CREATE INDEX by_place ON guesses (place, player, points)"""
        )

        async def record(player: int, n: int) -> None:
            await db.execute("INSERT INTO guesses VALUES (?, ?, ?, ?, 'A', 1, 100)", (player, player, n, time.time()))
            if not autocommit:
                await db.commit()

        yield record


async def rate(design: Callable[[Path], AbstractAsyncContextManager[Recorder]], crowd: int) -> float:
    """Guesses a second when each player guesses again as soon as the last is confirmed."""

    async def play(player: int) -> int:
        for n in count(1):
            await record(player, n)
            if time.perf_counter() - start > SECONDS:
                break
        return n

    with TemporaryDirectory() as folder:
        async with design(Path(folder, "guesses.sqlite")) as record:
            start = time.perf_counter()
            return sum(await asyncio.gather(*map(play, range(crowd)))) / (time.perf_counter() - start)


def sync_time() -> float:
    """Milliseconds that this disk takes to sync a page, which decides how much batching can gain."""
    with TemporaryDirectory() as folder, Path(folder, "probe").open("wb", buffering=0) as file:
        start = time.perf_counter()
        for _ in range(100):
            file.write(bytes(4096))
            os.fsync(file.fileno())
        return (time.perf_counter() - start) * 10


async def main() -> None:
    """On a shared connection, one player's `commit()` also commits the others' rows: a batch by accident."""
    designs = ours, partial(usual, autocommit=True), partial(usual, autocommit=False)
    rows = []
    for crowd in CROWDS:
        runs = [[await rate(design, crowd) for design in designs] for _ in range(REPEATS)]
        own, each, shared = map(median, zip(*runs, strict=True))
        rows.append([crowd, own, each, f"{own / each:.1f}x", shared, f"{own / shared:.1f}x"])
    header = ["Players at once", "WhoSang, guesses/s", "A commit for each", "Ratio", "Unguarded `commit()`", "Ratio"]
    print_table(header, rows)
    print(f"A sync takes {sync_time():.2f} ms on this disk.\n")


if __name__ == "__main__":
    asyncio.run(main())
