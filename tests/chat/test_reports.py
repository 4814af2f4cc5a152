"""Thirteen faults that the users of other trivia bots report."""

import asyncio
from random import Random

import pytest

from tests.chat.playing import pick, play_daily, round_message, run_out, running, type_in_form
from tests.chat.scene import text_of
from whosang.games.hints import outline
from whosang.games.options import Options
from whosang.games.song_question import song_question
from whosang.text.names import name_key
from whosang.text.words import words


@pytest.mark.parametrize(
    "typed",
    [lambda name: f" {name.upper()}!! ", lambda name: name.replace("a", "á").replace("o", "ö"), lambda name: name[:-1]],
)
async def test_punctuation_accents_and_a_typo_are_forgiven(sung, typed):
    await sung.say("!whosang typed")
    assert "Right!" in await type_in_form(sung, sung.ben, typed(running(sung).round.question.solution))


async def test_listing_many_names_does_not_win(scene):
    await scene.say("!whosang typed")
    for separator in (" ", ", ", " and ", "\n"):
        await scene.say(separator.join(running(scene).round.question.choices))
    assert not running(scene).round.winners


async def test_neither_hint_nor_clue_gives_away_a_short_answer(scene):
    library = scene.bot.library
    songs = [song for key in ("u2", "cher", "tlc", "queen") for song in library.artists[key].songs if song.lead == key]
    made = [song_question(library, scene.bot.classifier, song, Options(typed=True), Random(1)) for song in songs]
    for question in filter(None, made):
        assert question.solution.lower() not in words(" ".join([question.clue, *question.hints]))
    assert sum(map(bool, made)) > 15
    assert (outline("U2"), outline("The Tin Sparrows")) == (
        "It looks like this: ▫▫",
        "It looks like this: T▫▫  T▫▫  S▫▫▫▫▫▫▫",
    )


async def test_two_choices_are_never_the_same_act(scene):
    library = scene.bot.library
    for song in (song for key in ("prince", "johnmellencamp", "diddy", "kesha") for song in library.artists[key].songs):
        if question := song_question(library, scene.bot.classifier, song, Options(), Random(song.id)):
            keys = [name_key(choice) for choice in question.choices]
            assert len(set(keys)) == 4 and set(keys) & set(song.artists) == {song.lead}


async def test_two_right_guesses_and_the_timeout_settle_once(scene):
    await scene.say("!whosang 1")
    match, host = running(scene), scene.bot.get_cog("Play").host
    picks = [
        scene.bot.referee.pick(match, 1, p.id, p.name, match.round.question.answer) for p in (scene.ana, scene.ben)
    ]

    async def time_out():
        scene.bot.referee.close(match)
        await host._advance(match)

    await asyncio.gather(*picks, time_out(), time_out())
    assert sum("Final scores" in text_of(message) for message in scene.channel.history()) == 1
    assert "**Ana** · 100\n🥇 **Ben** · 100" in text_of(await scene.say("!leaderboard"))


async def test_an_old_timer_does_not_end_a_new_round(scene):
    await scene.say("!whosang")
    await scene.env.advance_time(15)
    await scene.say("!stop")
    await scene.say("!whosang")
    await scene.env.advance_time(15)
    assert "Locked in" in await pick(scene, scene.ben)


async def test_starting_twice_runs_one_game_and_scores_do_not_carry_over(scene):
    await scene.say("!whosang 1")
    assert "running here already" in text_of(await scene.say("!trivia", by=scene.ben))
    await pick(scene, scene.ana)
    await run_out(scene)
    await scene.say("!whosang 1", by=scene.ben)
    await pick(scene, scene.ben)
    await run_out(scene)
    assert "Ben" in text_of(scene.last) and "Ana" not in text_of(scene.last)


async def test_a_lost_permission_frees_the_channel_and_keeps_the_guesses(scene):
    await scene.say("!whosang")
    await pick(scene, scene.ana)
    scene.env.inject_error("*", "/channels/*/messages*", status=403, code=50013, times=1)
    await run_out(scene)
    assert running(scene) is None
    assert "**Ana** · 100" in text_of(await scene.say("!leaderboard"))
    assert "Round 1" in text_of(await scene.say("!whosang"))


async def test_a_deleted_message_does_not_stall_the_game(scene):
    await scene.say("!whosang 2")
    await scene.bot.get_channel(scene.channel.id).get_partial_message(scene.last.id).delete()
    await run_out(scene)
    assert "Who got it" in text_of(scene.last)


async def test_a_restart_keeps_the_match_its_buttons_its_deadline_and_its_guesses(scene):
    await scene.say("!whosang 2")
    await pick(scene, scene.ben)
    await scene.env.advance_time(10)
    await scene.restart()
    assert "answered already" in await pick(scene, scene.ben)
    assert "Locked in" in await pick(scene, scene.cho)
    await scene.env.advance_time(10)
    assert "Who got it" not in text_of(scene.last)
    await scene.env.advance_time(5.1)
    assert "**Ben** +100" in text_of(scene.last) and "**Cho** +84" in text_of(scene.last)
    await scene.restart()
    await scene.env.advance_time(6)
    assert "Round 2 of 2" in text_of(round_message(scene))


async def test_slow_mode_does_not_block_typed_guesses(scene):
    scene.env.backend.get_channel(scene.channel.id).rate_limit_per_user = 3600
    await scene.say("!whosang typed")
    question, messages = running(scene).round.question, len(scene.channel.history())
    assert "4 attempts left" in await type_in_form(scene, scene.ana, question.choices[question.answer - 1])
    assert len(scene.channel.history(viewer=scene.ben)) == messages
    assert "Right!" in await type_in_form(scene, scene.ana, question.solution)


async def test_one_person_cannot_farm_the_leaderboard(scene, monkeypatch):
    monkeypatch.setattr("whosang.games.referee.SOLO_CAP", 150)
    for _ in range(3):
        await scene.say("!trivia 1")
        await pick(scene, scene.ana)
        await run_out(scene)
    assert "Bring a friend" in text_of(scene.last)
    assert "**Ana** · 150" in text_of(await scene.say("!leaderboard"))


async def test_a_daily_answer_spoils_nothing_for_others(scene):
    result, _ = await play_daily(scene, scene.ana, (True, False, True, True, True))
    await scene.ana.click(result, label="Share")
    [shared] = map(text_of, scene.channel.history(viewer=scene.ben))
    assert "🟩🟥🟩🟩🟩 4/5" in shared
    assert not any(question.solution in shared for question in await scene.bot.daily.puzzle(scene.bot.daily.today))


async def test_a_scoreboard_fetches_no_user(scene):
    await scene.say("!trivia 1")
    match = running(scene)
    for player in range(1, 200):
        await scene.bot.referee.pick(match, 1, player, f"Gone {player}", match.round.question.answer)
    await run_out(scene)
    before = len(scene.env.http_requests)
    board = await scene.say("!leaderboard")
    assert len(scene.env.http_requests) == before + 1
    assert "Gone 11" in text_of((await scene.ben.click(board, label="Next")).response)
