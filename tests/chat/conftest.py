"""The real bot on simcord, with one server, one channel and three members."""

import pytest

from tests.chat.scene import open_scene


@pytest.fixture
async def scene(settings, built_in):
    """The bot on the built-in library. For another library, or no message content, use `open_scene`."""
    async with open_scene(settings, built_in) as opened:
        yield opened
