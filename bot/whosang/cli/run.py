"""`whosang run`."""

import sys
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from whosang.settings import Settings

app = typer.Typer()


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, from the environment or .env."""
    import asyncio

    from whosang.chat.launch import serve, token_of
    from whosang.chat.logs import start_logging
    from whosang.settings import Settings

    settings = Settings()
    token_of(settings)
    if sys.stdin and sys.stdin.isatty() and not settings.library_path.exists() and not settings.guesses_path.exists():
        _offer_download(settings)
    start_logging()
    asyncio.run(serve(settings))


def _offer_download(settings: "Settings") -> None:
    import subprocess

    from whosang.ingest.install import download_megabytes

    print(
        "WhoSang plays better with the lyrics and every weekly chart. Without them, a clue is a song's telling words."
    )
    wanted = typer.confirm(f"Download them now ({download_megabytes()} MB, into {settings.home})?", default=True)
    # In its own process, so that the bot does not keep the memory that building takes.
    if not wanted or subprocess.run([sys.executable, "-m", "whosang", "data", "fetch"]).returncode:
        print("Starting with the built-in library. `whosang data fetch` brings the rest at any time.", flush=True)
