"""From launch to login and to the first answer, and the memory then, beside a bare discord.py bot."""

import asyncio
import compileall
import time
from pathlib import Path
from statistics import median

import psutil

import whosang
from benchmarks.homes import scratch_home
from benchmarks.report import print_table
from tests.gateway.loopback import Loopback
from tests.gateway.process import BotProcess, until

REPEATS = 3
BOTS = {
    "Bare discord.py": (("benchmarks.peers.pong",), "!ping", False),
    "WhoSang, built-in library": (("whosang", "run"), "!help", False),
    "WhoSang, full library": (("whosang", "run"), "!help", True),
}


async def launch(command: tuple[str, ...], greeting: str, home: Path) -> tuple[float, float, float]:
    """Seconds to the login request and to the first answer, and megabytes in use."""
    async with Loopback() as discord:
        start = time.perf_counter()
        with BotProcess(discord, home, command) as bot:
            await until(lambda: discord.requests)
            login = time.perf_counter() - start
            await bot.connected()
            await discord.ask(discord.channels[0], 7, greeting)
            return login, time.perf_counter() - start, psutil.Process(bot.process.pid).memory_info().rss / 1e6


async def main() -> None:
    """The median of a few launches, with bytecode compiled."""
    compileall.compile_dir(Path(whosang.__file__).parent, quiet=1)
    rows = []
    for name, (command, greeting, full) in BOTS.items():
        with scratch_home(full=full) as home:
            runs = [await launch(command, greeting, home) for _ in range(REPEATS)]
        rows.append([name, *map(median, zip(*runs, strict=True))])
    print_table(["Bot", "Login starts, s", "First answer, s", "Memory, MB"], rows)


if __name__ == "__main__":
    asyncio.run(main())
