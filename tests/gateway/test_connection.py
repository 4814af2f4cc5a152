"""`whosang run` from launch to exit, over real sockets."""

import os
import pty
import signal
import subprocess
import sys

import pytest
from discord.utils import oauth_url

from tests.gateway.loopback import TOKEN, Loopback
from tests.gateway.payloads import APPLICATION, text_of
from tests.gateway.process import BotProcess, environment, until
from whosang.chat.client import PERMISSIONS
from whosang.ingest.install import download_megabytes
from whosang.store.database import claim

PLAYER = 7
QUESTION, ANSWER = "song bohemian rhapsody", "Queen"


async def test_it_logs_in_syncs_once_and_answers(discord, settings):
    with BotProcess(discord, settings.home) as bot:
        await bot.connected()
        assert ANSWER in text_of(await discord.ask(discord.channels[0], PLAYER, f"!{QUESTION}"))
        assert await bot.stop() == 0
    assert oauth_url(APPLICATION, permissions=PERMISSIONS) in bot.log
    assert "whosang data fetch" in bot.log
    assert not settings.downloads.exists()
    assert not any(secret in bot.log for secret in (TOKEN, "bohemian", "Traceback", "WARNING"))
    assert {"whosang", "genre", "trivia", "leaderboard"} <= {command["name"] for command in discord.commands}

    with BotProcess(discord, settings.home) as bot:
        await bot.connected()
        bot.process.send_signal(signal.SIGINT)
        assert await bot.exit_status() == 0
    assert discord.requests["PUT", "applications"] == 1


@pytest.mark.parametrize(
    ("token", "complaint"),
    [("", "is not set"), ("wrong.token", "does not accept"), ("two\nlines", "does not accept")],
)
async def test_a_bad_token_gets_one_line_with_the_next_step(discord, settings, token, complaint):
    with BotProcess(discord, settings.home, token=token) as bot:
        assert await bot.exit_status() == 1
    last = bot.log.splitlines()[-1]
    assert complaint in last and "Reset Token" in last
    assert "Traceback" not in bot.log and not (token and token in bot.log)


async def test_a_token_reset_while_running_ends_the_bot_without_another_login(discord, bot):
    await discord.gateway.close(4004)
    assert await bot.exit_status() == 1
    assert "does not accept" in bot.log and "Traceback" not in bot.log
    assert len(discord.gateway.identifies) == 1


async def test_without_the_message_content_intent_it_starts_again_and_says_so(discord, settings):
    discord.gateway.allows_message_content = False
    channel = discord.channels[0]
    with BotProcess(discord, settings.home) as bot:
        await bot.connected()
        assert [intents.message_content for intents in discord.gateway.identifies] == [True, False]
        assert ANSWER in text_of(await discord.ask(channel, PLAYER, f"<@{APPLICATION}> {QUESTION}"))
        assert ANSWER in text_of(await discord.slash(channel, PLAYER, "song", title="bohemian rhapsody"))
        assert await bot.stop() == 0
    assert "Message Content Intent is off" in bot.log and "Traceback" not in bot.log


async def test_it_waits_out_an_outage_then_resumes_a_dropped_connection_and_answers_what_it_missed(discord, settings):
    channel = discord.channels[0]
    discord.fail("GET /users/@me", 503)
    with BotProcess(discord, settings.home) as bot:
        await bot.connected()
        await discord.ask(channel, PLAYER, f"!{QUESTION}")
        discord.gateway.drop()
        assert ANSWER in text_of(await discord.ask(channel, PLAYER, f"!{QUESTION}"))
    assert "Cannot reach Discord" in bot.log and "Traceback" not in bot.log
    assert (discord.gateway.resumes, len(discord.gateway.identifies), len(channel.messages)) == (1, 1, 2)


async def test_two_shards_each_serve_their_own_servers(settings):
    async with Loopback(servers=2, shards=2) as discord:
        with BotProcess(discord, settings.home) as bot:
            await bot.connected()
            assert len({discord.gateway.session_of(channel) for channel in discord.channels}) == 2
            for channel in discord.channels:
                assert ANSWER in text_of(await discord.ask(channel, PLAYER, f"!{QUESTION}"))


async def test_it_stops_cleanly_in_the_middle_of_starting(discord, settings):
    with BotProcess(discord, settings.home) as bot:
        await until(settings.guesses_path.exists)
        assert await bot.stop() == 0
    assert "Traceback" not in bot.log


@pytest.mark.parametrize(("answer", "fetches"), [(b"n\n", False), (b"y\n", True)])
async def test_the_first_run_at_a_terminal_offers_the_download(discord, settings, answer, fetches):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    with BotProcess(discord, settings.home, stdin=terminal) as bot:
        await bot.connected()
    os.close(keyboard), os.close(terminal)
    assert f"({download_megabytes()} MB" in bot.log
    assert ("Could not fetch" in bot.log) == fetches  # the mirror is an empty folder, and the bot starts all the same


def test_the_launcher_lets_nothing_else_be_dialled(settings):
    """Raises the audit events that a connection would, so that a broken guard could still reach nothing."""
    script = """if True:
        import sys
        from tests.gateway.launcher import confine
        confine(1234)
        for event in [("socket.connect", None, ("127.0.0.1", 1234)), ("socket.connect", None, ("127.0.0.1", 1235)),
                      ("socket.getaddrinfo", "name.invalid", 443, 0, 0, 0)]:
            try:
                sys.audit(*event)
                print("allowed")
            except PermissionError:
                print("refused")
    """
    result = subprocess.run(
        [sys.executable, "-c", script], env=environment(settings.home), capture_output=True, text=True
    )
    assert result.stdout.split() == ["allowed", "refused", "refused"]


async def test_a_second_bot_on_the_same_home_is_refused(discord, settings):
    with claim(settings.guesses_path), BotProcess(discord, settings.home) as second:
        assert await second.exit_status() == 1
    assert "in use by a running WhoSang" in second.log and "Traceback" not in second.log
