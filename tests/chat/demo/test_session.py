"""Playing the real bot through the demo's lines."""

import asyncio
import io
import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from rich.console import Console

from whosang.chat.demo.screen import Screen
from whosang.chat.demo.server import open_server
from whosang.chat.demo.session import Session

LYRICS = "my old truck and a cold beer on a dirt road home"


@asynccontextmanager
async def demo(settings, built_in):
    """Yields a function that enters lines and returns what they printed."""
    async with open_server(settings, built_in) as server:
        console = Console(file=io.StringIO(), width=200)
        session = Session(Screen(server, console))

        async def enter(*lines):
            console.file = io.StringIO()
            for line in lines:
                await session.enter(line)
            return console.file.getvalue()

        enter.server = server
        yield enter


async def test_a_game_with_two_players_from_question_to_podium(settings, built_in):
    async with demo(settings, built_in) as enter:
        question = await enter("!whosang 2")
        assert "Round 1 of 2" in question and "in 25 seconds" in question
        second = re.search(r"\[2\] (.+?)(   |\n)", question)[1]
        assert "only alice can see this" in await enter("1")
        assert f"Locked in: {second}" in await enter(":as Bob", f":press {second.upper()}")
        assert "(edited)" in await enter(":wait")
        rest = await enter(":wait 1m")
        assert rest.index("Ends in 25 seconds") < rest.index("(edited)") < rest.index("Final scores")
        assert "alice" in rest and "bob" in rest
    assert not settings.guesses_path.exists()


async def test_timers_run_by_themselves_on_todays_date(settings, built_in):
    async with demo(settings, built_in) as enter:
        assert abs(enter.server.env.now() - datetime.now(UTC)) < timedelta(minutes=1)
        await enter("!trivia 1", ":wait 24.5")
        changed = asyncio.Event()

        async def hear():
            changed.set()

        async with enter.server.ticking(hear):
            await asyncio.wait_for(changed.wait(), 20)
        assert "Nobody answered" in await enter("")


async def test_slash_options_by_name_or_by_place(settings, built_in):
    async with demo(settings, built_in) as enter:
        assert "Round 1 of 3 · 1980s · hard" in await enter("/whosang decade:1980s rounds: 3 difficulty:HARD", "/stop")
        assert "Round 1 of 2 · 1990s" in await enter("/trivia 90s rounds:2", "/stop")
        assert "Queen" in await enter("/song bohemian rhapsody")
        assert "Bohemian Rhapsody" in await enter(":suggest /song bohem")
        assert "bob" in await enter("/stats @bob")
        assert "/mydata export" in await enter("/")
        assert "Round" in await enter("@WhoSang trivia")


async def test_every_way_of_giving_lyrics(settings, built_in, tmp_path):
    (tmp_path / "my song.txt").write_text(LYRICS)
    async with demo(settings, built_in) as enter:
        for lines in (
            [f"!genre {LYRICS}".replace(" and", "\\nand")],
            ["/genre", LYRICS],
            [':attach "my song.txt" !genre'],
            ["/genre file:my song.txt"],
            [LYRICS, ":reply !genre"],
            [LYRICS, ":menu genre"],
            ["!genre " + f"{LYRICS}\\n" * 50],
        ):
            assert "Sounds like Country" in await enter(*lines), lines[-1][:40]


async def test_only_the_first_player_manages_the_server_and_private_buttons_stay_private(settings, built_in):
    async with demo(settings, built_in) as enter:
        assert "Manage Server" in await enter(":as bob", "!settings time 10")
        assert "in 10 seconds" in await enter(":as alice", "!settings time 10", "!whosang", "!stop")
        assert "song 1 of 5" in await enter("/daily", ":press daily")
        assert "song 2 of 5" not in await enter(":as carol", "2")


async def test_pictures_can_be_opened_afterwards(settings, built_in, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    async with demo(settings, built_in) as enter:
        picture = re.search(r"📎 (.+)", await enter("!artist madonna"))[1]
    assert await asyncio.to_thread(lambda: Path(picture).read_bytes()[1:4]) == b"PNG"


async def test_a_slip_gets_a_hint_and_the_demo_goes_on(settings, built_in):
    async with demo(settings, built_in) as enter:
        for line, hint in {
            ":frob": ":help",
            ":press nothing": "no button",
            ":wait soon": ":wait 30s",
            ":wait 9999d": "400 days",
            ":as two words": "one-word",
            ":attach missing.txt": "Cannot attach",
            ":reply hello": "No player has said",
            ":menu": "What genre is this?",
            ":suggest /song": "title:",
            "/nope": "Type /",
            "/whosang rounds:many": "takes a number",
            "/whosang rounds:99": "50",
            "/whosang mode:loud": "buttons, typed, versus",
            "/stop now": "fits no option",
            "/song": "requires option 'title'",
            "!nope": "/help",
        }.items():
            assert hint in await enter(line), line
        assert "Sounds like" not in await enter("/genre", ":cancel", LYRICS)
        assert ":quit" in await enter(":help")
