"""Fit the genre model."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.svm import LinearSVC

from whosang.classify.blend import Blend
from whosang.classify.features import Features, Floats
from whosang.classify.genre_model import GenreEvidence, GenreModel, GenreSignals
from whosang.classify.network import Table
from whosang.lab.corpus import Lyric
from whosang.lab.fitting.blend import BlendFitter
from whosang.lab.fitting.examples import WHOLE, KeyCounts, matrix_of
from whosang.lab.fitting.network import Plan, Task, fit_network
from whosang.lab.fitting.tasks import family_targets, genre_targets, one_hot, year_targets
from whosang.lab.splits import stable_hash
from whosang.text.genres import FAMILIES, GENRES

Views = Mapping[int, Sequence[Features]]  # by song id

PLAN = Plan(width=48, epochs=36, dropout=0.6, embedding_rate=0.04)
_NETWORK_KEYS = 40_000
_LINEAR_KEYS = 100_000
_FOLDS = 3
_PROLIFIC = 0.3  # an act's songs each weigh its number of songs to the power of minus this
_SVM_SCALE = 12  # brings its weights near those of naive Bayes, with which they share a byte's range
_SMOOTHING = 1.2e5  # naive Bayes adds this many keys of an average song to each family


def fit_genre_model(songs: Sequence[Lyric], views: Views) -> GenreModel:
    """Learn the blends from evidence that never saw the act in question, and then the evidence from all songs."""
    decades = sorted({song.decade for song in songs} - {""})
    judged: list[tuple[Lyric, GenreSignals]] = []
    for fold in range(_FOLDS):
        aside = [song for song in songs if stable_hash("fold", song.artist) % _FOLDS == fold]
        groups = {song.group for song in aside}
        evidence = _fit_evidence([song for song in songs if song.group not in groups], views, decades)
        judged += [(song, evidence.signals(view)) for song in aside for view in views[song.id]]
    families = _fitter([(song.family, own.families, own.words) for song, own in judged], FAMILIES, (0.7, 0.1, 0.6, 0))
    families.favour_macro_f1()
    eras = _fitter([(song.decade, own.decades, own.words) for song, own in judged], decades, (1, 0))
    return GenreModel(_fit_evidence(songs, views, decades), _calibrated(families), _calibrated(eras), np.array(decades))


def _fitter(judged: Sequence[tuple[str, Floats, int]], classes: Sequence[str], start: Sequence[float]) -> BlendFitter:
    labels, signals, words = zip(*(text for text in judged if text[0]), strict=True)
    truth = np.array([classes.index(label) for label in labels])
    fitter = BlendFitter(np.array(signals), words, truth, np.outer(start, np.ones(len(classes))).astype(np.float32))
    fitter.fit_likelihood()
    return fitter


def _calibrated(fitter: BlendFitter) -> Blend:
    fitter.calibrate()
    return fitter.blend


def _fit_evidence(songs: Sequence[Lyric], views: Views, decades: Sequence[str]) -> GenreEvidence:
    own = [views[song.id] for song in songs]
    counts = KeyCounts.of([song[WHOLE] for song in own])
    songs_of = Counter(song.artist for song in songs)
    chances = np.array([songs_of[song.artist] ** -_PROLIFIC for song in songs], np.float32)
    shares, leading = family_targets(songs), one_hot([song.family for song in songs], FAMILIES)
    tasks = [
        Task(csr_array(0.75 * shares) + 0.25 * leading, 3),
        Task(csr_array(genre_targets(songs))),
        Task(one_hot([song.decade for song in songs], decades)),
        Task(year_targets(songs), 2),
    ]
    outputs = len(FAMILIES) + len(GENRES) + len(decades)
    vocabulary = counts.vocabulary(_NETWORK_KEYS, rarity=0.6, pairs=0.5)
    network = fit_network(own, vocabulary, tasks, PLAN, outputs=outputs, chances=chances)
    vocabulary = counts.vocabulary(_LINEAR_KEYS, rarity=1, pairs=0.7)
    labelled = leading.tocoo()
    inputs = matrix_of((own[row][WHOLE] for row in labelled.row), vocabulary)
    weights = chances[labelled.row] / chances[labelled.row].mean()
    svm = LinearSVC(C=0.06, class_weight="balanced", dual=True, tol=0.01, random_state=0)
    svm.fit(inputs, labelled.col, sample_weight=weights)
    margins = np.zeros((inputs.shape[1], len(FAMILIES)), np.float32)
    margins[:, svm.classes_] = svm.coef_.T if len(svm.classes_) > 2 else svm.coef_.T * (-1, 1)
    bayes = _naive_bayes(inputs, shares[labelled.row] * weights[:, None])
    return GenreEvidence(network, vocabulary, Table.of(np.hstack([margins * _SVM_SCALE, bayes])))


def _naive_bayes(inputs: csr_array, shares: Floats) -> Floats:
    """The log of how much more each family uses each key than all songs do."""
    uses = inputs.sign().T @ shares
    usual = (uses.sum(axis=1, keepdims=True) + 1e-3) / uses.sum()
    return np.asarray(np.log((uses / usual + _SMOOTHING) / (uses.sum(axis=0) + _SMOOTHING)), np.float32)
