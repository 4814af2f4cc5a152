"""A simulated server around the real bot."""

import logging
from contextlib import asynccontextmanager
from functools import cache

import discord
import simcord

from whosang.chat.client import WhoSang
from whosang.classify import Classifier
from whosang.settings import Settings


def text_of(message):
    """Everything that a message or a response shows, as one string."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    return "\n".join(filter(None, parts))


def buttons_of(message):
    """A message's or a response's buttons, as dictionaries."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [item for row in rows for item in row["components"]]


class Scene:
    """Ana has Manage Server; Ben and Cho are plain members."""

    def __init__(self, env, make_bot):
        self.env = env
        self._make_bot = make_bot
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("music")
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.ana = self.guild.add_member(env.create_user("Ana"), roles=[managers])
        self.ben = self.guild.add_member(env.create_user("Ben"))
        self.cho = self.guild.add_member(env.create_user("Cho"))

    @property
    def bot(self):
        return self.env.bot

    @property
    def last(self):
        return self.channel.last_message

    async def say(self, text, by=None, **options):
        """Send a message, and return the channel's last message afterwards."""
        await (by or self.ana).send(self.channel, text, **options)
        return self.last

    async def skip_days(self, days):
        """Jump ahead without living through each hour's chores."""
        self.env.backend.advance_clock(days * 86_400 - 3600)
        await self.env.advance_time(3600)

    async def restart(self):
        """Replace the bot with a new one on the same files, with no chance to tidy up."""
        await self.bot.store.close()
        await self.env.restart_bot(self._make_bot())


@cache
def _shipped():
    return Classifier.load(Settings())


class _Tracebacks(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.seen = []

    def emit(self, record):
        if "Traceback" in record.getMessage():
            self.seen.append(record.getMessage())


@asynccontextmanager
async def open_scene(settings, library, *, cooldown=False, expect_tracebacks=False, **options):
    """Run the bot. The test fails if the bot logs an unexpected error."""

    def make_bot():
        bot = WhoSang(settings, library=library, classifier=_shipped(), cooldown=cooldown, shard_count=1, **options)
        bot.now = lambda: env.now().timestamp()  # simcord's clock even when a test, not an event, calls the bot
        return bot

    tracebacks = _Tracebacks()
    logging.getLogger("whosang").addHandler(tracebacks)
    env = simcord.Env(make_bot(), check_errors=False, settle_timeout=30)
    try:
        await env.start()
        env.settle_timeout = 4  # under the pause between rounds, which would otherwise be waited out
        scene = Scene(env, make_bot)
        await env.settle()
        yield scene
    finally:
        await env.shutdown()
        await env.bot.store.close()
        logging.getLogger("whosang").removeHandler(tracebacks)
    assert expect_tracebacks or not tracebacks.seen, tracebacks.seen[0]
