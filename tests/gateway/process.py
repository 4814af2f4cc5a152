"""The real command line in a process of its own, confined to a loopback Discord."""

import asyncio
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from tests.gateway.loopback import PATIENCE, TOKEN

ROOT = Path(__file__).parents[2]


async def until(condition, patience=PATIENCE):
    async with asyncio.timeout(patience):
        while not condition():  # noqa: ASYNC110 - what it waits for happens in another process
            await asyncio.sleep(0.01)


def environment(home, token=TOKEN):
    """No setting of the user's own gets through, and nothing can be downloaded."""
    own = {"WHOSANG_HOME": home, "WHOSANG_MIRROR": home / "no-mirror", "WHOSANG_LRCLIB_URL": home / "no-lrclib"}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("WHOSANG_")}
    return (
        inherited
        | {name: str(value) for name, value in own.items()}
        | {"DISCORD_TOKEN": token, "PYTHONPATH": str(ROOT)}
    )


class BotProcess:
    """`with BotProcess(discord, home) as bot` starts `whosang run`, and kills it at the end if it still runs."""

    def __init__(self, discord, home, command=("whosang", "run"), *, token=TOKEN, stdin=subprocess.DEVNULL, env=None):
        self.discord = discord
        home.mkdir(parents=True, exist_ok=True)
        self._log = home / f"{time.time_ns()}.log"
        discord.gateway.sessions.clear()
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "tests.gateway.launcher", str(discord.port), *command],
                env=environment(home, token) | (env or {}),
                cwd=home,
                stdin=stdin,
                stdout=log,
                stderr=log,
            )

    def __enter__(self):
        return self

    def __exit__(self, kind, *_):
        self.process.kill()
        self.process.wait()
        if kind:
            print(self.log[-5000:], file=sys.stderr)
        assert "CONFINED" not in self.log, "the bot tried to reach something other than the loopback server"

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    async def connected(self):
        """Wait for every shard to have identified."""
        gateway = self.discord.gateway
        await until(lambda: len(gateway.sessions) == gateway.shards or self.process.poll() is not None)
        assert self.process.poll() is None, "the bot exited"

    async def exit_status(self):
        await until(lambda: self.process.poll() is not None)
        return self.process.returncode

    async def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return await self.exit_status()
