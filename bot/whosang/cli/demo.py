"""`whosang demo`."""

import io
import sys
from contextlib import suppress
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def demo(
    web: Annotated[bool, typer.Option("--web", help="Play in a browser.")] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --web; 0 picks a free one.")] = 0,
) -> None:
    """Play with the real bot in a simulated server: no token, no network. Reads the keyboard or a pipe."""
    import asyncio
    import logging

    from whosang.chat.demo import terminal
    from whosang.chat.demo.web import serve
    from whosang.settings import Settings

    logging.basicConfig(level=logging.ERROR)
    for stream, encoding in (sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="replace")
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(Settings(), port) if web else terminal.play(Settings()))
