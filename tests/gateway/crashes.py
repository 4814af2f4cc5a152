"""`python -m tests.gateway.crashes [KILLS]` sends SIGKILL to a busy bot at random moments, then audits its data."""

import asyncio
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

from tests.gateway.crowd import Crowd
from tests.gateway.loopback import Loopback
from tests.gateway.process import environment, until
from tests.gateway.recount import audit

SERVERS, SEATS, IN_FLIGHT = 400, 12, 40
LONGEST_LIFE = 1.0  # seconds after connecting
EARLY_KILLS = 0.1  # the share that come while it is still opening its database and resuming games
QUIET = 8  # seconds without a post, after which someone tries to start a game


@asynccontextmanager
async def forks(discord, home):
    """Yields a context manager for one life of the bot."""
    with (home / "bot.log").open("wb") as log:
        command = sys.executable, "-m", "tests.gateway.launcher", str(discord.port), "tests.gateway.forks"
        parent = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=log, env=environment(home), cwd=home
        )

    @asynccontextmanager
    async def life():
        discord.gateway.sessions.clear()
        parent.stdin.write(b"\n")
        try:
            yield
        finally:
            parent.stdin.write(b"\n")
            status = await parent.stdout.readline()
            assert status == b"-9\n", (home / "bot.log").read_text()[-3000:]

    try:
        yield life
    finally:
        parent.stdin.close()
        await parent.wait()


async def play(crowd):
    """Players press again where they got no answer, and quiet channels start games, until cancelled."""
    interrupted, crowd.unanswered = crowd.unanswered, {}
    for round_, player in interrupted.values():
        crowd.press(round_, player)
    async with asyncio.TaskGroup() as group:
        group.create_task(crowd.keep_clicking(IN_FLIGHT))
        while True:
            channel = crowd.random.choice(crowd.discord.channels)
            if time.monotonic() - crowd.heard_at.get(channel, -QUIET) >= QUIET:
                crowd.start_game(channel, crowd.random.choice(["whosang", "trivia"]), rounds=crowd.random.randint(1, 4))
            await asyncio.sleep(0.01)


async def crash(home, kills, *, enough=0):
    """Kill it this many times, and go on until `enough` rounds are settled. Returns counts and the audit's faults."""
    database = home / "guesses.sqlite"

    def count(rows):
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as db:
            return db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    async with Loopback(servers=SERVERS) as discord, forks(discord, home) as life:
        crowd = Crowd(discord, SEATS)
        killed = interrupted = 0
        while killed < kills or count("rounds WHERE settled") < enough:
            async with life():
                if killed and crowd.random.random() < EARLY_KILLS:
                    playing = asyncio.create_task(asyncio.sleep(0))
                    await asyncio.sleep(crowd.random.uniform(0, 0.3))
                else:
                    await until(lambda: discord.gateway.sessions)
                    playing = asyncio.create_task(play(crowd))
                    await asyncio.sleep(crowd.random.uniform(0, LONGEST_LIFE))
            playing.cancel()
            await asyncio.sleep(0.02)  # for the answers that were already on the wire
            killed += 1
            interrupted += bool(crowd.unanswered)
        counts = {
            "kills": killed,
            "kills with clicks in flight": interrupted,
            "confirmed guesses": len(crowd.confirmed),
            "stored guesses": count("guesses"),
            "settled rounds": count("rounds WHERE settled"),
            "leaderboard lines": count("totals"),
        }
    faults = audit(database, crowd)
    if "Traceback" in (log := (home / "bot.log").read_text()) or "CONFINED" in log:
        faults["logged"] = [log[max(log.find("Traceback"), 0) :][:3000]]
    return counts, faults


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        counts, faults = asyncio.run(crash(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 200))
    print(", ".join(f"{number:,} {name}" for name, number in counts.items()))
    for name, found in faults.items():
        print(f"{len(found):,} {name}, such as {found[0]}")
    print(
        "FAILED" if faults else "No confirmed guess was lost or counted twice, and every leaderboard equals a recount."
    )
    sys.exit(bool(faults))
