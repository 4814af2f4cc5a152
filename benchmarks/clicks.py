"""The real process with 1,000 games at once on the loopback gateway, beside a bare discord.py bot that says "pong"."""

import argparse
import asyncio
import gc
import time
from collections.abc import Coroutine
from functools import partial
from typing import Any, NamedTuple

import psutil

from benchmarks.homes import scratch_home
from benchmarks.report import percentile, print_table
from tests.gateway.crowd import Crowd
from tests.gateway.loopback import Loopback
from tests.gateway.process import BotProcess, until
from tests.gateway.recount import audit
from whosang.games.match import PAUSE
from whosang.store import Preferences

ROUND = Preferences().round_seconds
IN_FLIGHT = 64  # clicks, when going flat out
SPRINT = 10  # seconds
SEATS = 9000  # more than any round can use
WARM_UP = "!genre my old truck and a cold beer", "!whosang we sang all night on the pier", "!decade 80s", "!stats"


class Figures(NamedTuple):
    """One stretch of clicking."""

    clicks_a_second: float
    unacknowledged: int
    median_ms: float
    p99_ms: float
    worst_ms: float
    cpu_percent: float
    cpu_ms_a_click: float
    channel_requests_a_second: float
    megabytes: str


async def measure(crowd: Crowd, bot: BotProcess, clicking: Coroutine[Any, Any, None], seconds: float) -> Figures:
    """Let the crowd click for this long, then wait out Discord's three seconds for the last acknowledgements."""
    process = psutil.Process(bot.process.pid)
    crowd.waits.clear()
    crowd.unanswered.clear()  # any that the stretch before missed
    crowd.discord.requests.clear()
    process.cpu_percent()
    memory = [process.memory_info().rss]
    task = asyncio.create_task(clicking)
    start = time.perf_counter()
    for _ in range(3):
        await asyncio.sleep(seconds / 3)
        memory.append(process.memory_info().rss)
    task.cancel()
    elapsed, answered, cpu = time.perf_counter() - start, len(crowd.waits), process.cpu_percent()
    requests = sum(count for (_, root), count in crowd.discord.requests.items() if root == "channels")
    deadline = time.perf_counter() + 3
    await until(lambda: not crowd.unanswered or time.perf_counter() > deadline)
    return Figures(
        answered / elapsed,
        len(crowd.unanswered) + sum(wait > 3 for wait in crowd.waits),
        *(1000 * percentile(crowd.waits, share) for share in (0.5, 0.99, 1)),
        cpu,
        cpu * 10 * elapsed / answered,
        requests / elapsed,
        " → ".join(f"{size / 1e6:.0f}" for size in memory),
    )


async def steadily(crowd: Crowd, rate: float) -> None:
    """Click whether or not the bot keeps up, as real players would: at this rate once every channel plays."""
    last, owed = time.perf_counter(), 0.0
    while True:
        await asyncio.sleep(0.001)
        now = time.perf_counter()
        owed += (now - last) * rate * len(crowd.heard_at) / len(crowd.discord.channels)
        last = now
        while owed >= 1:
            crowd.click()
            owed -= 1


async def bare(games: int) -> Figures:
    """The most that discord.py answers on this harness."""
    with scratch_home(full=False) as home:
        async with Loopback(servers=games) as discord:
            with BotProcess(discord, home, ("benchmarks.peers.pong",)) as bot:
                await bot.connected()
                crowd = Crowd(discord, SEATS, spread=True)
                for channel in discord.channels:
                    await crowd.start_game(channel, "ping")
                return await measure(crowd, bot, crowd.keep_clicking(IN_FLIGHT), SPRINT)


async def ours(games: int, rounds: int, rate: float, seconds: float) -> tuple[Figures, Figures, str]:
    """Games start evenly over one game's length and each is followed by another, so that they are at every stage."""
    with scratch_home() as home:
        async with Loopback(servers=games) as discord:
            with BotProcess(discord, home) as bot:
                await bot.connected()
                for line in WARM_UP:  # so that the memory includes the classifier, the look-up and the pictures
                    await discord.ask(discord.channels[0], 7, line)
                crowd = Crowd(discord, SEATS, spread=True)
                crowd.on_podium = start_game = partial(crowd.start_game, rounds=rounds)
                began, length = time.perf_counter(), rounds * (ROUND + PAUSE) - PAUSE
                warming = asyncio.create_task(steadily(crowd, rate))
                for number, channel in enumerate(discord.channels):
                    await asyncio.sleep(began + number * length / games - time.perf_counter())
                    start_game(channel)
                warming.cancel()
                steady = await measure(crowd, bot, steadily(crowd, rate), seconds)
                flat_out = await measure(crowd, bot, crowd.keep_clicking(IN_FLIGHT), SPRINT)
                assert await bot.stop() == 0 and "Traceback" not in bot.log
        assert not (faults := audit(home / "guesses.sqlite", crowd)), list(faults)
    note = (
        f"Games ran in {len(crowd.posted):,} channels. {len(crowd.confirmed):,} guesses were confirmed, all of them "
        f"are in the database, and {crowd.refusals.total():,} clicks were refused."
    )
    return steady, flat_out, note


async def main(games: int, rounds: int, seconds: float, rate: float | None) -> None:
    """The harness and the bot take a core each."""
    gc.disable()  # in the harness, whose pauses would count against the bot
    floor = await bare(games)
    steady, flat_out, note = await ours(games, rounds, rate or floor.clicks_a_second * 0.51, seconds)
    rows = {
        f"Bare bot, flat out for {SPRINT} s": floor,
        f"WhoSang, steady for {seconds:.0f} s": steady,
        f"WhoSang, flat out for {SPRINT} s": flat_out,
    }
    header = ["Of bare", "Clicks/s", "Missed", "Median ms", "99% ms", "Worst ms", "CPU %", "CPU ms/click"]
    header += "Channel requests/s", "Memory, MB"
    print_table(
        [f"{games:,} games", *header],
        [[name, f"{row.clicks_a_second / floor.clicks_a_second:.0%}", *row] for name, row in rows.items()],
    )
    print(note, end="\n\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5, help="in each game")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--rate", type=float, help="clicks a second; by default just over half the bare bot's")
    asyncio.run(main(**vars(parser.parse_args())))
