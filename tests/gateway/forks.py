"""Forks `whosang run` at one line of standard input, kills it at the next, and prints its exit status.

The imports and the song library are loaded once, before the first fork. All that touches the players' data is not.
"""

import asyncio
import os
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from whosang.chat.client import WhoSang
from whosang.chat.launch import token_of
from whosang.cli import main
from whosang.library import Library
from whosang.settings import Settings


async def warm(library):
    with TemporaryDirectory() as home:
        async with WhoSang(Settings(home=Path(home)), library=library) as bot:
            await bot.login(token_of(bot.settings))


if __name__ == "__main__":
    library = Library.built_in()
    asyncio.run(warm(library))
    Library.open = lambda path: library
    for _ in sys.stdin:
        if not (child := os.fork()):
            sys.argv = ["whosang", "run"]
            main()
        sys.stdin.readline()
        os.kill(child, signal.SIGKILL)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
