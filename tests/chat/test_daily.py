"""`daily`."""

from tests.chat.playing import play_daily
from tests.chat.scene import buttons_of, text_of
from whosang.text.explicit import is_clean


async def test_five_clean_songs_the_same_in_every_server(scene):
    _, mine = await play_daily(scene, scene.ana)
    elsewhere = scene.env.create_guild("Elsewhere")
    stranger, channel = elsewhere.add_member(scene.env.create_user("Dee")), elsewhere.create_text_channel("general")
    await stranger.send(channel, "!daily")
    theirs = await stranger.click(channel.last_message, label="Play today's daily")
    assert theirs.ephemeral and text_of(theirs.response) == mine[0]
    assert "🟩🟩🟩🟩🟩 5/5 · 600 points" in mine[-1]
    puzzle = await scene.bot.daily.puzzle(scene.bot.daily.today)
    assert len({question.decade for question in puzzle}) == 5
    assert all(is_clean(f"{question.clue} {question.song}") for question in puzzle)
    assert "**Ana** · 600" in text_of(await scene.say("!leaderboard daily"))


async def test_one_attempt_each_which_survives_a_restart_and_a_new_library(scene, songbook):
    _, screens = await play_daily(scene, scene.ana, (False, True))
    puzzle = await scene.bot.daily.puzzle(scene.bot.daily.today)
    await scene.restart()
    await scene.bot.use_library(songbook.path)
    assert await scene.bot.daily.puzzle(scene.bot.daily.today) == puzzle
    _, resumed = await play_daily(scene, scene.ana, (True, True, True))
    assert resumed[0] == screens[-1]
    again = (await scene.ana.slash(scene.channel, "daily")).response
    assert "🟥🟩🟩🟩🟩" in text_of(again) and [item["label"] for item in buttons_of(again)] == ["Share"]


async def test_a_streak_grows_by_the_day_and_breaks(scene):
    results = []
    for days in (1, 2, 1):
        results.append((await play_daily(scene, scene.ana))[1][-1])
        await scene.skip_days(days)
    assert ["🔥 2 days" in result for result in results] == [False, True, False]
    assert len({result.split("\n\n")[1] for result in results}) == 3


async def test_an_unfinished_attempt_ends_with_its_day_and_keeps_its_points(scene):
    await play_daily(scene, scene.ana, (True,))
    await scene.skip_days(1.1)
    assert not scene.bot.referee.matches
    assert "song 1 of 5" in text_of((await scene.ana.slash(scene.channel, "daily")).response)
    assert "**Ana** · 100" in text_of(await scene.say("!leaderboard"))


async def test_it_is_announced_once_a_day(scene):
    news = scene.guild.create_text_channel("news")
    await scene.say(f"!settings daily {news.mention}")
    await scene.skip_days(1.01)
    await scene.restart()
    await scene.say("!settings daily off")
    await scene.skip_days(1)
    assert [message.embeds[0].title for message in news.history()] == ["WhoSang Daily #1", "WhoSang Daily #2"]
