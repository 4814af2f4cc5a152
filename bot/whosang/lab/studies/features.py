"""The paper's multi-class experiment: which feature set best tells five random acts, or their genres, apart."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.metrics import f1_score

from whosang.errors import WhoSangError
from whosang.lab.corpus import Lyric
from whosang.lab.method import OurMethod
from whosang.lab.paper_features import FEATURE_SETS
from whosang.lab.studies.findings import Findings, Row, progress
from whosang.lab.studies.protocol import (
    ACT,
    FOLDS,
    GENRE,
    Label,
    Rows,
    by_act,
    count_blocks,
    distinct,
    paper_songs,
    pooled,
    pooled_svm,
)
from whosang.plots.studies import grouped_picture

ACTS = 5
REPEATS = 10
DOMAINS = {"artists": ACT, "genres": GENRE}
_DRAWS = 100


def draw(acts: Mapping[str, Sequence[Lyric]], label: Label, rng: random.Random) -> list[Lyric]:
    """The songs of five random acts, less any whose class is too small to be in every fold."""
    for _ in range(_DRAWS if len(acts) >= ACTS else 0):
        songs = distinct(song for key in rng.sample(sorted(acts), ACTS) for song in acts[key])
        classes = {name for name, count in Counter(map(label, songs)).items() if name and count >= FOLDS}
        if len(classes) > 1:
            return [song for song in songs if label(song) in classes]
    raise WhoSangError("This study needs five acts with ten songs each, in two genres or more.")


def study_features(corpus: Sequence[Lyric], *, seed: int = 0, quick: bool = False) -> Findings:
    """Every method meets the same acts and the same folds. The quick form has two repeats."""
    acts = by_act(paper_songs(corpus))
    runs: list[Row] = []
    for repeat in progress(range(2 if quick else REPEATS), "Repeats"):
        for domain, label in DOMAINS.items():
            songs = draw(acts, label, random.Random(f"{seed} {repeat}"))
            truth = np.unique([label(song) for song in songs], return_inverse=True)[1]
            names = "; ".join(sorted({song.name for song in songs}))
            for method, guesses in _guesses(songs, truth, seed + repeat).items():
                scores: Row = {f"{kind}-F1": f1_score(truth, guesses, average=kind) for kind in ("macro", "micro")}
                runs.append({"domain": domain, "method": method, "repeat": repeat + 1, **scores, "acts": names})
    summary = _summary(runs)
    means, spreads = (
        {
            domain.capitalize(): {str(r["method"]): float(r[key]) for r in summary if r["domain"] == domain}
            for domain in DOMAINS
        }
        for key in ("macro-F1", "macro sd")
    )
    picture = grouped_picture("Five random acts, by feature set", means, "Macro-F1 ± sd", spreads)
    return Findings({"scores": summary, "repeats": runs}, {"scores": picture})


def _guesses(songs: Sequence[Lyric], truth: Rows, seed: int) -> dict[str, Rows]:
    def ours(train: Rows, test: Rows) -> Rows:
        model = OurMethod().fit([songs[row].text for row in train], truth[train])
        return np.asarray(model.classes_[model.predict_proba([songs[row].text for row in test]).argmax(axis=1)])

    counts = count_blocks(songs, FEATURE_SETS["all"])
    papers = {
        name: pooled_svm({block: counts[block] for block in blocks}, truth, seed)
        for name, blocks in FEATURE_SETS.items()
    }
    return papers | {"ours": pooled(ours, truth, seed)}


def _summary(runs: Sequence[Row]) -> list[Row]:
    groups = defaultdict(list)
    for run in runs:
        groups[run["domain"], run["method"]].append(run)
    rows = []
    for (domain, method), own in groups.items():
        row: Row = {"domain": domain, "method": method}
        for kind in "macro", "micro":
            scores = [float(run[f"{kind}-F1"]) for run in own]
            row |= {f"{kind}-F1": float(np.mean(scores)), f"{kind} sd": float(np.std(scores))}
        rows.append(row)
    return rows
