"""`whosang` and `trivia`, from the first round to the podium."""

import pytest

from tests.chat.playing import next_round, pick, round_message, run_out, running, type_in_form
from tests.chat.scene import buttons_of, open_scene, text_of
from whosang.games.match import PAUSE
from whosang.games.options import Options


async def test_a_match_from_start_to_podium_to_leaderboard(scene):
    first = await scene.say("!whosang 80s 2")
    question = running(scene).round.question
    assert "Round 1 of 2 · 1980s" in text_of(first) and "Words from the song" in text_of(first)
    assert [item["label"] for item in buttons_of(first)][:4] == list(question.choices)
    assert "Locked in" in await pick(scene, scene.ana)
    assert "Locked in" in await pick(scene, scene.ben, right=False)
    assert "answered already" in await pick(scene, scene.ben)
    await run_out(scene)
    reveal = text_of(scene.last)
    assert "**Ana** +100" in reveal and question.fact in reveal and "**Ben**" not in reveal
    assert any("youtube.com" in item.get("url", "") for item in buttons_of(scene.last))
    await scene.env.advance_time(PAUSE)
    await pick(scene, scene.ana)
    await pick(scene, scene.ben)  # the last active player, so no time needs to pass
    podium = scene.last
    assert "🥇 **Ana** · 210 points · 2/2\n🥈 **Ben** · 100 points · 1/2" in text_of(podium)
    board = text_of(await scene.say("!leaderboard week", by=scene.ben))
    assert "🥇 **Ana** · 210" in board and "No. 2 with 100 points" in board
    await scene.cho.click(podium, label="Play again")
    assert (running(scene).starter, running(scene).options) == (scene.cho.id, Options(rounds=2, decade=1980))


async def test_with_lyrics_a_clue_is_two_to_four_lines(sung):
    shown = text_of(await sung.say("!whosang easy"))
    question = running(sung).round.question
    lyrics = sung.bot.library.lyrics(sung.bot.library.songs[question.song_id])
    assert 2 <= shown.count("\n> ") <= 4
    assert lyrics.count(question.clue) == 3  # the hook


@pytest.mark.parametrize("command", ["whosang title", "whosang genre", "whosang decade", "trivia 90s", "trivia hard"])
async def test_every_kind_of_question_plays(scene, command):
    await scene.say(f"!{command} 1")
    await pick(scene, scene.ana)
    await run_out(scene)
    assert "**Ana** · 100 points" in text_of(scene.last)


async def test_slash_pickers(scene):
    await scene.ana.slash(scene.channel, "whosang", decade=1990, genre="rnb", rounds=7, ask="title", mode="typed")
    assert running(scene).options == Options(rounds=7, decade=1990, genre="rnb", ask="title", typed=True)
    song = scene.bot.library.songs[running(scene).round.question.song_id]
    assert (song.decade, song.family) == (1990, "rnb")


@pytest.mark.parametrize(
    ("command", "reply"),
    [
        ("whosang 50s metal", "too few to play"),
        ("whosang 80s contry", "Did you mean"),
        ("trivia 1930s", "1950s to the"),
    ],
)
async def test_options_that_cannot_be_played_say_why(scene, command, reply):
    assert reply in text_of(await scene.say(f"!{command}"))
    assert running(scene) is None


async def test_typed_answers_in_chat(scene):
    await scene.say("!whosang typed 1")
    question = running(scene).round.question
    wrong = question.choices[question.answer - 1]
    for text in ("hmm I know this one, my secret diary says so", wrong.upper() + "!!"):
        await scene.say(text, by=scene.ben)
    assert [str(reaction) for reaction in scene.last.reactions] == ["❌"]
    await scene.say(question.solution.lower(), by=scene.cho)
    assert [str(reaction) for reaction in scene.last.reactions] == ["✅"]
    await scene.say(question.solution, by=scene.ben)
    await run_out(scene)
    assert "**Cho** · 100 points" in text_of(scene.last) and "**Ben** · 50 points" in text_of(scene.last)
    stored = await scene.bot.store.db.read("SELECT answer FROM guesses")
    assert sorted(answer for (answer,) in stored) == sorted([wrong, question.solution, question.solution])


async def test_a_near_miss_is_told_so_and_costs_nothing(sung):
    await sung.say("!whosang typed")
    assert text_of(await sung.say(running(sung).round.question.solution[:-3] + "zzz")) == "Close!"
    assert not running(sung).round.guesses


async def test_a_hint_is_private_and_costs_points(scene):
    await scene.say("!whosang 1")
    hint = await scene.ana.click(scene.last, label="Hint (−30%)")
    assert hint.ephemeral and "💡" in text_of(hint.response)
    await pick(scene, scene.ana)
    await run_out(scene)
    assert "**Ana** · 70 points" in text_of(scene.last)


