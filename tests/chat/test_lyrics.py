"""`genre` and `whosang <lyrics>`."""

import logging

import pytest

from tests.chat.playing import run_out, running
from tests.chat.scene import open_scene, text_of

COUNTRY = """Daddy's old pickup is parked by the creek bed tonight
Cold beer on the tailgate and a porch with a light
This little dirt road town taught me all that I know
Boots by the screen door where the cotton fields grow"""


async def fresh_song(scene):
    puzzle = {question.song_id for question in await scene.bot.daily.in_play()}
    return next(song for song in scene.bot.library.charted if song.id not in puzzle)


async def test_the_reply_has_bars_words_a_decade_and_a_style(scene):
    reply = text_of(await scene.say(f"!genre {COUNTRY}"))
    assert "Sounds like Country" in reply and reply.count("%`") == 3
    assert all(part in reply for part in ("Because of", "Likely decade", "In the style of"))


async def test_every_way_of_giving_lyrics_gets_the_same_reply(scene):
    expected = text_of(await scene.say(f"!genre {COUNTRY}"))
    quoted = await scene.ben.send(scene.channel, COUNTRY)
    file = ("message.txt", ("\ufeff" + COUNTRY.replace("\n", "\r\n").replace("'", "’")).encode())
    slash_form = await scene.ana.slash(scene.channel, "genre")
    button_form = await scene.ana.click(await scene.say("!genre"), label="Paste lyrics")
    replies = [
        await scene.say("!genre", reply_to=quoted),
        await scene.say("!GENRE", attachments=[file]),
        (await scene.ana.slash(scene.channel, "genre", lyrics=COUNTRY)).response,
        (await scene.ana.slash(scene.channel, "genre", file=file)).response,
        (await scene.ana.submit_modal(slash_form, {"text": COUNTRY})).response,
        (await scene.ana.submit_modal(button_form, {"text": COUNTRY})).response,
        (await scene.ana.context_menu(scene.channel, "What genre is this?", quoted)).response,
    ]
    assert [text_of(reply) for reply in replies] == [expected] * len(replies)


@pytest.mark.parametrize(
    ("file", "reply"),
    [
        (("song.txt", b"la " * 40_000), "too big"),
        (("song.txt", b"la " * 30_000), "longer than any song"),
        (("song.txt", "Olé “tractor”".encode("utf-16")), "UTF-8"),
        (("song.mp3", b"ID3"), "plain text file"),
    ],
)
async def test_files_that_cannot_be_read_say_why(scene, file, reply):
    assert reply in text_of(await scene.say("!genre", attachments=[file]))


async def test_too_little_gets_a_plain_cant_tell(scene):
    assert "I can't tell" in text_of(await scene.say("!genre hi"))


async def test_lyrics_are_never_stored_or_logged(scene, settings, caplog):
    caplog.set_level(logging.INFO)
    await scene.say(f"!genre {COUNTRY}")
    await scene.say(f"!whosang {COUNTRY}")
    assert "tailgate and a porch" not in caplog.text
    assert not any(b"tailgate and a porch" in file.read_bytes() for file in settings.home.iterdir())


async def test_without_lyrics_whosang_guesses_from_style_and_says_what_is_missing(scene):
    reply = text_of(await scene.say(f"!whosang {COUNTRY}"))
    assert reply.count("%`") == 5 and "guess from style" in reply and "data fetch" in reply


async def test_a_misremembered_line_finds_the_hit(sung):
    song = await fresh_song(sung)
    said = " ".join(sung.bot.library.lyrics(song).splitlines()[:3]).lower().split()
    said[4] = "banana"
    assert song.title in text_of(await sung.say(f"!whosang {' '.join(said)}"))
    assert song.title in text_of(await sung.say(f"!genre {' '.join(said)}"))
    unknown = text_of(await sung.say(f"!whosang {COUNTRY}"))
    assert "guess from style" in unknown and "data fetch" not in unknown


@pytest.mark.parametrize("which", ["scene", "sung"])
async def test_the_bot_does_not_answer_its_own_quiz(which, settings, built_in, songbook):
    async with open_scene(settings, built_in if which == "scene" else songbook) as scene:
        await scene.say("!whosang 1")
        clue = running(scene).round.question.clue
        daily = (await scene.bot.daily.puzzle(scene.bot.daily.today))[2].clue
        cheat = scene.env.create_user("Cheat")
        disguises = [
            clue,
            clue.upper(),
            " ".join(reversed(clue.split())),
            clue[: len(clue) // 2],
            f"{COUNTRY}\n{clue}",
            daily,
        ]
        for command in ("genre", "whosang"):
            for text in disguises:
                await cheat.send_dm(f"!{command} {text}")
                assert "Nice try" in text_of(cheat.dm_channel.last_message), text
        assert "Nice try" not in text_of(await scene.say(f"!genre {COUNTRY}"))
        await run_out(scene)
        assert "Nice try" not in text_of(await scene.say(f"!genre {clue}"))
