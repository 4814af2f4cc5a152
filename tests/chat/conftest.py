"""The real bot on simcord, with one server, one channel and three members."""

import pytest

from tests.chat.scene import open_scene
from tests.chat.songbook import write_songbook


@pytest.fixture
async def scene(settings, built_in):
    """The bot on the built-in library. For another library, or no message content, use `open_scene`."""
    async with open_scene(settings, built_in) as opened:
        yield opened


@pytest.fixture(scope="session")
def songbook(tmp_path_factory):
    return write_songbook(tmp_path_factory.mktemp("songbook") / "library.sqlite")


@pytest.fixture
async def sung(settings, songbook):
    """The bot on a library of invented lyrics."""
    async with open_scene(settings, songbook) as opened:
        yield opened


@pytest.fixture(autouse=True)
def _longer_grace(monkeypatch):
    """Simcord waits out, in real time, any timer that is due within its settling time."""
    monkeypatch.setattr("whosang.games.match.GRACE", 7.0)
