"""Matches, rounds and guesses as rows, so that a restart loses nothing."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from whosang.store.database import Database, Statement

_DAY = 86_400


class MatchRow(NamedTuple):
    """A match. Its options are JSON."""

    id: int
    place: int
    channel: int
    starter: int
    game: str
    options: str


class RoundRow(NamedTuple):
    """A round, without its question."""

    match: int
    number: int
    song_id: int | None
    decade: int
    family: str
    day: str
    opened_at: float
    deadline: float
    settled: bool = False


class Guess(NamedTuple):
    """One player's answer."""

    match: int
    number: int
    player: int
    at: float
    attempt: int
    answer: str
    is_right: bool
    points: int


@dataclass
class Running:
    """All that is stored of an unfinished match."""

    match: MatchRow
    rounds: list[tuple[RoundRow, str, int | None]] = field(default_factory=list)  # with question and message
    guesses: list[tuple[Guess, str]] = field(default_factory=list)  # with the player's name
    hints: list[tuple[int, int, int]] = field(default_factory=list)  # round, player, hints taken


class Matches:
    """Writes each step of a match before anyone is told of it."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def last_id(self) -> int:
        """The highest match id in use."""
        return await self._db.value("SELECT max(id) FROM matches") or 0

    async def start(self, match: MatchRow) -> None:
        """Record a new match."""
        await self._db.write(("INSERT INTO matches VALUES (?, ?, ?, ?, ?, ?, 0)", match))

    async def open_round(self, row: RoundRow, question: str, also: Statement) -> None:
        """Record a round and its question."""
        await self._db.write(
            ("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row),
            ("INSERT INTO questions VALUES (?, ?, ?, NULL)", (row.match, row.number, question)),
            also,
        )

    @staticmethod
    def asked(place: int, deck: str, key: str, now: float) -> Statement:
        """The write that keeps a question from coming up again in a place."""
        return "REPLACE INTO asked VALUES (?, ?, ?, ?)", (place, deck, key, now)

    async def posted(self, match: int, number: int, message: int) -> None:
        """Record the message that shows a round."""
        await self._db.write(
            ("UPDATE questions SET message = ? WHERE match = ? AND number = ?", (message, match, number))
        )

    async def hint(self, match: int, number: int, player: int, taken: int) -> None:
        """Record how many hints a player has taken in a round."""
        await self._db.write(("REPLACE INTO hints VALUES (?, ?, ?, ?)", (match, number, player, taken)))

    async def guess(self, guess: Guess, name: str | None) -> None:
        """Record a guess, and the player's name when it is news."""
        await self._db.write(("INSERT INTO new_guesses VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*guess, name)))

    async def settle(self, match: int, number: int, solo_cap: int | None, versus: tuple[int, int, int] | None) -> None:
        """Send a round's points to the leaderboards, within the day's cap if it was played alone.

        `versus` is the place, and the points that the humans and the bot add to their running score there.
        """
        statements: list[Statement] = [
            (
                f"""UPDATE guesses SET solo = :cap NOT NULL, counted = iif(:cap IS NULL, points, max(0, min(points,
                        :cap - (SELECT total(counted) FROM guesses AS today WHERE today.player = guesses.player
                        AND today.solo AND today.at >= CAST(guesses.at / {_DAY} AS INTEGER) * {_DAY}))))
                    WHERE match = :match AND number = :number AND counted IS NULL""",
                {"match": match, "number": number, "cap": solo_cap},
            ),
        ]
        if versus:
            add = """INSERT INTO versus SELECT ?1, ?2, ?3 FROM rounds WHERE match = ?4 AND number = ?5 AND NOT settled
                     ON CONFLICT DO UPDATE SET humans = humans + ?2, bot = bot + ?3"""
            statements.append((add, (*versus, match, number)))
        await self._db.write(
            *statements, ("UPDATE rounds SET settled = 1 WHERE match = ? AND number = ?", (match, number))
        )

    async def end(self, match: int, *also: Statement) -> None:
        """Mark a match as over, and drop what only a running one needs."""
        await self._db.write(
            ("UPDATE matches SET ended = 1 WHERE id = ?", (match,)),
            ("DELETE FROM questions WHERE match = ?", (match,)),
            ("DELETE FROM hints WHERE match = ?", (match,)),
            *also,
        )

    async def options(self, match: int) -> str | None:
        """The options that a match was played with."""
        options: str | None = await self._db.value("SELECT options FROM matches WHERE id = ?", (match,))
        return options

    async def uncounted(self, match: int) -> int:
        """How many of a match's points the solo cap kept off the leaderboards."""
        return int(await self._db.value("SELECT total(points - counted) FROM guesses WHERE match = ?", (match,)))

    async def running(self) -> list[Running]:
        """Every unfinished match, oldest first."""
        live = "match IN (SELECT id FROM matches WHERE NOT ended)"
        rows = await self._db.read("SELECT id, place, channel, starter, game, options FROM matches WHERE NOT ended")
        found = {row[0]: Running(MatchRow(*row)) for row in sorted(rows)}
        for *row, question, message in await self._db.read(
            "SELECT rounds.*, question, message FROM questions CROSS JOIN rounds USING (match, number) ORDER BY 2"
        ):
            found[row[0]].rounds.append((RoundRow(*row), question, message))
        for *row, name in await self._db.read(
            f"""SELECT {", ".join(Guess._fields)}, coalesce(name, '?')
                FROM guesses LEFT JOIN players ON id = player WHERE {live} ORDER BY at, attempt"""
        ):
            found[row[0]].guesses.append((Guess(*row), name))
        for match, number, player, taken in await self._db.read("SELECT * FROM hints"):
            found[match].hints.append((number, player, taken))
        return list(found.values())

    async def history(self, place: int, deck: str) -> tuple[set[str], set[str]]:
        """The keys that a place has been asked from a deck, and the clues that it has retired."""
        [(asked, retired)] = await self._db.read(
            """SELECT (SELECT json_group_array(key) FROM asked WHERE place = ?1 AND deck = ?2),
                      (SELECT json_group_array(clue) FROM retired_clues WHERE place = ?1)""",
            (place, deck),
        )
        return set(json.loads(asked)), set(json.loads(retired))

    async def reshuffle(self, place: int, deck: str, keys: Iterable[str]) -> None:
        """Let a place be asked these again."""
        sql = "DELETE FROM asked WHERE place = ? AND deck = ? AND key IN (SELECT value FROM json_each(?))"
        await self._db.write((sql, (place, deck, json.dumps(list(keys)))))

    async def age_trivia(self, before: float) -> None:
        """Let trivia that was asked before this time come up again; its deck is never spent."""
        await self._db.write(("DELETE FROM asked WHERE deck = 'trivia' AND at < ?", (before,)))

    async def retire_clue(self, place: int, parts: Iterable[str]) -> None:
        """Never show any part of this clue in this place again."""
        await self._db.write(*(("REPLACE INTO retired_clues VALUES (?, ?)", (place, part)) for part in parts))
