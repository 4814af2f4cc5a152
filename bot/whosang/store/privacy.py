"""Handing over and deleting what is stored about a player or a server."""

from typing import Any

from whosang.store.database import Database
from whosang.store.scores import EVERYWHERE, recount_everywhere
from whosang.store.servers import Servers

GRACE_DAYS = 30
_CHUNK = 200  # matches deleted in one commit, so that other servers' guesses are not kept waiting
_EXPORTS = {
    "profile": ("id, name, is_global", "players WHERE id = ?"),
    "guesses": (
        "place, channel, game, at, song_id, answer, is_right, points, counted",
        "guesses JOIN rounds USING (match, number) JOIN matches ON id = match WHERE player = ? ORDER BY at",
    ),
    "totals": ("place, period, game, points", "totals WHERE player = ?"),
    "dailies": ("day, grid, points", "daily_attempts WHERE player = ?"),
    "matches_started": ("place, channel, game, options", "matches WHERE starter = ?"),
}


class Privacy:
    """Deleted rows are overwritten in the file and its log."""

    def __init__(self, db: Database, servers: Servers) -> None:
        self._db = db
        self._servers = servers

    async def export(self, player: int) -> dict[str, list[dict[str, Any]]]:
        """Everything stored about a player."""
        return {
            name: [
                dict(zip(columns.split(", "), row, strict=True))
                for row in await self._db.read(f"SELECT {columns} FROM {source}", (player,))
            ]
            for name, (columns, source) in _EXPORTS.items()
        }

    async def delete_player(self, player: int) -> None:
        """Delete everything stored about a player."""
        owned = ("guesses", "hints", "totals", "daily_attempts")
        await self._db.write(
            *((f"DELETE FROM {table} WHERE player = ?", (player,)) for table in owned),
            ("DELETE FROM players WHERE id = ?", (player,)),
            ("DELETE FROM matches WHERE starter = ? AND game = 'daily'", (player,)),
            ("UPDATE matches SET starter = 0 WHERE starter = ?", (player,)),
        )
        await self._delete_place(player)
        await self._db.scrub()

    async def reset_scores(self, place: int) -> None:
        """Delete a place's matches, guesses and standings. Its settings stay, and running games carry on."""
        rows = await self._db.read("SELECT id FROM matches WHERE place = ? AND ended", (place,))
        matches = [match for (match,) in rows]
        for start in range(0, len(matches), _CHUNK):
            await self._db.write(*(("DELETE FROM matches WHERE id = ?", (m,)) for m in matches[start : start + _CHUNK]))
        scorers = "SELECT player FROM totals WHERE place = ?1 AND period = 'all' AND game = 'all'"
        await self._db.write(
            (
                "UPDATE guesses SET counted = 0 WHERE counted AND match IN (SELECT id FROM matches WHERE place = ?)",
                (place,),
            ),
            ("UPDATE totals SET points = 0 WHERE place = ?", (place,)),
            *recount_everywhere(scorers, place),
            (f"DELETE FROM totals WHERE place = {EVERYWHERE} AND points = 0 AND player IN ({scorers})", (place,)),
            ("DELETE FROM totals WHERE place = ?", (place,)),
            ("DELETE FROM versus WHERE place = ?", (place,)),
        )

    async def delete_left_servers(self, now: float) -> int:
        """Delete the servers that the bot left `GRACE_DAYS` ago, and say how many there were."""
        due = await self._db.read("SELECT id FROM servers WHERE left_at <= ?", (now - GRACE_DAYS * 86_400,))
        for (server,) in due:
            await self._delete_place(server)
            await self._servers.delete(server)
        if due:
            unknown = "NOT is_global AND NOT EXISTS (SELECT 1 FROM guesses WHERE player = id)"
            await self._db.write((f"DELETE FROM players WHERE {unknown}", ()))
            await self._db.scrub()
        return len(due)

    async def _delete_place(self, place: int) -> None:
        await self.reset_scores(place)
        await self._db.write(
            *((f"DELETE FROM {t} WHERE place = ?", (place,)) for t in ("matches", "asked", "retired_clues"))
        )
