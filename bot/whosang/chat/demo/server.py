"""The simulated Discord server: one channel, a few players, the bot, and a clock that the demo moves."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.backend.models import Message

from whosang.chat.client import WhoSang
from whosang.library import Library
from whosang.settings import Settings

PLAYERS = ("alice", "bob", "carol")
TICK = 0.2  # seconds between looks at the wall clock
BRIEF_SLEEP = 0.5  # a sleep this short is part of answering, so the player waits for it


class _Simulation(simcord.Env):
    """Timers fire only when the demo moves the clock. simcord would make a player wait out a whole round."""

    def _schedule_timer(self, record: Any, *args: Any, **kwargs: Any) -> None:
        if record.when - self.backend.clock.elapsed < BRIEF_SLEEP:
            super()._schedule_timer(record, *args, **kwargs)

    def next_timer(self) -> float:
        """Seconds until the bot next wakes."""
        timers = (r.when for r in self._work.callbacks if r.when and r.handle and not r.handle.cancelled())
        return min(timers, default=float("inf")) - self.backend.clock.elapsed

    @property
    def busy(self) -> bool:
        """Whether a player's action is under way, which nothing else may overlap."""
        return self._operation_task is not None


class Server:
    """A server whose first player may manage it."""

    def __init__(self, env: _Simulation) -> None:
        self.env = env
        self.guild = env.create_guild("WhoSang demo")
        self.channel = self.guild.create_text_channel("music")
        manager = self.guild.create_role("Manager", permissions=discord.Permissions(manage_guild=True))
        self.players = {PLAYERS[0]: self.guild.add_member(env.create_user(PLAYERS[0]), roles=[manager])}
        for name in PLAYERS[1:]:
            self.player(name)
        self.turn = asyncio.Lock()  # held by whoever acts on the simulation

    def player(self, name: str) -> simcord.MemberActor:
        """The player with this name, who joins if they are new."""
        if name not in self.players:
            self.players[name] = self.guild.add_member(self.env.create_user(name))
        return self.players[name]

    def messages(self) -> list[Message]:
        """Every message, private and direct ones included, oldest first."""
        everywhere = (message for channel in self.env.backend.messages.values() for message in channel.values())
        return sorted(everywhere, key=lambda message: message.id)

    def can_see(self, player: simcord.MemberActor, message: Message) -> bool:
        """Whether the message is public, or meant for this player."""
        channels = self.channel.id, self.env.backend.dm_channels.get(player.id)
        return message.channel_id in channels and message.visible_to(player.id)

    def activity(self) -> int:
        """A count that rises whenever the bot asks Discord for anything."""
        return len(self.env.http_requests)

    async def skip(self, seconds: float) -> None:
        """Move the clock on, firing the timers that fall due."""
        if self.env.next_timer() > seconds:
            self.env.backend.advance_clock(seconds)  # without yielding, so that no click in a browser can overlap it
        else:
            await self.env.advance_time(seconds)

    async def skip_to_next_event(self, limit: float) -> bool:
        """Move the clock on until the bot does something, and say whether it did within `limit` seconds."""
        before = self.activity()
        while self.activity() == before and (gap := max(self.env.next_timer(), 0) + 0.001) <= limit:
            await self.skip(gap)
            limit -= gap
        return self.activity() != before

    @asynccontextmanager
    async def ticking(self, changed: Callable[[], Awaitable[None]]) -> AsyncIterator[None]:
        """Keep the clock running at the wall's pace, and call `changed` after a timer has done something."""

        async def tick() -> None:
            while True:
                await asyncio.sleep(TICK)
                async with self.turn:
                    if not self.env.busy:
                        before = self.activity()
                        await self.skip(TICK)
                        if self.activity() != before:
                            await changed()

        ticker = asyncio.create_task(tick())
        try:
            yield
        finally:
            async with self.turn:
                ticker.cancel()
            with suppress(asyncio.CancelledError):
                await ticker


@asynccontextmanager
async def open_server(settings: Settings, library: Library | None = None) -> AsyncIterator[Server]:
    """Start the bot on today's date, with the installed library and a players' database that is thrown away."""
    with TemporaryDirectory(prefix="whosang-") as folder:
        bot = WhoSang(settings, library=library, guesses=Path(folder, "guesses.sqlite"), cooldown=False)
        env = _Simulation(bot, shard_count=1, settle_timeout=120)
        env.backend.bot_user.name = "WhoSang"
        env.backend.advance_clock(time.time() - env.now().timestamp())
        try:
            await env.start()
            with env.time_context():
                server = Server(env)
                await env.settle()
                yield server
        finally:
            await env.shutdown()
            if hasattr(bot, "store"):  # absent when it could not be opened
                await bot.store.close()
