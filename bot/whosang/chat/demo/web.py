"""The demo in a browser, served on this machine only."""

import asyncio
import sys
import webbrowser

from whosang.chat.demo.server import open_server
from whosang.settings import Settings


async def serve(settings: Settings, port: int) -> None:
    """Serve the channel until the page ends the session or the process is interrupted."""
    async with open_server(settings) as server:
        await server.players["alice"].send(server.channel, "!help")
        viewers = list(server.players.values())
        async with (
            server.env.preview(server.channel, viewers=viewers, layout="channel", port=port) as page,
            server.ticking(page.refresh),
        ):
            print(f"WhoSang is playing at {page.url}\nType !whosang or / there. Ctrl-C stops it.", flush=True)
            if sys.stdout.isatty():
                await asyncio.to_thread(webbrowser.open, page.url)
            await page.wait_closed()
