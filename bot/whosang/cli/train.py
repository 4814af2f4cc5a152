"""`whosang train`."""

from pathlib import Path
from typing import Annotated

import typer

from whosang.cli.study import load_songs, output_folder

app = typer.Typer()


@app.command()
def train(
    out: Annotated[
        Path | None, typer.Option(file_okay=False, help="The folder to write to.", show_default="WHOSANG_HOME/models")
    ] = None,
) -> None:
    """Train the classifiers on the library and your packs. The result takes the place of the shipped model."""
    from whosang.classify.classifier import MODEL_FILE
    from whosang.classify.storage import save_arrays
    from whosang.lab.train import train as train_weights
    from whosang.settings import Settings

    corpus = load_songs()
    with output_folder(out or Settings().trained_models, "models") as folder:
        save_arrays(train_weights(corpus, say=lambda stage: typer.echo(stage, err=True)), folder / MODEL_FILE)
    typer.echo(f"Wrote {folder / MODEL_FILE}" + ("" if out else ". A running bot uses it after a restart."))
