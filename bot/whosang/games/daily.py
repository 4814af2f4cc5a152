"""The daily puzzle: five songs, the same for everyone, one attempt each."""

import asyncio
import json
from collections.abc import Callable
from datetime import date

from whosang.games.dealer import DAILY_ROUNDS, Dealer
from whosang.games.match import Match
from whosang.games.options import Options
from whosang.games.question import Question
from whosang.games.referee import Referee, utc_day

_FIRST_DAY = date(2026, 1, 1)
_DAY = 86_400
_OVERTIME = 3_600  # seconds past midnight in which yesterday's attempt can still be finished


def puzzle_number(day: str) -> int:
    """The number by which players know a day's puzzle."""
    return (date.fromisoformat(day) - _FIRST_DAY).days + 1


class Daily:
    """Fixes each day's puzzle, and walks a player's attempt through the referee."""

    def __init__(self, referee: Referee, dealer: Callable[[], Dealer]) -> None:
        self._referee = referee
        self._store = referee.store
        self._dealer = dealer
        self._puzzles: dict[str, list[Question]] = {}

    @property
    def today(self) -> str:
        """The UTC date."""
        return utc_day(self._referee.clock())

    async def puzzle(self, day: str) -> list[Question]:
        """A day's questions, which are made on first use and never change."""
        if day not in self._puzzles:
            if not await self._store.dailies.puzzle(day):
                made = await asyncio.to_thread(self._dealer().daily, day)
                await self._store.dailies.fix_puzzle(day, json.dumps([vars(question) for question in made]))
            stored = json.loads(await self._store.dailies.puzzle(day) or "")
            self._puzzles = {d: own for d, own in self._puzzles.items() if d == self.today}
            self._puzzles[day] = [Question.from_stored(fields) for fields in stored]
        return self._puzzles[day]

    async def attempt(self, place: int, channel: int, player: int) -> Match | None:
        """The player's attempt at today's puzzle, begun or resumed; None if they have had it."""
        day = self.today
        match = self._referee.seats.get(player)
        if match and match.options.day != day:
            await self._referee.end(match)
            match = None
        if match is None:
            if await self._store.dailies.attempt(player, day):
                return None
            match = await self._referee.start(place, channel, player, Options("daily", DAILY_ROUNDS, day=day))
        return match if await self.move_on(match) else None

    async def move_on(self, match: Match) -> bool:
        """Settle an answered round and open the next. False once the attempt has ended."""
        if match.rounds and not match.round.guesses:
            return True
        if len(match.rounds) == match.options.rounds:
            await self._referee.end(match)
            return False
        if match.rounds:
            await self._referee.settle(match)
        questions = await self.puzzle(match.options.day)
        await self._referee.open_round(match, questions[len(match.rounds)], _DAY + _OVERTIME)
        return True

    async def end_stale(self) -> None:
        """End the attempts that were left unfinished on earlier days."""
        cutoff = utc_day(self._referee.clock() - _OVERTIME)
        for match in list(self._referee.matches.values()):
            if match.options.game == "daily" and match.options.day < cutoff:
                await self._referee.end(match)

    async def in_play(self) -> list[Question]:
        """Today's puzzle and every open round: all that the bot must not help with."""
        day = self.today
        running = (match for match in self._referee.matches.values() if match.rounds and match.options.day != day)
        return [match.round.question for match in running if not match.round.settled] + await self.puzzle(day)
