"""A loopback Discord, and the real process connected to it."""

import pytest

from tests.gateway.loopback import Loopback
from tests.gateway.process import BotProcess


@pytest.fixture
async def discord():
    async with Loopback(servers=8) as server:
        yield server
    assert not server.unknown_routes


@pytest.fixture
async def bot(discord, settings):
    with BotProcess(discord, settings.home) as process:
        await process.connected()
        yield process
