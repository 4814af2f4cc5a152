"""Play a scene in the demo and save the channel as a PNG.

    python -m tests.screenshot out.png '!whosang 80s' 2 ':as bob' 1 ':wait'

Needs the `screenshots` dependency group, and Chromium on PATH.
"""

import argparse
import asyncio
import shutil
from functools import partialmethod

from playwright.async_api import BrowserType
from rich.console import Console

from whosang.chat.demo.screen import Screen
from whosang.chat.demo.server import open_server
from whosang.chat.demo.session import Session
from whosang.chat.demo.terminal import enter_scripted
from whosang.settings import Settings


async def shoot(path, lines, size, last_only):
    async with open_server(Settings()) as server:
        session = Session(Screen(server, Console(highlight=False)))
        for line in lines:
            await enter_scripted(session, line)
        layout, mode = ("message", "surface") if last_only else ("channel", "viewport")
        async with server.env.preview(server.channel, viewers=[session.player], layout=layout) as page:
            await page.screenshot(path, mode=mode, viewport=size, allow_incomplete=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("path")
    parser.add_argument("lines", nargs="+", help="what `whosang demo` would read")
    parser.add_argument("--size", type=int, nargs=2, default=(760, 900), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--last", action="store_true", help="only the last message, cropped")
    args = parser.parse_args()
    BrowserType.launch = partialmethod(
        BrowserType.launch, executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
    )
    asyncio.run(shoot(args.path, args.lines, tuple(args.size), args.last))
