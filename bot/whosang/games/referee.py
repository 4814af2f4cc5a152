"""Keeps the running matches, and commits each step of them before it is announced."""

import json
from collections.abc import Callable
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from whosang.errors import WhoSangError
from whosang.games.match import Match, Round
from whosang.games.options import Options
from whosang.games.question import Question
from whosang.games.scoring import SOLO_CAP
from whosang.store import Store
from whosang.store.dailies import Attempt
from whosang.store.matches import Guess, MatchRow, RoundRow, Running


def utc_day(now: float) -> str:
    """The date that names a daily."""
    return str(datetime.fromtimestamp(now, UTC).date())


def deck_of(options: Options) -> str:
    """The deck whose history keeps a match from repeating questions."""
    return "trivia" if options.game == "trivia" else "songs"


class Referee:
    """One match a seat: a channel, or for the daily a player."""

    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store = store
        self.clock = clock
        self.matches: dict[int, Match] = {}  # by id
        self.seats: dict[int, Match] = {}
        self._last_id = 0

    async def restore(self) -> None:
        """Take up the matches that were running when the bot last stopped."""
        self._last_id = await self.store.matches.last_id()
        for running in await self.store.matches.running():
            match = _replay(running)
            if match.rounds:
                self._seat(match)
            else:
                await self.store.matches.end(match.id)

    def find(self, match_id: int) -> Match:
        """The running match that a button belongs to."""
        if match_id not in self.matches:
            raise WhoSangError("That game is over. Start another with `/whosang`.")
        return self.matches[match_id]

    async def start(self, place: int, channel: int, starter: int, options: Options) -> Match:
        """Begin a match, unless its seat is taken. In DMs the place is the starter."""
        # From the clock, so that an old button never meets a new match with a deleted one's id.
        self._last_id = max(self._last_id + 1, int(self.clock() * 1000))
        match = Match(self._last_id, place, channel, starter, options, in_server=place != starter)
        if _seat_of(match) in self.seats:
            raise WhoSangError("A game is running here already. Join in, or end it with `/stop`.")
        self._seat(match)
        try:
            await self.store.matches.start(MatchRow(match.id, place, channel, starter, options.game, options.to_json()))
        except BaseException:
            self.drop(match)
            raise
        return match

    async def open_round(self, match: Match, question: Question, seconds: float) -> Round:
        """Ask the next question."""
        now = self.clock()
        new = Round(len(match.rounds) + 1, question, now, now + seconds, now + seconds)
        day = str(datetime.fromtimestamp(now, ZoneInfo(self.store.servers.preferences(match.place).time_zone)).date())
        row = RoundRow(match.id, new.number, question.song_id, question.decade, question.family, day, now, new.deadline)
        if match.options.game == "daily":
            also = self.store.dailies.begun(match.starter, match.options.day)
        else:
            also = self.store.matches.asked(match.place, deck_of(match.options), question.key, now)
        await self.store.matches.open_round(row, json.dumps(vars(question)), also)
        match.rounds.append(new)
        return new

    async def guess(self, match: Match, number: int, player: int, name: str, answer: str, is_right: bool) -> Guess:
        """Take a guess. When this returns, the guess is on the disk."""
        guess = match.guess(number, player, answer, is_right, self.clock())
        is_news = match.names.get(player) != name
        match.names[player] = name
        try:
            await self.store.matches.guess(guess, name if is_news else None)
        except Exception:
            match.withdraw(guess)
            match.names[player] = f"{name} "  # so that the name is written with their next guess
            raise
        return guess

    async def pick(self, match: Match, number: int, player: int, name: str, choice: int) -> Guess:
        """Take one of the question's choices as a guess."""
        question = match.open_round(number, player, self.clock()).question
        return await self.guess(match, number, player, name, question.choices[choice], choice == question.answer)

    async def hint(self, match: Match, number: int, player: int) -> str:
        """Give a player their next hint, whose cost a restart does not forget."""
        hint = match.hint(number, player, self.clock())
        await self.store.matches.hint(match.id, number, player, match.round.hints[player])
        return hint

    def close(self, match: Match) -> None:
        """Take no more guesses in the latest round."""
        if match.rounds:
            match.round.closes_at = min(match.round.closes_at, self.clock())

    async def settle(self, match: Match) -> None:
        """Send the latest round's points to the leaderboards. Doing so twice changes nothing."""
        self.close(match)
        current = match.round
        capped = len(current.guesses) == 1 and match.options.game != "daily"
        duel = (match.place, *current.duel) if current.duel and match.options.game != "daily" else None
        await self.store.matches.settle(match.id, current.number, SOLO_CAP if capped else None, duel)
        current.settled = True

    async def end(self, match: Match) -> None:
        """End a match and free its seat. Guesses in a round that is still open count."""
        match.stopped = True
        if match.rounds and not match.round.settled:
            await self.settle(match)
        also = []
        if match.options.game == "daily" and len(match.rounds) == match.options.rounds and match.round.guesses:
            grid = "".join("🟩" if past.is_right(match.starter) else "🟥" for past in match.rounds)
            attempt = Attempt(grid, dict(match.scores()).get(match.starter, 0))
            also.append(self.store.dailies.finished(match.starter, match.options.day, attempt))
        await self.store.matches.end(match.id, *also)
        self.drop(match)

    async def forget(self, player: int) -> None:
        """Delete a player's data, from the running matches too. Their own daily and DM games end."""
        for match in list(self.matches.values()):
            match.forget(player)
            if player in (match.place, _seat_of(match)):
                self.drop(match)
        await self.store.privacy.delete_player(player)

    def drop(self, match: Match) -> None:
        """Let go of a match without a word to the store."""
        match.stopped = True
        self.matches.pop(match.id, None)
        if self.seats.get(_seat_of(match)) is match:
            del self.seats[_seat_of(match)]

    def _seat(self, match: Match) -> None:
        self.matches[match.id] = self.seats[_seat_of(match)] = match


def _seat_of(match: Match) -> int:
    return match.starter if match.options.game == "daily" else match.channel


def _replay(running: Running) -> Match:
    """A match as it stood, early closings included, from its rows."""
    id_, place, channel, starter, _, options = running.match
    match = Match(id_, place, channel, starter, Options.from_json(options), in_server=place != starter)
    for row, question, message in running.rounds:
        asked = Question.from_stored(json.loads(question))
        match.rounds.append(
            Round(row.number, asked, row.opened_at, row.deadline, row.deadline, message, bool(row.settled))
        )
        match.round.hints = {player: taken for number, player, taken in running.hints if number == row.number}
        for guess, name in running.guesses:
            if guess.number == row.number:
                match.names[guess.player] = name
                match.take(guess)
    return match
