"""`settings`, `mydata`, `stats`, `help`, limits and failures."""

import json
import logging

import pytest

from tests.chat.playing import pick, run_out, running
from tests.chat.scene import open_scene, text_of
from whosang.chat import client
from whosang.chat.gate import COOLDOWN_COMMANDS, COOLDOWN_SECONDS
from whosang.store import Preferences


async def score(scene, *players):
    await scene.say("!whosang 1")
    for player in players:
        await pick(scene, player)
    await run_out(scene)


async def test_settings_change_the_game_and_survive_a_restart(scene):
    for change in ("time 40s", "timezone new york", "explicit on", "channels #music", "prefix ?"):
        assert "Saved" in text_of(await scene.say(f"!settings {change}"))
    await scene.restart()
    assert scene.bot.preferences(scene.guild.id) == Preferences("?", (scene.channel.id,), 40, "America/New_York", True)
    assert text_of(await scene.say("!whosang")) == "!whosang"
    await scene.say("?whosang")
    assert running(scene).round.deadline - running(scene).round.opened_at == 40
    other = scene.guild.create_text_channel("serious")
    refused = await scene.ben.slash(other, "trivia")
    assert refused.ephemeral and scene.channel.mention in text_of(refused.response)
    await scene.ana.send(other, "?settings channels all")
    assert "Round 1" in text_of((await scene.ben.slash(other, "trivia")).response)


@pytest.mark.parametrize(
    "change", ["time 3", "time soon", "timezone Mars", "prefix @@", "channels #nope", "explicit eh", "huh"]
)
async def test_a_bad_setting_changes_nothing(scene, change):
    reply = await scene.say(f"!settings {change}")
    assert reply.author == scene.bot.user and not reply.embeds
    assert scene.bot.preferences(scene.guild.id) == Preferences()


async def test_settings_need_manage_server(scene):
    for command in ("settings", "settings prefix ?", "settings reset"):
        assert "Manage Server" in text_of(await scene.say(f"!{command}", by=scene.ben))


async def test_a_reset_needs_a_managers_prompt_confirmation(scene):
    await score(scene, scene.ana, scene.ben)
    lapsing = await scene.say("!settings reset")
    assert "Manage Server" in text_of((await scene.ben.click(lapsing, label="Delete all scores")).response)
    await scene.env.advance_time(600)
    assert "lapsed" in text_of((await scene.ana.click(lapsing, label="Delete all scores")).response)
    assert "**Ben** · 100" in text_of(await scene.say("!leaderboard"))
    await scene.ana.click(await scene.say("!settings reset"), label="Delete all scores")
    assert "No points here yet" in text_of(await scene.say("!leaderboard"))


async def test_the_global_board_is_joined_with_its_button(scene):
    await score(scene, scene.ana, scene.ben)
    await scene.ben.click(await scene.say("!leaderboard global"), label="Join or leave")
    board = await scene.say("!lb global", by=scene.cho)
    assert "Ben" in text_of(board) and "Ana" not in text_of(board)
    assert "Global leaderboard · This month" in text_of((await scene.cho.click(board, label="This month")).response)


async def test_stats_has_a_picture_with_alt_text(scene):
    assert "hasn't finished a round" in text_of(await scene.say("!stats"))
    await score(scene, scene.ben)
    scene.env.settle_timeout = 30  # the first picture loads matplotlib
    reply = await scene.say(f"!stats {scene.ben.mention}")
    assert "100 points · 1 of 1 right" in text_of(reply)
    assert (await reply.attachments[0].read()).startswith(b"\x89PNG") and reply.attachments[0].description


async def test_mydata_is_private_even_from_a_typed_command(scene):
    await score(scene, scene.ana, scene.ben)
    exported = await scene.ben.click(await scene.say("!mydata export", by=scene.ben), label="Export my data…")
    [reply] = [exported.response] if exported.response and exported.response.attachments else exported.followups
    data = json.loads(await reply.attachments[0].read())
    assert reply.ephemeral and data["profile"][0]["name"] == "Ben" and " by " in data["guesses"][0]["song"]
    asked = await scene.ben.slash(scene.channel, "mydata delete")
    assert asked.ephemeral
    await scene.ben.click(asked.response, label="Delete my data")
    board = text_of(await scene.say("!leaderboard"))
    assert "Ana" in board and "Ben" not in board


async def test_leaving_a_server_deletes_its_data_after_30_days(scene):
    await score(scene, scene.ana)
    await scene.bot.get_guild(scene.guild.id).leave()
    await scene.env.settle()
    for days, guesses in ((29, 1), (2, 0)):
        await scene.skip_days(days)
        assert await scene.bot.store.db.value("SELECT count(*) FROM guesses") == guesses


async def test_help_covers_every_command(scene):
    overview = text_of(await scene.say("!help"))
    for command in scene.bot.commands:
        assert f"`!{command.name}`" in overview
        assert command.short_doc in text_of(await scene.say(f"!help {command.name}"))


async def test_commands_are_synced_only_when_they_change(scene):
    await scene.restart()
    assert (
        sum(request.method == "PUT" and request.path.endswith("/commands") for request in scene.env.http_requests) == 1
    )


async def test_the_cooldown_warns_once_and_passes(settings, built_in):
    async with open_scene(settings, built_in, cooldown=True) as scene:
        replies = [text_of(await scene.say("!help")) for _ in range(COOLDOWN_COMMANDS + 2)]
        assert ["Easy now" in reply for reply in replies[-3:]] == [False, True, False] and replies[-1] == "!help"
        assert "Play" in text_of(await scene.say("!help", by=scene.ben))
        await scene.env.advance_time(COOLDOWN_SECONDS)
        assert "Play" in text_of(await scene.say("!help"))


async def test_a_full_queue_says_busy_but_a_running_game_goes_on(scene):
    await scene.say("!whosang 2")
    scene.bot.backlog = client.QUEUE_LIMIT
    assert "busy" in text_of(await scene.say("!genre my tractor sleeps beneath the cinnamon clouds"))
    await scene.env.advance_time(32)
    assert "Round 2" in text_of(scene.last)


async def test_an_unexpected_error_gets_a_friendly_reply_and_one_traceback(settings, built_in, caplog, monkeypatch):
    async with open_scene(settings, built_in, expect_tracebacks=True) as scene:
        monkeypatch.setattr(scene.bot.store.scores, "board", lambda *_: int("my " + "secret"))
        typed, slash = await scene.say("!leaderboard"), await scene.ana.slash(scene.channel, "leaderboard")
        assert "went wrong" in text_of(typed) and "went wrong" in text_of(slash.response)
    assert [record.levelno for record in caplog.records if "Traceback" in record.getMessage()] == [logging.ERROR] * 2
    assert "my secret" not in caplog.text


async def test_a_store_that_fails_confirms_nothing_and_the_game_waits_for_it(scene, caplog):
    await scene.say("!whosang 2")
    await pick(scene, scene.ben)
    writer = scene.bot.store.db._writer
    await writer.execute_fetchall("PRAGMA query_only = ON")
    assert "did not count" in await pick(scene, scene.ana)
    await scene.env.advance_time(100)
    assert "read-only" in caplog.text and "Who got it" not in text_of(scene.channel.history()[1])
    await writer.execute_fetchall("PRAGMA query_only = OFF")
    await scene.env.advance_time(15)
    assert "**Ben** +100" in text_of(scene.channel.history()[1])
