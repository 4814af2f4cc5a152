"""A store with a referee and a clock that the test moves."""

import pytest

from tests.store.table import Table
from whosang.store import Store


@pytest.fixture
async def table(settings):
    opened = Table(await Store.open(settings.guesses_path))
    yield opened
    await opened.store.close()
