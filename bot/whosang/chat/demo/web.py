"""The demo in a browser, served on this machine only."""

import asyncio
import sys
import webbrowser

import simcord

from whosang.chat.demo.server import PLAYERS, open_server
from whosang.errors import WhoSangError
from whosang.settings import Settings


async def serve(settings: Settings, port: int) -> None:
    """Serve the channel until the page ends the session or the process is interrupted."""
    async with open_server(settings) as server:
        await server.player(PLAYERS[0]).send(server.channel, "!help")
        viewers = list(server.players.values())
        try:
            async with (
                server.env.preview(server.channel, viewers=viewers, layout="channel", port=port) as page,
                server.ticking(page.refresh),
            ):
                print(f"WhoSang is playing at {page.url}\nType !whosang or / there. Ctrl-C stops it.", flush=True)
                if sys.stdout.isatty():
                    await asyncio.to_thread(webbrowser.open, page.url)
                await page.wait_closed()
        except simcord.SetupError as error:
            raise WhoSangError(f"Cannot serve the demo: {error}.") from error
