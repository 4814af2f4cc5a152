"""Leaderboards and players' statistics."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal, NamedTuple

from whosang.store.database import Database, Statement

EVERYWHERE = 0  # the place of the cross-server board
PAGE = 10
Period = Literal["week", "month", "all"]


class Standing(NamedTuple):
    """A line of a leaderboard. Equal points share a rank."""

    rank: int
    player: int
    name: str
    points: int


@dataclass(frozen=True)
class Board:
    """One page of a leaderboard, and the caller's own line wherever it falls."""

    lines: list[Standing]
    has_more: bool
    own: Standing | None


@dataclass(frozen=True)
class Record:
    """A player's rounds, each tally as (right, answered)."""

    points: int
    overall: tuple[int, int]
    by_decade: dict[int, tuple[int, int]]
    by_family: dict[str, tuple[int, int]]


def period_key(period: Period, today: date) -> str:
    """The key in `totals` of the period that holds this date."""
    keys = {"week": str(today - timedelta(today.weekday())), "month": f"{today:%Y-%m}", "all": "all"}
    return keys[period]


def recount_everywhere(players: str, *parameters: object) -> list[Statement]:
    """The writes that rebuild the cross-server totals of the players whom this SQL selects."""
    return [
        (f"DELETE FROM totals WHERE place = {EVERYWHERE} AND player IN ({players})", parameters),
        (
            f"""INSERT INTO totals SELECT {EVERYWHERE}, period, game, player, sum(points)
                FROM totals JOIN players ON id = player AND is_global WHERE player IN ({players}) GROUP BY 2, 3, 4""",
            parameters,
        ),
    ]


class Scores:
    """Reads the totals that settled rounds have added up."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def board(self, place: int, period: str, game: str, page: int, caller: int) -> Board:
        """A page, from 0, of the standings for a `period_key` and a game or "all"."""
        board = "place = :place AND period = :period AND game = :game"
        rows = await self._db.read(
            f"""WITH page AS (SELECT player, points FROM totals WHERE {board}
                              ORDER BY points DESC, player LIMIT {PAGE + 1} OFFSET :skip),
                     shown AS (SELECT *, 0 AS own FROM page
                               UNION ALL SELECT player, points, 1 FROM totals WHERE {board} AND player = :caller)
                SELECT own, iif(own OR points = (SELECT max(points) FROM page),
                        1 + (SELECT count(*) FROM totals WHERE {board} AND points > shown.points),
                        :skip + 1 + (SELECT count(*) FROM page WHERE points > shown.points)),
                    player, coalesce(name, '?'), points
                FROM shown LEFT JOIN players ON id = player ORDER BY points DESC, player""",
            {"place": place, "period": period, "game": game, "skip": page * PAGE, "caller": caller},
        )
        lines = [Standing(*line) for own, *line in rows if not own]
        return Board(lines[:PAGE], len(lines) > PAGE, next((Standing(*line) for own, *line in rows if own), None))

    async def is_global(self, player: int) -> bool:
        """Whether a player has opted in to the cross-server board."""
        return bool(await self._db.value("SELECT is_global FROM players WHERE id = ?", (player,)))

    async def set_global(self, player: int, name: str, listed: bool) -> None:
        """Put a player on the cross-server board with all their points, or take them off it."""
        await self._db.write(
            ("REPLACE INTO players VALUES (?, ?, ?)", (player, name, listed)), *recount_everywhere("?", player)
        )

    async def versus(self, place: int) -> tuple[int, int]:
        """The humans' and the bot's running score."""
        rows = await self._db.read("SELECT humans, bot FROM versus WHERE place = ?", (place,))
        return (rows[0][0], rows[0][1]) if rows else (0, 0)

    async def record(self, player: int, place: int | None) -> Record:
        """A player's settled rounds in one place, or in all for None."""
        rows = await self._db.read(
            """SELECT decade, family, sum(is_right), sum(attempt = 1), sum(counted)
               FROM guesses JOIN rounds USING (match, number) JOIN matches ON id = match
               WHERE player = ?1 AND counted NOT NULL AND (?2 IS NULL OR +place = ?2) GROUP BY decade, family""",
            (player, place),
        )
        right: Counter[object] = Counter()
        answered: Counter[object] = Counter()
        for decade, family, hits, rounds, _ in rows:
            right.update(dict.fromkeys((None, decade, family), hits))
            answered.update(dict.fromkeys((None, decade, family), rounds))
        return Record(
            sum(row[4] for row in rows),
            (right[None], answered[None]),
            {decade: (right[decade], answered[decade]) for decade in sorted({row[0] for row in rows} - {0})},
            {family: (right[family], answered[family]) for family in sorted({row[1] for row in rows} - {""})},
        )
