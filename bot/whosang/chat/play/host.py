"""Runs the matches in channels: their timers and their messages."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from random import Random
from weakref import WeakValueDictionary

import discord

from whosang.chat.client import WhoSang
from whosang.chat.failures import explain
from whosang.chat.play.round_cards import podium_card, reveal_card, round_card
from whosang.errors import WhoSangError
from whosang.games.dealer import History
from whosang.games.match import PAUSE, Match
from whosang.games.options import Options
from whosang.games.referee import deck_of
from whosang.store import StoreError

Send = Callable[..., Awaitable[discord.Message]]
_RETRY_SECONDS = 15
_MOST_FAILURES = 3


class Host:
    """`advance` works out a match's next step from its state, so a late, early or doubled timer does no harm."""

    def __init__(self, bot: WhoSang) -> None:
        self._bot = bot
        self._referee = bot.referee
        self._rng = Random()
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()
        self._failures: dict[int, int] = {}

    def resume(self) -> None:
        """Carry on with the matches that a restart interrupted."""
        for match in self._referee.matches.values():
            if match.options.game != "daily":
                self._wake(match, self._bot.now())

    def cancel_timers(self) -> None:
        """Stop every timer. The matches stay in the store."""
        for timer in self._timers.values():
            timer.cancel()

    async def start(self, place: int, channel: int, starter: int, options: Options, send: Send) -> None:
        """Begin a match. `send` posts its first round, as the answer to a command or a button."""
        await self._bot.work(self._bot.dealer().check, options)
        match = await self._referee.start(place, channel, starter, options)
        try:
            async with self._lock("match", match.id):
                await self._open_round(match)
                await self._post_round(match, send)
        except Exception:
            try:
                await self._referee.end(match)
            finally:
                self._referee.drop(match)
            raise

    def reconsider(self, match: Match) -> None:
        """Bring a round's end forward if a guess has decided it."""
        if match.round.closes_at < match.round.deadline:
            self._wake(match, match.round.closes_at)

    def cut_short(self, match: Match, *, stop: bool) -> None:
        """End the open round now and, with `stop`, the match."""
        match.stopped |= stop
        self._referee.close(match)
        self._wake(match, self._bot.now())

    def _lock(self, kind: str, key: int) -> asyncio.Lock:
        return self._locks.setdefault((kind, key), asyncio.Lock())

    def _wake(self, match: Match, when: float) -> None:
        if timer := self._timers.pop(match.id, None):
            timer.cancel()
        delay = when - self._bot.now()
        # A millisecond more, so that the clock has passed `when` for certain.
        self._timers[match.id] = asyncio.get_running_loop().call_later(
            delay + 0.001 if delay > 0 else 0, self._ring, match
        )

    def _ring(self, match: Match) -> None:
        del self._timers[match.id]
        if not self._bot.draining:
            task = asyncio.create_task(self._advance(match), name="whosang: advance")
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _advance(self, match: Match) -> None:
        async with self._lock("match", match.id):
            failures = self._failures.pop(match.id, 0)
            if match.id not in self._referee.matches:
                return
            try:
                await self._step(match)
            except Exception as error:
                explain(error, "a match")
                # The store is worth waiting for. A channel that cannot be written to is not: the match just ends.
                failures += not isinstance(error, StoreError)
                if isinstance(error, discord.Forbidden | discord.NotFound) or failures >= _MOST_FAILURES:
                    with suppress(StoreError):
                        return await self._referee.end(match)
                self._failures[match.id] = failures
                self._wake(match, self._bot.now() + _RETRY_SECONDS)

    async def _step(self, match: Match) -> None:
        channel = self._bot.get_partial_messageable(match.channel)
        if match.stopped:
            self._referee.close(match)
        if not match.round.settled:
            if self._bot.now() < match.round.closes_at:
                if match.round.message is None:  # a crash or a failure came between saving it and posting it
                    return await self._post_round(match, channel.send)
                return self._wake(match, match.round.closes_at)
            await self._referee.settle(match)
            await self._reveal(match, channel)
        if match.is_over:
            return await self._finish(match, channel)
        if self._bot.now() < match.round.closes_at + PAUSE:
            return self._wake(match, match.round.closes_at + PAUSE)
        try:
            await self._open_round(match)
        except StoreError:
            raise
        except WhoSangError as error:
            return await self._finish(match, channel, f"\n{error}")
        await self._post_round(match, channel.send)

    async def _open_round(self, match: Match) -> None:
        bot, deck = self._bot, deck_of(match.options)
        preferences = bot.preferences(match.place)
        withheld = {question.key for question in await bot.daily.puzzle(bot.daily.today)}
        withheld.update(past.question.key for past in match.rounds)
        async with self._lock("place", match.place):  # or two channels of a server might draw the same song
            history = History(*await bot.store.matches.history(match.place, deck), withheld)
            deal = partial(bot.dealer().deal, match.options, history, self._rng, explicit=preferences.explicit)
            dealt = await bot.work(deal, refusable=not match.rounds)
            if dealt.reshuffled:
                await bot.store.matches.reshuffle(match.place, deck, dealt.reshuffled)
            await self._referee.open_round(match, dealt.question, preferences.round_seconds)

    async def _post_round(self, match: Match, send: Send) -> None:
        reads_chat = self._bot.intents.message_content or not match.in_server
        explicit = self._bot.preferences(match.place).explicit
        match.round.message = (await send(**round_card(match, explicit=explicit, reads_chat=reads_chat))).id
        self._wake(match, self._bot.now() if match.stopped else match.round.closes_at)
        await self._bot.store.matches.posted(match.id, match.round.number, match.round.message)

    async def _reveal(self, match: Match, channel: discord.PartialMessageable) -> None:
        versus = await self._bot.store.scores.versus(match.place) if match.round.duel else None
        card = reveal_card(match, versus, explicit=self._bot.preferences(match.place).explicit)
        if match.round.message:
            with suppress(discord.NotFound):
                posted = channel.get_partial_message(match.round.message)
                if not match.options.typed:
                    await posted.edit(**card)
                    return
                await posted.edit(view=None)  # typed guesses have pushed it out of sight, so the reveal is a new one
        await channel.send(**card)

    async def _finish(self, match: Match, channel: discord.PartialMessageable, note: str = "") -> None:
        card = podium_card(match, await self._bot.store.matches.uncounted(match.id), note)
        await self._referee.end(match)
        await channel.send(**card)
