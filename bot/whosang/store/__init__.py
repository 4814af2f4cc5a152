"""The players' data, in guesses.sqlite."""

from pathlib import Path
from typing import Self

from whosang.store.dailies import Dailies
from whosang.store.database import Database, StoreError
from whosang.store.matches import Matches
from whosang.store.privacy import Privacy
from whosang.store.scores import Scores
from whosang.store.servers import Preferences, Servers

__all__ = ["Preferences", "Store", "StoreError"]


class Store:
    """The database, with its queries grouped by subject."""

    def __init__(self, db: Database) -> None:
        self.db = db
        self.servers = Servers(db)
        self.matches = Matches(db)
        self.dailies = Dailies(db)
        self.scores = Scores(db)
        self.privacy = Privacy(db, self.servers)

    @classmethod
    async def open(cls, path: Path) -> Self:
        """Open or create the store at this path."""
        store = cls(await Database.open(path))
        try:
            await store.servers.load()
        except BaseException:
            await store.close()
            raise
        return store

    async def close(self) -> None:
        """Finish the waiting writes and let go of the file."""
        await self.db.close()
