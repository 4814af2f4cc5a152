"""Every command, given text that nobody meant it to have."""

import re
from random import Random

import discord
import pytest
from discord import app_commands
from hypothesis import given
from hypothesis import strategies as st

from tests.chat.playing import pick, run_out, running, type_in_form
from tests.chat.scene import buttons_of, text_of
from whosang.chat.render import safe

PIECES = [
    *(
        "",
        " ",
        "\n",
        "@everyone",
        "@here",
        "<@1>",
        "<@&2>",
        "<#3>",
        "**",
        "`",
        "```",
        "||",
        "[x](https://a.example)",
        "\\",
    ),
    *(
        '"',
        "“",
        "'; DROP TABLE guesses; --",
        "NEAR(a b) OR *",
        "%",
        "$\\frac{$",
        "\u200b",
        "\u202e",
        "שלום",
        "🎸👩‍👩‍👧",
        "ß",
    ),
    *("80s", "99999999999999999999999", "²", "-1", "love", "1985", "all", ":", "{0}", "\u0000"),
]


def odd_texts(seed, count, limit):
    rng = Random(seed)
    yield from ("", "x" * limit, "la " * (limit // 3), "*" * limit)
    for _ in range(count):
        yield (rng.choice(["", " "]).join(rng.choices(PIECES, k=rng.choice([1, 1, 2, 5, 900]))))[:limit]


def assert_well_behaved(scene):
    """Simcord itself refuses what is past Discord's limits; that would show as a refused request."""
    for message in scene.channel.history():
        if message.author.bot:
            shown = text_of(message)
            assert "Discord didn't take" not in shown and "went wrong" not in shown
            assert not (message.mention_everyone or message.raw_mentions or message.raw_role_mentions)
            assert len(message.content) <= 2000 and all(len(embed) <= 6000 for embed in message.embeds)
            assert all(len(item.get("label", "")) <= 80 for item in buttons_of(message))
    assert scene.bot.allowed_mentions.to_dict() == {"parse": []}


async def test_typed_commands(sung):
    sung.env.settle_timeout = 10
    for command in sorted(command.qualified_name for command in sung.bot.walk_commands()):
        for text in odd_texts(command, 8, 1950):
            reply = await sung.say(f"{sung.bot.user.mention} {command} {text}")
            assert reply.author.bot, (command, text)
            if running(sung):
                await sung.say(f"{sung.bot.user.mention} stop")
    assert_well_behaved(sung)


async def test_slash_commands(sung):
    sung.env.settle_timeout = 10
    for command in sung.bot.tree.walk_commands():
        for option in command.parameters if isinstance(command, app_commands.Command) else ():
            if option.type is discord.AppCommandOptionType.string and not option.choices:
                for text in filter(None, odd_texts(command.name, 8, option.max_value or 6000)):
                    if option.autocomplete:
                        assert (
                            len(await sung.ana.autocomplete(sung.channel, command.qualified_name, option.name, text))
                            <= 25
                        )
                    result = await sung.ana.slash(sung.channel, command.qualified_name, **{option.name: text})
                    assert result.acknowledged, (command.name, text)
                    if running(sung):
                        await sung.ana.slash(sung.channel, "stop")
    assert_well_behaved(sung)


@pytest.mark.parametrize("ask", ["artist", "title", "genre", "decade"])
async def test_typed_answers(scene, ask):
    await scene.say(f"!whosang typed {ask}")
    for number, text in enumerate(filter(str.strip, odd_texts(ask, 25, 100))):
        player = scene.guild.add_member(scene.env.create_user(f"player{number}"))
        if not running(scene).round.settled:
            await type_in_form(scene, player, text)
        await scene.say(text, by=player)
    assert_well_behaved(scene)


async def test_a_players_name_stays_text(scene):
    player = scene.guild.add_member(scene.env.create_user("odd", global_name="@everyone **[x](https://a.bc) <@1>"[:32]))
    await scene.say("!trivia 1", by=player)
    await pick(scene, player)
    await run_out(scene)
    assert "@\u200beveryone \\*\\*\\[x\\](https:\u200b//a.bc)" in text_of(await scene.say("!leaderboard"))
    assert_well_behaved(scene)


@given(st.lists(st.sampled_from(PIECES)).map("".join), st.integers(2, 60))
def test_safe_text_fits_and_has_no_live_markup(text, limit):
    shown = safe(text, limit)
    assert len(shown) <= limit and "@everyone" not in shown and "://" not in shown
    assert not set("*`|[<") & set(re.sub(r"\\.", "", shown))
