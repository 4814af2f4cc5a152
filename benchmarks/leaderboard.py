"""A leaderboard page with 1 million and 10 million stored guesses, beside one that is summed on demand."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import aiosqlite

from benchmarks.report import print_table
from tests.gateway.recount import RECOUNT
from whosang.store import Store
from whosang.store.scores import EVERYWHERE, PAGE

SIZES = 1_000_000, 10_000_000
SERVERS, MEMBERS = 10, 2000
ROUNDS, SEATS = 10, 10  # in each match
MATCHES_A_DAY = 275  # so that 10 million guesses are a year's

_GROW = f"""
CREATE TEMP TABLE n AS WITH RECURSIVE c (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM c LIMIT 100) SELECT * FROM c;
WITH RECURSIVE c (id) AS (SELECT :first UNION ALL SELECT id + 1 FROM c WHERE id + 1 < :end)
    INSERT INTO matches SELECT id, 1 + id % {SERVERS}, 1, 1, iif(id % 3, 'whosang', 'trivia'), '', 1 FROM c;
INSERT INTO rounds
    SELECT id, n, NULL, 1960 + id % 7 * 10, 'pop', date('2026-01-01', (id / {MATCHES_A_DAY}) || ' days'), 0, 0, 1
    FROM matches CROSS JOIN n WHERE id >= :first AND n < {ROUNDS};
INSERT INTO guesses
    SELECT id, round.n, place * {MEMBERS} + id / {SERVERS} * 7919 % {MEMBERS // SEATS} * {SEATS} + seat.n,
        id, 1, 'A', 1, 0, abs(random() % 200), 0
    FROM matches CROSS JOIN n AS round CROSS JOIN n AS seat
    WHERE id >= :first AND round.n < {ROUNDS} AND seat.n < {SEATS};
INSERT OR IGNORE INTO players
    SELECT DISTINCT player, 'player' || player, 1 FROM guesses WHERE match < {SERVERS * MEMBERS};
DELETE FROM totals;
INSERT INTO totals SELECT * FROM ({RECOUNT}) ORDER BY player, 1, 2, 3;
-- The usual design at its best: one flat table with a covering index. Only the timed server's rows matter to it.
CREATE TABLE IF NOT EXISTS usual (place, player, points);
INSERT INTO usual
    SELECT place, player, counted FROM matches JOIN guesses ON match = id WHERE place = 1 AND id >= :first;
CREATE INDEX IF NOT EXISTS usual_by_place ON usual (place, player, points);
"""
_SUM = f"SELECT player, sum(points) FROM usual WHERE place = 1 GROUP BY player ORDER BY 2 DESC LIMIT {PAGE}"


def grow(path: Path, guesses: int) -> None:
    """Add finished matches to a real players' database until it holds this many guesses."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000")
        indexes = db.execute("SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql NOT NULL").fetchall()
        db.executescript("".join(f"DROP INDEX {name};" for name, _ in indexes))
        [(first,)] = db.execute("SELECT count(*) FROM matches")
        db.executescript(_GROW.replace(":first", str(first)).replace(":end", str(guesses // (ROUNDS * SEATS))))
        db.executescript("".join(f"DROP INDEX IF EXISTS {name}; {sql};" for name, sql in indexes))
        assert db.execute("SELECT count(*) FROM guesses").fetchone() == (guesses,)


async def milliseconds(job: Callable[[], Awaitable[object]], repeats: int) -> float:
    """The median time of a job."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        await job()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


async def measure(path: Path) -> dict[str, float]:
    """Each page with the caller in last place, whose own rank costs the most to find."""
    store = await Store.open(path)
    figures = {}
    for name, place, period, page in (
        (f"Server of {MEMBERS:,} players, all time", 1, "all", 0),
        ("The same, last page", 1, "all", MEMBERS // PAGE - 1),
        ("The same, one week", 1, "2026-01-12", 0),
        (f"Cross-server board of {SERVERS * MEMBERS:,} players", EVERYWHERE, "all", 0),
    ):
        last = "SELECT player FROM totals WHERE (place, period, game) = (?, ?, 'all') ORDER BY points LIMIT 1"
        caller = await store.db.value(last, (place, period))
        board = partial(store.scores.board, place, period, "all", page, caller)
        assert len((await board()).lines) == PAGE
        figures[name] = await milliseconds(board, 101)
    figures["One player's `stats`"] = await milliseconds(partial(store.scores.record, MEMBERS, 1), 21)
    ours = await store.scores.board(1, "all", "all", 0, 0)
    await store.close()
    async with aiosqlite.connect(path) as db:
        assert [points for _, points in await db.execute_fetchall(_SUM)] == [line.points for line in ours.lines]
        figures["Usual design: the first row, summed on demand"] = await milliseconds(
            lambda: db.execute_fetchall(_SUM), 7
        )
    return figures


async def main() -> None:
    """Grow one database through both sizes."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "guesses.sqlite")
        await (await Store.open(path)).close()
        runs = []
        for size in SIZES:
            grow(path, size)
            runs.append(await measure(path))
    small, large = runs
    print_table(
        ["Page", *(f"ms, {size:,} guesses" for size in SIZES), "Growth"],
        [[name, small[name], large[name], f"{large[name] / small[name]:.1f}x"] for name in small],
    )


if __name__ == "__main__":
    asyncio.run(main())
