"""`whosang backup` and `whosang restore`."""

from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The new file to write.")]) -> None:
    """Copy the players' data to FILE. Safe while the bot runs."""
    from whosang.settings import Settings
    from whosang.store.backup import back_up

    print(f"Saved {back_up(Settings().guesses_path, file):,} guesses to {file}.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="A file that `whosang backup` wrote.")]) -> None:
    """Put a backup in place of the players' data, which is kept beside it. Stop the bot first."""
    from whosang.settings import Settings
    from whosang.store import backup

    guesses, replaced = backup.restore(file, Settings().guesses_path)
    print(f"Restored {guesses:,} guesses." + (f" The replaced database is now {replaced}." if replaced else ""))
