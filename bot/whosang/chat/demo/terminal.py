"""The demo in a terminal, typed by hand or read from a pipe."""

import asyncio
import sys
from typing import TextIO

from rich.console import Console

from whosang.chat.demo import slash
from whosang.chat.demo.screen import Screen
from whosang.chat.demo.server import open_server
from whosang.chat.demo.session import CONTROLS, Session
from whosang.settings import Settings

BANNER = """\
[bold magenta]WhoSang[/] in a simulated Discord server. Nothing is sent or kept.

  [cyan]!whosang[/]       guess the artist; type a button's number to press it
  [cyan]!trivia 80s[/]    questions from the Hot 100
  [cyan]!genre[/] my old truck and a cold beer on a dirt road home
  [cyan]!leaderboard[/]   the standings, or [cyan]!help[/] for every command

[dim]:as bob switches player, :wait skips ahead, :help lists more, :quit leaves.[/]"""


async def play(settings: Settings) -> None:
    """Play until `:quit` or the end of input."""
    console = Console(highlight=False)
    by_hand = sys.stdin.isatty() and console.is_terminal
    if by_hand:
        console.print(BANNER)
    async with open_server(settings) as server:
        session = Session(Screen(server, console))
        if by_hand and not settings.library_path.exists():
            session.screen.note("Clues are a song's telling words for now. `whosang data fetch` brings the lyrics.")

        async def show() -> None:
            session.screen.refresh()

        await show()
        async with server.ticking(show):
            await (_read_keyboard(session) if by_hand else _read_pipe(session, sys.stdin))


async def enter_scripted(session: Session, line: str) -> None:
    """Echo a line as if it had been typed, and act on it."""
    session.screen.note(f"\n{session.prompt}{line}", "bold")
    await session.enter(line)


async def _read_pipe(session: Session, pipe: TextIO) -> None:
    while not session.finished and (line := await asyncio.to_thread(pipe.readline)):
        await enter_scripted(session, line.strip())


async def _read_keyboard(session: Session) -> None:
    from prompt_toolkit import PromptSession
    from prompt_toolkit.completion import WordCompleter
    from prompt_toolkit.patch_stdout import patch_stdout

    words = [prefix + command.name for command in slash.registered(session.server) for prefix in "!/"]
    completer = WordCompleter([*words, *(f":{name}" for name in CONTROLS)], sentence=True)
    keyboard = PromptSession[str](completer=completer, complete_while_typing=False, reserve_space_for_menu=0)
    with patch_stdout(raw=True):  # a timer's message prints above the line being typed
        while not session.finished:
            try:
                line = await keyboard.prompt_async([("bold", f"\n{session.prompt}")])
            except (EOFError, KeyboardInterrupt):
                return
            await session.enter(line)
