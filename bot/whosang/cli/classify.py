"""`whosang classify`."""

import json
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO

import typer

from whosang.errors import WhoSangError

if TYPE_CHECKING:
    from whosang.classify import Reading
    from whosang.library import Song

app = typer.Typer()
_LONGEST_LINE = 1 << 20  # bytes; room for the longest text with every character escaped
_BAR = 20


@app.command()
def classify(
    text: Annotated[list[str] | None, typer.Argument(help="The lyrics.", show_default="standard input")] = None,
    file: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Read this UTF-8 file.")] = None,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help='Read one {"lyrics": "..."} a line, and write one JSON object a line.')
    ] = False,
) -> None:
    """Give the genre, decade and closest artists of some lyrics, and the hit itself if the library has it."""
    if text and file:
        raise WhoSangError("Give the lyrics or --file, not both.")
    if not (text or file or jsonl) and sys.stdin.isatty():
        raise WhoSangError('Give some lyrics: whosang classify "a few lines", or --file, or through a pipe.')
    from whosang.classify import Classifier
    from whosang.library import Library
    from whosang.library.search import find_song
    from whosang.settings import Settings

    settings = Settings()
    classifier = Classifier.load(settings)
    library = Library.open(settings.library_path) if settings.library_path.exists() else None

    has_lyrics = bool(library and library.has_lyrics)

    def judge(lyrics: str) -> "tuple[Reading, Song | None]":
        return classifier.read(lyrics), find_song(library, lyrics) if library else None

    if text:
        verdict = judge(" ".join(text))
        typer.echo(json.dumps(_as_json(*verdict)) if jsonl else _as_text(*verdict, looked_up=has_lyrics))
        return
    with file.open("rb") if file else nullcontext(sys.stdin.buffer) as stream:
        if not jsonl:
            typer.echo(_as_text(*judge(_decoded(stream.read(_LONGEST_LINE + 1))), looked_up=has_lyrics))
            return
        for line in _lines(stream):
            try:
                typer.echo(json.dumps(_as_json(*judge(_lyrics_in(line)))))
            except WhoSangError as error:
                typer.echo(json.dumps({"error": str(error)}))


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line; of one that is too long, only enough to tell."""
    while line := stream.readline(_LONGEST_LINE + 1):
        yield line
        while line and not line.endswith(b"\n"):
            line = stream.readline(_LONGEST_LINE)


def _decoded(data: bytes) -> str:
    from whosang.classify.classifier import TOO_LONG

    if len(data) > _LONGEST_LINE:
        raise WhoSangError(TOO_LONG)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise WhoSangError("That is not UTF-8 text. Save it as UTF-8 and try again.") from error


def _lyrics_in(line: bytes) -> str:
    try:
        row = json.loads(_decoded(line))
    except (ValueError, RecursionError) as error:
        raise WhoSangError(f"The line is not JSON: {error}") from error
    if not isinstance(row, dict) or not isinstance(lyrics := row.get("lyrics"), str):
        raise WhoSangError('The line must be an object with a string under "lyrics".')
    return lyrics


def _as_json(reading: "Reading", song: "Song | None") -> dict[str, object]:
    maps = {"families": reading.families, "genres": reading.genres, "decades": reading.decades}
    return {key: {name: round(p, 6) for name, p in shares.items()} for key, shares in maps.items()} | {
        "artists": [{"name": act.name, "p": round(act.p, 6)} for act in reading.artists],
        "match": {"title": song.title, "artist": song.credit} if song else None,
        "abstained": reading.abstained,
    }


def _as_text(reading: "Reading", song: "Song | None", *, looked_up: bool) -> str:
    from whosang.text.explicit import mask
    from whosang.text.genres import genre_label

    def top(shares: dict[str, float]) -> str:
        return ", ".join(f"{genre_label(name)} {p:.0%}" for name, p in islice(shares.items(), 3))

    lines = [f'This is "{song.title}" by {song.credit}.'] if song else []
    if reading.abstained:
        return "\n".join([*lines, f"Can't tell{' its style' if song else ''}. {reading.abstained}"])
    for name, p in islice(reading.families.items(), 3):
        lines.append(f"{genre_label(name):<15}{'#' * round(p * _BAR):.<{_BAR}} {p:4.0%}")
    lines += [f"{'Because of':<15}{mask(', '.join(reading.words), allow_profanity=True)}"] if reading.words else []
    lines += [f"{'Genres':<15}{top(reading.genres)}", f"{'Decades':<15}{top(reading.decades)}"]
    lines.append(f"{'Sounds like':<15}{', '.join(f'{act.name} {act.p:.0%}' for act in reading.artists)}")
    if not looked_up:
        lines.append("That is a guess from style. To look up the song itself, run `whosang data fetch`.")
    return "\n".join(lines)
