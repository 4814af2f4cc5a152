"""Each day's puzzle, and each player's one attempt at it."""

from datetime import date, timedelta
from typing import NamedTuple

from whosang.store.database import Database, Statement


class Attempt(NamedTuple):
    """A player's result. The grid is empty until they finish."""

    grid: str
    points: int


class Dailies:
    """The puzzle is stored so that a new library cannot change it in mid-day."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def puzzle(self, day: str) -> str | None:
        """A day's questions as JSON, if they have been fixed."""
        questions: str | None = await self._db.value("SELECT questions FROM dailies WHERE day = ?", (day,))
        return questions

    async def fix_puzzle(self, day: str, questions: str) -> None:
        """Fix a day's questions, and drop those of earlier days."""
        await self._db.write(
            ("INSERT OR IGNORE INTO dailies VALUES (?, ?)", (day, questions)),
            ("DELETE FROM dailies WHERE day < date(?, '-1 day')", (day,)),
        )

    @staticmethod
    def begun(player: int, day: str) -> Statement:
        """The write that uses up a player's attempt."""
        return "INSERT OR IGNORE INTO daily_attempts (player, day) VALUES (?, ?)", (player, day)

    @staticmethod
    def finished(player: int, day: str, attempt: Attempt) -> Statement:
        """The write that records an attempt's result."""
        return "UPDATE daily_attempts SET grid = ?, points = ? WHERE player = ? AND day = ?", (*attempt, player, day)

    async def attempt(self, player: int, day: str) -> Attempt | None:
        """A player's attempt at a day's puzzle, if they have begun one."""
        rows = await self._db.read(
            "SELECT grid, points FROM daily_attempts WHERE player = ? AND day = ?", (player, day)
        )
        return Attempt(*rows[0]) if rows else None

    async def streak(self, player: int, day: str) -> int:
        """How many days in a row a player has finished, up to this day or the one before it."""
        rows = await self._db.read("SELECT day FROM daily_attempts WHERE player = ? AND grid != ''", (player,))
        finished = {date.fromisoformat(row[0]) for row in rows}
        last = date.fromisoformat(day) - timedelta(date.fromisoformat(day) not in finished)
        return next(days for days in range(len(finished) + 1) if last - timedelta(days) not in finished)