async def test_only_the_starter_or_a_moderator_skips_or_stops(scene):
    await scene.say("!whosang", by=scene.ben)
    assert "Only the player who started" in text_of((await scene.cho.click(scene.last, label="Skip")).response)
    assert "Only the player who started" in text_of(await scene.say("!stop", by=scene.cho))
    await scene.ben.click(round_message(scene), label="Skip")
    assert "Who got it" in text_of(round_message(scene))
    await scene.env.advance_time(PAUSE + 0.01)
    await pick(scene, scene.cho)
    assert "**Cho** · 100 points" in text_of(await scene.say("!stop", by=scene.ana))
    assert "No game is running" in text_of(await scene.say("!skip"))


async def test_a_match_ends_when_nobody_plays(scene):
    await scene.say("!trivia 50")
    await scene.env.advance_time(120)
    assert "Nobody's playing" in text_of(scene.last)
    assert len(scene.channel.history()) == 4


async def test_games_run_in_threads_and_dms(scene):
    await scene.bot.get_channel(scene.channel.id).create_thread(name="quiz", message=await scene.say("here"))
    [thread] = scene.channel.threads
    await scene.ana.send(thread, "!whosang 1")
    await pick(scene, scene.ana, channel=thread)
    await run_out(scene, thread)
    assert "Final scores" in text_of(thread.last_message)
    user = scene.env.create_user("Dee")
    await user.send_dm("!whosang 1")
    await pick(scene, user, channel=user.dm_channel)
    assert "**Dee** · 100 points" in text_of(user.dm_channel.last_message)
    assert "Dee" not in text_of(await scene.say("!leaderboard"))


async def test_no_song_repeats_until_the_pool_is_spent(sung):
    async def one_song():
        await sung.say("!whosang 70s 1")
        song = running(sung).round.question.song_id
        await sung.say("!stop")
        return song

    daily = {question.song_id for question in await sung.bot.daily.puzzle(sung.bot.daily.today)}
    pool = {song.id for song in sung.bot.library.charted if song.decade == 1970} - daily
    for _ in range(2):
        assert {await one_song() for _ in pool} == pool


async def test_a_bad_clue_is_retired_in_that_server(sung):
    await sung.say("!whosang 70s easy")
    bad = running(sung).round.question
    await run_out(sung)
    assert "won't come up" in text_of((await sung.ben.click(sung.last, label="Bad clue")).response)
    await sung.say("!stop")
    seen = []
    for _ in range(33):
        await sung.say("!whosang 70s easy 1")
        seen.append(running(sung).round.question)
        await sung.say("!stop")
    again = [question.clue for question in seen if question.song_id == bad.song_id]
    assert again and not any(line in clue for clue in again for line in bad.clue.splitlines())


async def test_the_bot_plays_versus_and_keeps_a_running_score(scene):
    await scene.say("!whosang versus 3")
    bot_points = 0
    for humans in range(1, 4):
        question = running(scene).round.question
        assert question.song_id in scene.bot.classifier.unseen_songs
        bot_points += question.bot_pick == question.answer
        message = round_message(scene)
        await pick(scene, scene.ana)
        if running(scene):
            await next_round(scene)
        reveal = text_of(next(shown for shown in scene.channel.history() if shown.id == message.id))
        assert "My pick" in reveal and f"humans {humans}, bot {bot_points}" in reveal
    assert f"3 : {bot_points}" in text_of(await scene.say("!leaderboard"))


async def test_a_new_library_does_not_break_a_round(scene, songbook):
    await scene.say("!whosang typed 2")
    solution = running(scene).round.question.solution
    await scene.bot.use_library(songbook.path)
    assert "Right!" in await type_in_form(scene, scene.ana, solution)
    await next_round(scene)
    assert running(scene).round.question.song_id in songbook.songs


async def test_everything_plays_without_the_message_content_intent(settings, built_in):
    async with open_scene(settings, built_in, message_content=False) as scene:
        assert not (await scene.say("!whosang")).author.bot  # the bot is not given the words
        assert "Press **Guess**" in text_of(await scene.say(f"{scene.bot.user.mention} whosang typed 1"))
        assert "Right!" in await type_in_form(scene, scene.ana, running(scene).round.question.solution)
        await run_out(scene)
        await scene.ana.slash(scene.channel, "trivia", decade="80s")
        await pick(scene, scene.ana)
        await scene.ana.slash(scene.channel, "stop")
        assert "**Ana** · 200" in text_of((await scene.ben.slash(scene.channel, "leaderboard")).response)
        assert "/whosang" in text_of(await scene.say(scene.bot.user.mention))
        slash = set(scene.ana.available_commands(scene.channel))
        assert {command.name for command in scene.bot.commands} == {name.split()[0] for name in slash}
