"""`whosang data`: download the library, keep it current, and add to it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whosang.errors import WhoSangError
from whosang.text.counts import counted

if TYPE_CHECKING:
    import sqlite3

app = typer.Typer()
data = typer.Typer(help="Download the song library, keep it current, and add to it.", no_args_is_help=True)
app.add_typer(data, name="data")

Act = Annotated[str, typer.Argument(help="The act's name.")]
Title = Annotated[str, typer.Argument(help="One song's title. Without it, every song that credits the act.")]
_LONGEST_PACK_NAME = 32


@data.command()
def fetch() -> None:
    """Download the charts and lyrics, and build the library. Run it again to resume."""
    from whosang.ingest.install import fetch_library
    from whosang.settings import Settings

    fetch_library(Settings())
    status()


@data.command()
def rebuild() -> None:
    """Build the library again, with no download: after an upgrade, or if it is damaged."""
    from whosang.ingest.install import rebuild_library
    from whosang.settings import Settings

    rebuild_library(Settings())
    status()


@data.command()
def status() -> None:
    """Show what the library covers, what was dropped and why, and what you have added."""
    from whosang.ingest.additions import open_additions
    from whosang.ingest.status import describe
    from whosang.library import Library
    from whosang.settings import Settings

    settings = Settings()
    with open_additions(settings) as additions:
        print(*describe(Library.open(settings.library_path), additions), sep="\n")


@data.command()
def update() -> None:
    """Add the weekly charts that have been published since."""
    from whosang.ingest.weeks import update_library
    from whosang.settings import Settings

    weeks = update_library(Settings())
    print(f"Added {counted(len(weeks), 'week')}, up to {weeks[-1]}." if weeks else "The charts are up to date.")


@data.command()
def fill(
    limit: Annotated[int | None, typer.Option(min=1, help="Ask for at most this many songs.")] = None,
    retry_misses: Annotated[bool, typer.Option("--retry-misses", help="Ask again for what LRCLIB lacked.")] = False,
) -> None:
    """Get missing lyrics from LRCLIB, biggest hits first. Ctrl-C keeps what has come; run it again to go on."""
    from collections import Counter

    from rich.console import Console
    from rich.progress import track

    from whosang.ingest.fill import Outcome, fill_songs, wanted_songs
    from whosang.ingest.install import refresh_library
    from whosang.ingest.lrclib import Lrclib
    from whosang.library import Library
    from whosang.settings import Settings

    settings = Settings()
    library, lrclib = Library.open(settings.library_path), Lrclib(settings.lrclib_url)
    songs = wanted_songs(library, settings, retry_misses=retry_misses)[:limit]
    outcomes = Counter(dict.fromkeys(Outcome, 0))
    try:
        asked = fill_songs(songs, library, settings, lrclib)
        outcomes.update(track(asked, "Asking LRCLIB", total=len(songs), console=Console(stderr=True)))
    finally:
        print(", ".join(f"{count:,} {outcome}" for outcome, count in outcomes.items()) + ".", flush=True)
        refresh_library(settings)
    if outcomes[Outcome.FAILED]:
        raise WhoSangError("LRCLIB did not answer for some songs. Run this again to ask for them.")


@data.command("import")
def import_(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV, JSON Lines or xlsx file.")],
    name: Annotated[str, typer.Option("--name", "--pack", help="The pack's name; by default the file's.")] = "",
    replace: Annotated[bool, typer.Option("--replace", help="Remove the pack's songs that the file lacks.")] = False,
) -> None:
    """Import songs (artist, title, lyrics; optionally year, genre) as a pack, or weeks (date, rank, song, artist)."""
    from itertools import chain

    from whosang.ingest.chart_file import import_chart
    from whosang.ingest.install import downloaded_weeks
    from whosang.ingest.packs import import_pack
    from whosang.ingest.tables import is_chart, read_table
    from whosang.settings import Settings

    rows = read_table(file)
    head = []
    for row in rows:
        head.append(row)
        if row.cells:
            break
    with _changing() as additions:
        if head and is_chart(head[-1].cells):
            report = import_chart(additions, chain(head, rows), downloaded_weeks(Settings()))
            done = f"Read {counted(report.read, 'week')}; added the {report.changed:,} that the library lacked."
        else:
            pack = _pack_name(name, file)
            report = import_pack(additions, pack, chain(head, rows), replace=replace)
            done = f"Read {counted(report.read, 'song')} into the pack {pack}; {counted(report.changed, 'change')}."
            done += f" Play it with `!whosang {pack}`."
        _print_problems("Skipped", report.skipped)
        _print_problems("Kept", report.notes)
        if not report.read:
            raise WhoSangError(f"{file} has no row that can be imported.")
    print(done + (f" Skipped {counted(len(report.skipped), 'row')}." if report.skipped else ""))


@data.command()
def remove(pack: Annotated[str, typer.Argument(help="The pack's name.")]) -> None:
    """Remove a pack. Players keep the points that they won on it."""
    from whosang.ingest.packs import remove_pack

    with _changing() as additions:
        songs = remove_pack(additions, _slug(pack))
    print(f"Removed the pack {_slug(pack)} and its {counted(songs, 'song')}.")


@data.command()
def block(artist: Act, title: Title = "") -> None:
    """Keep an act, or one of its songs, out of the games."""
    from whosang.ingest import blocks
    from whosang.library import Library
    from whosang.settings import Settings

    with _changing() as additions:
        what = blocks.block(additions, Library.open(Settings().library_path), artist, title)
    print(f"Blocked {what}.")


@data.command()
def unblock(artist: Act, title: Title = "") -> None:
    """Lift a block."""
    from whosang.ingest import blocks

    with _changing() as additions:
        what = blocks.unblock(additions, artist, title)
    print(f"Unblocked {what}.")


@data.command()
def facts(folder: Annotated[Path, typer.Argument(help="Where to write; data/facts for a release.")]) -> None:
    """For maintainers: compute the built-in library's files from the pinned sources alone."""
    from whosang.ingest.build import write_facts
    from whosang.settings import Settings

    write_facts(Settings(), folder)
    print(f"Wrote the facts to {folder}.")


@contextmanager
def _changing() -> Iterator["sqlite3.Connection"]:
    """One change to the operator's additions, which the library then takes in."""
    from whosang.ingest.additions import changing, open_additions
    from whosang.ingest.install import refresh_library
    from whosang.settings import Settings

    settings = Settings()
    with open_additions(settings) as additions, changing(additions):
        yield additions
    refresh_library(settings)


def _slug(name: str) -> str:
    from whosang.text.words import words

    return "-".join(words(name))[:_LONGEST_PACK_NAME].rstrip("-")


def _pack_name(name: str, file: Path) -> str:
    """A name that `!whosang` reads as this pack and not as an option: christmas.csv gives christmas-pack."""
    from contextlib import suppress

    from whosang.games.options import parse_options

    slug = _slug(name or file.stem)
    for pack in (slug, _slug(f"{slug} pack")) if slug else ():
        with suppress(WhoSangError):
            if (options := parse_options(pack, packs=[pack])) and options.pack == pack:
                return pack
    raise WhoSangError("Give the pack a name of letters and digits with --name.")


def _print_problems(verb: str, problems: list[tuple[str, str]]) -> None:
    """One line for each reason, with its places."""
    places: dict[str, list[str]] = {}
    for place, reason in problems:
        places.setdefault(reason, []).append(place)
    for reason, own in places.items():
        print(f"{verb} {', '.join(own)}: {reason}.")
