"""Whatever fails, the log quotes no player."""

import asyncio
import logging
import sqlite3

import aiohttp
import pytest

from whosang.chat.logs import log_stray_error, private_traceback, start_logging

TYPED = "".join(reversed("sdrowterces"))  # never in a source line, which a traceback does print


def fails_twice():
    try:
        sqlite3.connect(":memory:").execute(f"SELECT {TYPED}")
    except sqlite3.Error:
        int(TYPED)


def test_a_traceback_has_each_cause_and_place_but_no_message():
    with pytest.raises(ValueError, match=TYPED) as caught:
        fails_twice()
    text = private_traceback(caught.value)
    assert all(part in text for part in ("fails_twice", "SQLITE_ERROR", "ValueError"))
    assert TYPED not in text


def test_a_network_error_keeps_its_url_to_itself():
    assert TYPED not in private_traceback(aiohttp.ClientOSError(None, f"Can not write to /interactions/1/{TYPED}"))


async def test_errors_that_libraries_log_are_kept_private_too(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.root, "level", logging.root.level)
    start_logging()
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(log_stray_error)
    loop.call_soon(int, TYPED)
    await asyncio.sleep(0)
    logging.getLogger("discord.gateway").debug(TYPED)
    log = capsys.readouterr().err
    assert "ValueError" in log and TYPED not in log
