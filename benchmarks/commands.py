"""Every command's round trip through the real process on the loopback gateway, and every shell command's run."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Awaitable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, NamedTuple

from benchmarks.homes import scratch_home
from benchmarks.report import print_table
from tests.gateway.loopback import Channel, Loopback
from tests.gateway.payloads import OWNER, buttons_of, text_of
from tests.gateway.process import BotProcess, environment
from whosang.library import Library
from whosang.settings import Settings

REPEATS = 7
Message = dict[str, Any]


class Case(NamedTuple):
    """A command, and an input for each call. Only `decade` has too few inputs to keep its cache out of the figures."""

    title: str
    command: str
    option: str = ""
    inputs: tuple[str, ...] = ("",) * 2 * REPEATS
    button: str = ""  # how the label starts; "*" is the first button
    in_game: bool = False
    has_played: bool = False


def cases(library: Library, lyrics: list[str]) -> list[Case]:
    """Small and large inputs, drawn from the library."""
    rng = Random(0)
    acts = sorted((act for act in library.artists.values() if act.weeks), key=lambda act: (-len(act.songs), act.key))
    hits = sorted(library.charted, key=lambda song: -song.weeks)

    def some(values: list[str]) -> tuple[str, ...]:
        return tuple(rng.sample(values, 2 * REPEATS))

    def lines() -> tuple[str, ...]:
        return some([" ".join(text.split()[20:40]) for text in lyrics])

    def pages() -> tuple[str, ...]:
        return some([text[:1950] for text in lyrics if len(text) > 1950])

    def always(text: str) -> tuple[str, ...]:
        return (text,) * 2 * REPEATS

    return [
        Case("`genre`, 20 words", "genre", "lyrics", lines()),
        Case("`genre`, 1,950 characters", "genre", "lyrics", pages()),
        Case("`whosang`, 20 words", "whosang", "lyrics", lines()),
        Case("`whosang`, 1,950 characters", "whosang", "lyrics", pages()),
        Case("`whosang`, a game", "whosang", button="*"),
        Case("`whosang 80s country hard`", "whosang", "lyrics", always("80s country hard"), "Hint"),
        Case("`trivia`", "trivia", button="*"),
        Case("`daily`", "daily", button="*"),
        Case("`skip`", "skip", in_game=True),
        Case("`stop`", "stop", in_game=True),
        Case("`chart`", "chart", "date", some(library.weeks[100:]), "Next"),
        Case("`decade`", "decade", "decade", tuple(f"{year}s" for year in range(1960, 2030, 10)) * 2, "*"),
        Case("`song`, a short run", "song", "title", some([f"{s.title} by {s.credit}" for s in hits[-3000:]])),
        Case("`song`, a long run", "song", "title", some([f"{s.title} by {s.credit}" for s in hits[:50]])),
        Case("`artist`, one hit", "artist", "name", some([act.name for act in acts[-2000:]])),
        Case("`artist`, the most hits", "artist", "name", some([act.name for act in acts[: 2 * REPEATS]]), "Next"),
        Case("`leaderboard`", "leaderboard", button="This week", has_played=True),
        Case("`stats`", "stats", has_played=True),
        Case("`settings show`", "settings show"),
        Case("`mydata export`", "mydata export", has_played=True),
        Case("`mydata delete`", "mydata delete", button="*", has_played=True),
        Case("`help`", "help"),
    ]


async def timed(reply: Awaitable[Message], start: float, into: list[float]) -> Message:
    """Wait for a reply and note how long it took."""
    message = await reply
    into.append((time.perf_counter() - start) * 1000)
    assert not any(sign in text_of(message) for sign in ("went wrong", "Easy now", "I'm busy")), text_of(message)
    return message


async def run(discord: Loopback, case: Case, channels: Iterator[Channel], players: Iterator[int]) -> list[object]:
    """Each call comes from a new player in a new server. The first call is also shown alone: it may load things."""
    prefix: list[float] = []
    slash: list[float] = []
    button: list[float] = []
    for number, text in enumerate(case.inputs):
        channel, player = next(channels), OWNER if case.command.startswith("settings") else next(players)
        if player == OWNER and number >= 8:  # the cooldown allows one user no more
            break
        if case.in_game or case.has_played:
            question = await discord.slash(channel, player, "whosang")
        if case.has_played:
            await discord.click(channel, player, question, buttons_of(question)[0])
            await discord.slash(channel, player, "stop")
            while "Final scores" not in text_of(list(channel.messages.values())[-1]):
                await channel.next_message()
        start = time.perf_counter()
        if number % 2:
            await timed(discord.ask(channel, player, f"!{case.command} {text}"), start, prefix)
        else:
            options = {case.option: text} if case.option else {}
            reply = await timed(discord.slash(channel, player, case.command, **options), start, slash)
            if case.button:
                pressed = next(b for b in buttons_of(reply) if b["label"].startswith(case.button.strip("*")))
                start = time.perf_counter()
                await timed(discord.click(channel, player, reply, pressed), start, button)
    return [case.title, median(prefix), median(slash), median(button) if button else "", slash[0]]


async def chat(home: Path, command: tuple[str, ...], all_cases: list[Case]) -> list[list[object]]:
    """One row for each case."""
    async with Loopback(servers=2 * REPEATS * len(all_cases)) as discord:
        with BotProcess(discord, home, command) as bot:
            await bot.connected()
            await asyncio.sleep(1)  # for it to read the servers
            channels, players = iter(discord.channels), count(100)
            rows = [await run(discord, case, channels, players) for case in all_cases]
            assert await bot.stop() in (0, -15)  # the bare bot does not catch SIGTERM
    return rows


def shell(home: Path, lyrics: list[str]) -> list[list[object]]:
    """Whole runs, the interpreter's start included."""
    songs = "".join(json.dumps({"lyrics": text}) + "\n" for text in lyrics)
    rows: list[list[object]] = []
    for title, arguments, given, repeats in (
        ("`python -c pass`", "", "", 5),
        ("`whosang --help`", "--help", "", 5),
        ("`whosang classify`, 20 words", "classify", " ".join(lyrics[0].split()[:20]), 3),
        (f"`whosang classify --jsonl`, {len(lyrics):,} songs", "classify --jsonl", songs, 1),
        ("`whosang data status`", "data status", "", 1),
        ("`whosang backup`", "backup copy.sqlite", "", 1),
        ("`whosang demo`, one game and `genre`", "demo", "!whosang 1\n1\n:wait\n!genre my old truck and a beer\n", 1),
    ):
        command = [sys.executable, *(["-m", "whosang", *arguments.split()] if arguments else ["-c", "pass"])]
        times = []
        for _ in range(repeats):
            start = time.perf_counter()
            subprocess.run(
                command, input=given.encode(), env=environment(home), cwd=home, capture_output=True, check=True
            )
            times.append(time.perf_counter() - start)
        rows.append([title, median(times)])
    return rows


async def main() -> None:
    """Print the chat table, then the shell's."""
    with scratch_home() as home:
        library = Library.open(Settings().library_path)
        lyrics = [library.lyrics(song) for song in Random(0).sample([s for s in library.charted if s.has_lyrics], 500)]
        rows = await chat(home, ("benchmarks.peers.pong",), [Case("Bare bot's `ping`", "ping", button="*")])
        rows += await chat(home, ("whosang", "run"), cases(library, lyrics))
        print_table(["Command", "Prefix, ms", "Slash, ms", "Its button, ms", "First call, ms"], rows)
        print_table(["Shell command", "Seconds"], shell(home, lyrics))


if __name__ == "__main__":
    asyncio.run(main())
