"""A match's state, and the rules that change it. Nothing here waits, so no two changes can interleave."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from whosang.errors import WhoSangError
from whosang.games import scoring
from whosang.games.options import Options
from whosang.games.question import Question
from whosang.store.matches import Guess

PAUSE = 6.0  # seconds between a reveal and the next round
GRACE = 3.0  # for runners-up, after the first right typed answer
JOIN_WINDOW = 8.0  # a server's first round lasts at least this long, so that others can join in
TYPED_TRIES = 5
IDLE_ROUNDS = 2  # unanswered in a row, and the match ends
DAILY_SPEED_SECONDS = 60.0  # a daily has no deadline, but its speed bonus runs out


@dataclass(slots=True)
class Round:
    """One question and its guesses."""

    number: int
    question: Question
    opened_at: float
    deadline: float
    closes_at: float  # the deadline, or sooner once the round is decided
    message: int | None = None
    settled: bool = False
    guesses: dict[int, list[Guess]] = field(default_factory=dict)
    hints: dict[int, int] = field(default_factory=dict)
    latecomers: set[int] = field(default_factory=set)

    @property
    def winners(self) -> list[Guess]:
        """The right guesses, earliest first."""
        return sorted((own[-1] for own in self.guesses.values() if own[-1].is_right), key=lambda guess: guess.at)

    def is_right(self, player: int) -> bool:
        """Whether a player got this round."""
        return player in self.guesses and self.guesses[player][-1].is_right

    @property
    def duel(self) -> tuple[int, int] | None:
        """The humans' and the bot's point, where both played. Humans score when at least half of them are right."""
        if self.question.bot_pick is None or not self.guesses:
            return None
        return int(2 * len(self.winners) >= len(self.guesses)), int(self.question.bot_pick == self.question.answer)


@dataclass
class Match:
    """A game in a channel, or one player's attempt at the daily."""

    id: int
    place: int
    channel: int
    starter: int
    options: Options
    in_server: bool
    rounds: list[Round] = field(default_factory=list)
    names: dict[int, str] = field(default_factory=dict)
    stopped: bool = False

    @property
    def round(self) -> Round:
        """The latest round."""
        return self.rounds[-1]

    @property
    def tries(self) -> int:
        """How many guesses a player has in a round."""
        return TYPED_TRIES if self.options.typed and self.options.ask in ("artist", "title") else 1

    @property
    def is_abandoned(self) -> bool:
        """Whether the last rounds ran out with nobody playing."""
        last = self.rounds[-IDLE_ROUNDS:]
        return len(last) == IDLE_ROUNDS and all(
            not (past.guesses or past.hints or past.latecomers) and past.closes_at == past.deadline for past in last
        )

    @property
    def is_over(self) -> bool:
        """Whether no round is to follow the latest."""
        return self.stopped or len(self.rounds) >= self.options.rounds or self.is_abandoned

    def scores(self) -> list[tuple[int, int]]:
        """Each player with their points from the settled rounds, best first."""
        totals: Counter[int] = Counter()
        for past in self.rounds:
            if past.settled:
                totals.update({player: own[-1].points for player, own in past.guesses.items()})
        return totals.most_common()

    def streak(self, player: int) -> int:
        """How many rounds in a row a player got right before the latest."""
        earlier = self.rounds[-2::-1]
        return next((count for count, past in enumerate(earlier) if not past.is_right(player)), len(earlier))

    def open_round(self, number: int, player: int, now: float) -> Round:
        """The round with this number, if the player can still act in it."""
        current = self.round
        if number != current.number or current.settled or now >= current.closes_at:
            current.latecomers.add(player)
            raise WhoSangError("That round is over.")
        if self._is_done(player):
            last = current.guesses[player][-1]
            raise WhoSangError(
                "You're out of tries." if self.tries > 1 and not last.is_right else "You've answered already."
            )
        return current

    def guess(self, number: int, player: int, answer: str, is_right: bool, now: float) -> Guess:
        """Score a guess and take it."""
        current = self.open_round(number, player, now)
        span = DAILY_SPEED_SECONDS if self.options.game == "daily" else current.deadline - current.opened_at
        points = is_right and scoring.points(
            1 - (now - current.opened_at) / span,
            self.streak(player),
            current.hints.get(player, 0),
            runner_up=self.options.typed and bool(current.winners),
        )
        attempt = len(current.guesses.get(player, ())) + 1
        guess = Guess(self.id, number, player, now, attempt, answer, is_right, int(points))
        self.take(guess)
        return guess

    def take(self, guess: Guess) -> None:
        """Add a guess to its round, which then closes early if it is decided."""
        current = self.round
        current.guesses.setdefault(guess.player, []).append(guess)
        if self.options.typed and guess.is_right:
            current.closes_at = min(current.closes_at, guess.at + GRACE)
        if all(map(self._is_done, self._active())):
            waits = current.number == 1 and self.in_server and self.options.game != "daily"
            current.closes_at = min(current.closes_at, max(guess.at, current.opened_at + JOIN_WINDOW * waits))

    def withdraw(self, guess: Guess) -> None:
        """Take back a guess that could not be saved, so that the player can make it again."""
        current = self.round
        if guess.number == current.number:
            kept = sorted(
                (one for own in current.guesses.values() for one in own if one != guess), key=lambda one: one.at
            )
            current.guesses.clear()
            current.closes_at = current.deadline
            for one in kept:
                self.take(one)

    def hint(self, number: int, player: int, now: float) -> str:
        """Take a player's next hint."""
        current = self.open_round(number, player, now)
        taken = current.hints.get(player, 0)
        if taken == len(current.question.hints):
            raise WhoSangError("There are no more hints for this one.")
        current.hints[player] = taken + 1
        return current.question.hints[taken]

    def forget(self, player: int) -> None:
        """Drop all that the match holds about a player."""
        self.names.pop(player, None)
        for past in self.rounds:
            past.guesses.pop(player, None)
            past.hints.pop(player, None)

    def _is_done(self, player: int) -> bool:
        own = self.round.guesses.get(player)
        return own is not None and (own[-1].is_right or len(own) >= self.tries)

    def _active(self) -> Iterator[int]:
        """Who is waited for: the players of this round and the one before. The likeliest to be missing come first."""
        if len(self.rounds) == 1:
            yield self.starter
        else:
            yield from reversed(self.rounds[-2].guesses)
            yield from self.rounds[-2].latecomers
        yield from self.round.hints
        if self.tries > 1:
            yield from self.round.guesses
