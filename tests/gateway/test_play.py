"""Games in the real process, with players who act at the same moment and a Discord that misbehaves."""

import asyncio
import signal
from itertools import count

from tests.gateway.crashes import crash
from tests.gateway.crowd import CONFIRMED, Crowd
from tests.gateway.payloads import buttons_of, text_of
from tests.gateway.process import BotProcess, until
from tests.gateway.recount import audit

PLAYER = 7


async def test_a_crowd_that_presses_everything_twice_is_counted_once(discord, bot, settings):
    crowd = Crowd(discord, seats=25)
    await asyncio.gather(*(crowd.start_game(channel, rounds=1) for channel in discord.channels))
    for round_ in crowd.rounds:
        for player in round_.players:
            crowd.press(round_, player)
            crowd.press(round_, player)
    finished = []
    crowd.on_podium = finished.append
    await until(lambda: len(finished) == len(discord.channels) and not crowd.unanswered)
    assert len(crowd.confirmed) == crowd.refusals.total() == 25 * len(discord.channels)
    assert audit(settings.guesses_path, crowd) == {}


async def test_two_starts_at_once_make_one_game(discord, bot):
    channel = discord.channels[0]
    replies = await asyncio.gather(*(discord.slash(channel, player, "whosang") for player in range(10, 20)))
    assert sum("running here already" in text_of(reply) for reply in replies) == 9
    assert len(channel.messages) == 1


async def test_sigterm_answers_the_guesses_in_hand_and_the_game_goes_on_after_a_restart(discord, bot, settings):
    crowd = Crowd(discord, seats=300, spread=True)
    await crowd.start_game(discord.channels[0])
    [open_round] = crowd.rounds
    discord.fail("POST /interactions", 429, times=50)  # so that answers are still under way when the signal comes
    for _ in range(50):
        crowd.click()
    await until(lambda: not discord.faults[0].times)
    bot.process.send_signal(signal.SIGTERM)
    assert await bot.stop() == 0
    assert len(crowd.confirmed) == 50 and "Traceback" not in bot.log

    with BotProcess(discord, settings.home) as again:
        await again.connected()
        crowd.click()
        crowd.press(open_round, next(iter(crowd.confirmed))[2])
        await until(lambda: not crowd.unanswered)
    assert (len(crowd.confirmed), crowd.refusals.total()) == (51, 1)
    assert audit(settings.guesses_path, crowd) == {}


async def test_passing_errors_delay_a_reply_but_neither_lose_nor_double_it(discord, bot):
    async def play(channel, status):
        discord.fail(f"POST /channels/{channel.id}/messages", status)
        question = await discord.ask(channel, PLAYER + status, "!whosang")
        click = discord.click(channel, PLAYER, question, buttons_of(question)[0])
        discord.fail(f"POST /interactions/{click.id}", status)
        assert text_of(await click).startswith(CONFIRMED)
        assert len(channel.messages) == 1

    await asyncio.gather(*map(play, discord.channels, (429, 500, 502)))
    assert not any(fault.times for fault in discord.faults)


async def test_a_channel_where_posting_fails_is_not_left_stuck(discord, bot):
    for channel, status in zip(discord.channels, (403, 503), strict=False):
        discord.fail("POST /channels/.*/messages", status, times=2)  # the question, and then the apology
        discord.say(channel, PLAYER, "!whosang")
        await until(lambda: not discord.faults[-1].times)
        assert "Who sang this?" in text_of(await discord.ask(channel, PLAYER, "!whosang"))

    channel = discord.channels[-1]
    await discord.slash(channel, PLAYER, "whosang")
    discord.fail("PATCH /channels", 403)  # the reveal
    await discord.slash(channel, PLAYER, "skip")
    await until(lambda: "Missing a permission during a match" in bot.log)
    for player in range(100, 200):  # ending the match takes a commit
        if "Who sang this?" in (reply := text_of(await discord.slash(channel, player, "whosang"))):
            break
    assert "Who sang this?" in reply and "Traceback" not in bot.log


async def test_kills_lose_no_confirmed_guess_and_count_none_twice(tmp_path):
    counts, faults = await crash(tmp_path, kills=6, enough=10)
    assert faults == {}
    assert counts["confirmed guesses"] > 100 and counts["kills with clicks in flight"] and counts["leaderboard lines"]


async def test_commands_that_arrive_during_the_drain_are_answered_or_never_begun(discord, bot):
    discord.fail("POST /interactions", 429, times=10**6)  # each answer takes several tries, so some are always in hand
    stopping = None
    for player in count(100):
        discord.slash(discord.channels[0], player, "help")
        await asyncio.sleep(0.02)
        if player == 110:
            stopping = asyncio.create_task(bot.stop())
        if stopping and stopping.done():
            break
    assert stopping.result() == 0 and "Traceback" not in bot.log
