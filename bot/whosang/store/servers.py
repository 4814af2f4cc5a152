"""Each server's settings, and whether the bot is still in it."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Any

from whosang.store.database import Database


@dataclass(frozen=True)
class Preferences:
    """What a server's managers can change. DMs use the defaults."""

    prefix: str = "!"
    channels: tuple[int, ...] = ()  # empty for all
    round_seconds: int = 25
    time_zone: str = "UTC"
    explicit: bool = False
    daily_channel: int | None = None


DEFAULTS = Preferences()


class Servers:
    """Preferences are read for every message, so all of them stay in memory."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._preferences: dict[int, Preferences] = {}

    async def load(self) -> None:
        """Read the preferences of every server that has changed any."""
        rows = await self._db.read("SELECT id, preferences FROM servers WHERE preferences != '{}'")
        stored = {server: json.loads(text) for server, text in rows}
        self._preferences = {s: Preferences(**own | {"channels": tuple(own["channels"])}) for s, own in stored.items()}

    def preferences(self, server: int | None) -> Preferences:
        """A server's preferences; the defaults for None."""
        return self._preferences.get(server or 0, DEFAULTS)

    async def change(self, server: int, **changes: Any) -> None:
        """Change some of a server's preferences."""
        before = self.preferences(server)
        self._preferences[server] = after = replace(before, **changes)
        sql = "INSERT INTO servers (id, preferences) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET preferences = ?2"
        try:
            await self._db.write((sql, (server, json.dumps(asdict(after)))))
        except Exception:
            self._preferences[server] = before
            raise

    async def joined(self, *servers: int) -> None:
        """Note that the bot is in these servers, which calls off any deletion."""
        sql = "INSERT INTO servers (id) VALUES (?) ON CONFLICT DO UPDATE SET left_at = NULL WHERE left_at NOT NULL"
        await self._db.write(*((sql, (server,)) for server in servers))

    async def left(self, now: float, *servers: int) -> None:
        """Note when the bot left these servers."""
        sql = "INSERT INTO servers (left_at, id) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET left_at = ?1"
        await self._db.write(*((sql, (now, server)) for server in servers))

    async def delete(self, server: int) -> None:
        """Forget a server's preferences."""
        await self._db.write(("DELETE FROM servers WHERE id = ?", (server,)))
        self._preferences.pop(server, None)

    async def reconcile(self, present: Collection[int], now: float) -> None:
        """Catch up with the servers that were joined and left while the bot was off."""
        known = {server for (server,) in await self._db.read("SELECT id FROM servers WHERE left_at IS NULL")}
        await self.joined(*set(present) - known)
        await self.left(now, *known.difference(present))

    async def claim_announcements(self, day: str, only: int | None = None) -> list[int]:
        """The channels that have yet to hear of this day's daily, in all servers or one. Each is handed out once."""
        rows = await self._db.read(
            "SELECT id FROM servers WHERE announced < ? AND left_at IS NULL AND id = coalesce(?, id)", (day, only)
        )
        due = {server: channel for (server,) in rows if (channel := self.preferences(server).daily_channel)}
        await self._db.write(*(("UPDATE servers SET announced = ? WHERE id = ?", (day, server)) for server in due))
        return list(due.values())
