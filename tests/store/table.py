"""Playing rounds below the Discord layer."""

from collections import Counter
from datetime import UTC, date, datetime

from whosang.games.options import Options
from whosang.games.question import Question
from whosang.games.referee import Referee
from whosang.store.scores import EVERYWHERE, period_key

QUESTION = Question("k", "artist", "Who?", ("A", "B", "C", "D"), 0, 1980, 7, family="rock", hints=("hint",), bot_pick=0)
SERVER, OTHER_SERVER = 1000, 2000


class Table:
    def __init__(self, store):
        self.store = store
        self.now = datetime(2027, 1, 6, 12, tzinfo=UTC).timestamp()  # a Wednesday
        self.referee = Referee(store, lambda: self.now)

    async def open(self, place=SERVER, game="whosang", channel=None, starter=1):
        match = await self.referee.start(place, channel or place + 1, starter, Options(game))
        await self.referee.open_round(match, QUESTION, 20)
        return match

    async def play(self, picks, place=SERVER, game="whosang"):
        """One whole round, from a map of players to their choices; 0 is right and earns 100."""
        match = await self.open(place, game)
        for player, choice in picks.items():
            await self.referee.pick(match, 1, player, f"player {player}", choice)
        await self.referee.end(match)

    async def points(self, place=SERVER, period="all", game="all"):
        today = datetime.fromtimestamp(self.now, UTC).date()
        board = await self.store.scores.board(place, period_key(period, today), game, 0, 0)
        return {line.player: line.points for line in board.lines}

    async def assert_totals_equal_a_recount(self):
        listed = {player for (player,) in await self.store.db.read("SELECT id FROM players WHERE is_global")}
        recount = Counter()
        for place, game, day, player, counted in await self.store.db.read(
            """SELECT place, game, day, player, counted FROM guesses JOIN rounds USING (match, number)
               JOIN matches ON id = match WHERE counted > 0"""
        ):
            for board in (place, EVERYWHERE)[: 1 + (player in listed)]:
                for period in ("week", "month", "all"):
                    for scope in (game, "all"):
                        recount[board, period_key(period, date.fromisoformat(day)), scope, player] += counted
        assert {row[:4]: row[4] for row in await self.store.db.read("SELECT * FROM totals")} == dict(recount)
