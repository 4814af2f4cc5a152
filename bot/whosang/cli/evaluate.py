"""`whosang evaluate`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from whosang.cli.study import load_songs, output_folder, report

app = typer.Typer()


@app.command()
def evaluate(
    out: Annotated[
        Path | None,
        typer.Option(file_okay=False, help="The folder to write to.", show_default="WHOSANG_HOME/studies/evaluation"),
    ] = None,
    baselines: Annotated[
        bool, typer.Option(help="Train and score the three baselines too, which takes minutes.")
    ] = True,
    validation: Annotated[
        bool, typer.Option("--validation", help="For tuning: train a model afresh and score it without the test songs.")
    ] = False,
) -> None:
    """Score the classifiers beside the blog's Bayes, the paper's SVM and tuned TF-IDF, on held-out songs."""
    from whosang.classify import Classifier
    from whosang.lab.evaluate import BASELINES
    from whosang.lab.evaluate import evaluate as score
    from whosang.lab.train import train
    from whosang.settings import Settings

    corpus, say = load_songs(), partial(typer.echo, err=True)
    with output_folder(out, "evaluation") as folder:
        classifier = Classifier(train(corpus, validation=True, say=say)) if validation else Classifier.load(Settings())
        rivals = BASELINES if baselines else {}
        for findings in score(corpus, classifier, validation=validation, baselines=rivals, say=say):
            report(findings, folder)
