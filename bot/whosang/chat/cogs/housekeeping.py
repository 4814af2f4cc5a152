"""What the bot does by itself: announcing the daily, and forgetting the servers that it has left."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands

from whosang.chat.client import WhoSang
from whosang.chat.failures import explain
from whosang.chat.play.daily_cards import invitation

log = logging.getLogger(__name__)
_HOUR = 3_600
_TRIVIA_MEMORY = 90 * 86_400  # seconds for which a server is not asked the same trivia question


class Housekeeping(commands.Cog):
    """Runs when the bot is ready, and then on each hour."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        self._task: asyncio.Task[None] | None = None

    async def cog_unload(self) -> None:
        """Stop the rounds of chores."""
        if self._task:
            self._task.cancel()

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Begin once the bot knows which servers it is in."""
        self._task = self._task or asyncio.create_task(self._hourly())

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Keep this server's data."""
        await self.bot.store.servers.joined(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the countdown on this server's data."""
        await self.bot.store.servers.left(self.bot.now(), guild.id)

    async def _hourly(self) -> None:
        while True:
            try:
                await self._chores()
            except Exception as error:
                explain(error, "housekeeping")
            await asyncio.sleep(_HOUR + 1 - self.bot.now() % _HOUR)

    async def _chores(self) -> None:
        bot, day = self.bot, self.bot.daily.today
        await bot.store.servers.reconcile({guild.id for guild in bot.guilds}, bot.now())
        if deleted := await bot.store.privacy.delete_left_servers(bot.now()):
            log.info("Deleted the data of %d servers that the bot has left", deleted)
        await bot.store.matches.age_trivia(bot.now() - _TRIVIA_MEMORY)
        await bot.daily.end_stale()
        await bot.daily.puzzle(day)
        for channel in await bot.store.servers.claim_announcements(day):
            with suppress(discord.HTTPException):
                await bot.get_partial_messageable(channel).send(**invitation(day))


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(Housekeeping(bot))
