"""`whosang study`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from whosang.errors import WhoSangError

if TYPE_CHECKING:
    from whosang.lab.corpus import Lyric
    from whosang.lab.studies.findings import Findings
    from whosang.library import Library

app = typer.Typer()
study = typer.Typer(help="Repeat the blog post's and the paper's experiments on our corpus.", no_args_is_help=True)
app.add_typer(study, name="study")

Out = Annotated[
    Path | None, typer.Option(file_okay=False, help="The folder to write to.", show_default="WHOSANG_HOME/studies/NAME")
]
Seed = Annotated[int, typer.Option(min=0, max=2**31, help="The same seed gives the same results.")]
Quick = Annotated[bool, typer.Option("--quick", help="A small run that takes seconds and proves nothing.")]
_ROWS_SHOWN = 20


@study.command()
def blog(out: Out = None, seed: Seed = 0, quick: Quick = False) -> None:
    """The blog's naive Bayes, textbook Bayes and nearest neighbours; who sings of trucks and beer, and who swears."""
    from whosang.lab.studies.blog import study_blog

    with output_folder(out, "blog", quick) as folder:
        report(study_blog(load_songs(), seed=seed, quick=quick), folder)


@study.command()
def features(out: Out = None, seed: Seed = 0, quick: Quick = False) -> None:
    """The paper's five feature sets and our method, on the songs of five random artists."""
    from whosang.lab.studies.features import study_features

    with output_folder(out, "features", quick) as folder:
        report(study_features(load_songs(), seed=seed, quick=quick), folder)


@study.command()
def recognisability(out: Out = None, seed: Seed = 0, quick: Quick = False) -> None:
    """Rank every artist and genre by how well its words tell it from the rest."""
    from whosang.lab.studies.recognisability import study_recognisability

    with output_folder(out, "recognisability", quick) as folder:
        report(study_recognisability(load_songs(), seed=seed, quick=quick), folder)


@study.command()
def charts(out: Out = None) -> None:
    """Song lengths and leading genres by decade, and whether length goes with success."""
    from whosang.lab.studies.charts import study_charts

    with output_folder(out, "charts") as folder:
        report(study_charts(_library()), folder)


@study.command("map")
def song_map(
    artist: Annotated[list[str] | None, typer.Argument(help="Whose songs to map.", show_default="The Beatles")] = None,
    clusters: Annotated[int, typer.Option(min=1, max=8, help="How many K-means clusters.")] = 4,
    vectors: Annotated[
        Path | None,
        typer.Option(exists=True, dir_okay=False, help="A GloVe text file.", show_default="learnt from the corpus"),
    ] = None,
    out: Out = None,
    seed: Seed = 0,
    quick: Quick = False,
) -> None:
    """Map and cluster an artist's songs, and compare all artists by their mean embeddings."""
    from whosang.lab.studies.maps import study_map
    from whosang.library.finder import artist_finder

    library, name = _library(), " ".join(artist or ["The Beatles"])
    if not (found := artist_finder(library).find(name)):
        raise WhoSangError(f'No charted artist is called "{name}".')
    with output_folder(out, f"map-{found[0].key}", quick) as folder:
        typer.echo(f"Mapping {found[0].name}", err=True)
        findings = study_map(library, load_songs(), found[0], clusters=clusters, glove=vectors, seed=seed, quick=quick)
        report(findings, folder)


@study.command()
def styles(out: Out = None, quick: Quick = False) -> None:
    """Compute the facts that `artist` shows in chat. `--out data/styles` in a checkout replaces the shipped ones."""
    from whosang.lab.studies.styles import compute_styles
    from whosang.library.styles import SHIPPED_STYLES, styles_json

    with output_folder(out, "styles", quick) as folder:
        computed, path = compute_styles(load_songs(), quick=quick), folder / SHIPPED_STYLES.name
        path.write_text(styles_json(computed), encoding="utf-8", newline="\n")
        typer.echo(f"Wrote the styles of {len(computed)} artists to {path}")


def _library() -> "Library":
    from whosang.library import Library
    from whosang.settings import Settings

    return Library.open(Settings().library_path)


def load_songs() -> "list[Lyric]":
    """The corpus of the installed library."""
    from whosang.lab.corpus import load_corpus
    from whosang.settings import Settings

    return load_corpus(Settings())


@contextmanager
def output_folder(out: Path | None, name: str, quick: bool = False) -> Iterator[Path]:
    """The folder for a study's files, tried before the work and not after it."""
    from tempfile import TemporaryFile

    from whosang.settings import Settings

    folder = out.expanduser() if out else Settings().home / "studies" / (f"{name}-quick" if quick else name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
        yield folder
    except OSError as error:
        raise WhoSangError(f"Cannot use {error.filename or folder}: {error.strerror or error}.") from error


def report(findings: "Findings", folder: Path) -> None:
    """Save the findings, and print the top of each table."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    findings.save(folder)
    console = Console(markup=False, emoji=False, highlight=False)
    for name, rows in findings.tables.items():
        more = f"The first {_ROWS_SHOWN} of {len(rows)} rows" if len(rows) > _ROWS_SHOWN else None
        table = Table(*(rows[0] if rows else ()), title=f"{name}.csv", caption=more, box=box.SIMPLE_HEAD)
        for row in islice(rows, _ROWS_SHOWN):
            table.add_row(*(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row.values()))
        console.print(table)
    typer.echo(f"Wrote the tables and figures to {folder}")
