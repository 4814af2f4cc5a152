"""What the paper's two classification experiments share: the songs, the folds and the pooled predictions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.model_selection import StratifiedKFold

from whosang.lab.baselines import linear_svm
from whosang.lab.corpus import Lyric, known_acts
from whosang.lab.paper_features import Block, Weighting
from whosang.lab.splits import stable_hash

FOLDS = 3
QUICK_ACTS = 20
Rows = NDArray[np.intp]
Counts = dict[Block, csr_array]
Label = Callable[[Lyric], str]
ACT: Label = attrgetter("artist")
GENRE: Label = attrgetter("genre")


def paper_songs(corpus: Sequence[Lyric], *, quick: bool = False) -> list[Lyric]:
    """The charted songs of the acts that have ten or more, oldest first. A quick study takes a few of the acts."""
    acts = set(sorted(known_acts(corpus), key=stable_hash)[: QUICK_ACTS if quick else None])
    songs = (song for song in corpus if song.charted and song.artist in acts)
    return sorted(songs, key=lambda song: (song.year, song.id))


def by_act(songs: Iterable[Lyric]) -> dict[str, list[Lyric]]:
    """Each act's distinct songs, in the order of the acts' keys."""
    acts = defaultdict(list)
    for song in songs:
        acts[song.artist].append(song)
    return {key: distinct(acts[key]) for key in sorted(acts)}


def distinct(songs: Iterable[Lyric]) -> list[Lyric]:
    """The first song of each group of near-duplicates, so that no text is both learnt and tested."""
    first: dict[int, Lyric] = {}
    for song in songs:
        first.setdefault(song.group, song)
    return list(first.values())


def count_blocks(songs: Sequence[Lyric], blocks: Iterable[Block]) -> Counts:
    """Each block's raw counts. They hold nothing learnt, so every fold may slice them."""
    texts = [song.text for song in songs]
    return {block: block.count(texts)[0] for block in blocks}


def take(counts: Counts, rows: Sequence[int]) -> Counts:
    """These songs' counts without the columns that none of them uses, which makes a small experiment cheap."""
    taken = {}
    for block, matrix in counts.items():
        own = matrix[rows]
        used = np.zeros(own.shape[1], bool)
        used[own.indices] = True
        columns = np.flatnonzero(used)
        place = np.empty(len(used), np.int32)
        place[columns] = np.arange(len(columns))
        taken[block] = csr_array((own.data, place[own.indices], own.indptr), (len(rows), max(1, len(columns))))
    return taken


def pooled(predict: Callable[[Rows, Rows], NDArray[Any]], labels: Rows, seed: int) -> Rows:
    """Each song's prediction from the stratified fold that held it out. `predict` takes training and test rows."""
    predictions = np.empty_like(labels)
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(labels, labels):
        predictions[test] = predict(train, test)
    return predictions


def pooled_svm(counts: Counts, labels: Rows, seed: int) -> Rows:
    """The paper's pooled predictions, with the vocabulary, IDF and selection fitted on each training fold."""

    def predict(train: Rows, test: Rows) -> NDArray[Any]:
        blocks = [Weighting(block, own[train], labels[train]).transform(own) for block, own in counts.items()]
        features = hstack(blocks, format="csr")
        return np.asarray(linear_svm().fit(features[train], labels[train]).predict(features[test]))

    return pooled(predict, labels, seed)
