"""Keep a running bot's library current: add new charts weekly, and take up whatever `whosang data` builds."""

import asyncio
import gc
import logging
import os
import sys
import time

from discord.ext import commands, tasks

from whosang.chat.client import WhoSang
from whosang.errors import WhoSangError
from whosang.library.core import file_version

log = logging.getLogger(__name__)

WEEK = 7 * 24 * 3600
RETRY = 6 * 3600  # after an update that failed
_LOOK_EVERY = 15
_LONGEST_UPDATE = 1800


def _freeze_heap() -> None:
    """Keep the library out of the collector's sweeps, each of which would stall every player; free the one before."""
    gc.unfreeze()
    gc.collect()
    gc.freeze()


class LibraryUpkeep(commands.Cog):
    """Only `whosang run` adds this cog: the demo must not download."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        self._path = bot.settings.library_path
        self._stamp = bot.settings.home / "last-update"  # its time outlives a restart
        self._seen = bot.library.version
        self._retry_at = 0.0

    async def cog_load(self) -> None:
        """Start both loops."""
        _freeze_heap()
        self.watch.start()
        self.update.start()

    async def cog_unload(self) -> None:
        """Stop both loops."""
        self.watch.cancel()
        self.update.cancel()

    @tasks.loop(seconds=_LOOK_EVERY)
    async def watch(self) -> None:
        """Take up the library file if it has been replaced."""
        if (version := file_version(self._path)) in (self._seen, None):
            return
        self._seen = version
        try:
            await self.bot.use_library(self._path)
        except WhoSangError as error:
            log.warning("Keeping the library that is in use. %s", error)
        else:
            _freeze_heap()
            log.info("Took up a new library, with charts to %s.", self.bot.library.weeks[-1])

    @tasks.loop(hours=1)
    async def update(self) -> None:
        """Run `whosang data update` if it is due, in its own process, so that the bot's memory stays small."""
        if not self._is_due():
            return
        self._retry_at = time.time() + RETRY
        try:
            status, output = await self._run_update()
            if not status:
                self._stamp.touch()
        except OSError as error:  # a time-out is one too
            status, output = 1, repr(error)
        log.log(logging.WARNING if status else logging.INFO, "Weekly chart update: %s", output)

    def _is_due(self) -> bool:
        last = self._stamp.stat().st_mtime if self._stamp.exists() else 0
        return self.bot.library.has_weekly_rows and time.time() >= max(last + WEEK, self._retry_at)

    async def _run_update(self) -> tuple[int | None, str]:
        settings = self.bot.settings
        environment = os.environ | {"WHOSANG_HOME": str(settings.home), "WHOSANG_MIRROR": settings.mirror}
        environment.pop("DISCORD_TOKEN", None)
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "whosang", "data", "update"),
            env=environment,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        try:
            output, _ = await asyncio.wait_for(process.communicate(), _LONGEST_UPDATE)
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        return process.returncode, output.decode(errors="replace").strip().rpartition("\n")[2]
