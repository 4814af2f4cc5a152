"""Fit the artist model."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.sparse import csr_array
from sklearn.preprocessing import normalize

from whosang.classify.artist_model import ArtistEvidence, ArtistModel, Neighbours, Signatures
from whosang.classify.blend import KNOTS, Blend
from whosang.classify.features import Features, Floats
from whosang.classify.network import Rows, Table, Vocabulary
from whosang.lab.fitting.blend import BlendFitter
from whosang.lab.fitting.examples import WHOLE, KeyCounts, matrix_of
from whosang.lab.fitting.network import Plan, Task, fit_network
from whosang.lab.fitting.tasks import act_targets, one_hot

PLAN = Plan(width=128, epochs=50, dropout=0.7, embedding_rate=0.045)
_NETWORK_KEYS = 40_000
_SIGNATURE_KEYS = 260_000
_COMMON_KEYS = 4000
_ACTS_A_RARE_KEY = 16
_RIDGE = 1.5
_AXES = 24
_BLOCK = 2048  # rows of a large product that are held at once
_HELD_OUT = 6  # one song in this many teaches the blend
_FEWEST_HELD_OUT = 100
_FIRST_BLEND = np.array([[0.5], [0.5], [100], [0.7], [-0.7], [-100]], np.float32)


@dataclass(frozen=True)
class ActSongs:
    """Songs to learn acts from. Those of acts outside the model, and the side tasks, only shape its style space."""

    views: Sequence[Sequence[Features]]
    acts: Rows  # the model's acts are numbered from 0, and the others follow
    known: int  # how many acts the model has
    charted: NDArray[np.bool_]
    groups: Sequence[int]  # equal for near-duplicates
    side_tasks: Sequence[Task] = ()

    def take(self, rows: Rows) -> "ActSongs":
        """Only these songs."""
        tasks = [replace(task, targets=task.targets[rows]) for task in self.side_tasks]
        views, groups = [self.views[row] for row in rows], [self.groups[row] for row in rows]
        return ActSongs(views, self.acts[rows], self.known, self.charted[rows], groups, tasks)


def fit_artist_model(songs: ActSongs) -> ArtistModel:
    """Learn the blend from a few songs kept aside, where there are enough, and then the evidence from all."""
    aside = np.concatenate([np.flatnonzero((songs.acts == act) & songs.charted)[1:] for act in range(songs.known)])
    aside = aside[::_HELD_OUT]
    rest = np.flatnonzero(~np.isin(songs.groups, np.take(songs.groups, aside)))
    blend = Blend(np.repeat(_FIRST_BLEND[None], len(KNOTS), axis=0))
    if len(aside) >= _FEWEST_HELD_OUT:
        # An act whose songs are all versions of one another must keep one.
        rest = np.union1d(
            rest, np.unique(songs.acts, return_index=True)[1][np.setdiff1d(songs.acts[aside], songs.acts[rest])]
        )
        evidence = _fit_evidence(songs.take(rest))
        texts = [(view, songs.acts[row]) for row in aside for view in songs.views[row]]
        signals = np.array([evidence.signals(view) for view, _ in texts])
        words, truth = [len(view.words) for view, _ in texts], np.array([act for _, act in texts])
        fitter = BlendFitter(signals, words, truth, _FIRST_BLEND)
        fitter.fit_likelihood()
        fitter.calibrate()
        blend = fitter.blend
    return ArtistModel(_fit_evidence(songs), blend)


def _fit_evidence(songs: ActSongs) -> ArtistEvidence:
    counts = KeyCounts.of([views[WHOLE] for views in songs.views])
    tasks = [Task(act_targets(songs.acts.tolist(), range(songs.known))), *songs.side_tasks]
    vocabulary = counts.vocabulary(_NETWORK_KEYS, rarity=0.6, pairs=0.5)
    network = fit_network(songs.views, vocabulary, tasks, PLAN, outputs=songs.known)
    rows = np.argsort(songs.acts, kind="stable")[: np.count_nonzero(songs.acts < songs.known)]
    own, acts = [songs.views[row][WHOLE] for row in rows], songs.acts[rows]
    signatures, usual = _fit_signatures(
        own, acts, _by_loyalty(counts.vocabulary(_SIGNATURE_KEYS, rarity=1, pairs=0.6), songs)
    )
    sizes = [np.bincount(acts, songs.charted[rows]).clip(1), np.bincount(acts)]
    neighbours = _fit_neighbours(np.array([network.run(song).style for song in own]), acts)
    return ArtistEvidence(network, neighbours, signatures, np.array([*np.log(sizes), usual], np.float32))


def _fit_neighbours(styles: Floats, acts: Rows) -> Neighbours:
    centre = styles.mean(axis=0)
    axes = np.ascontiguousarray(np.linalg.svd(styles - centre, full_matrices=False).Vh[:_AXES].T)
    places = np.rint(127 * normalize((styles - centre) @ axes)).astype(np.int8)
    return Neighbours(centre, axes, np.ascontiguousarray(places.T), np.unique(acts, return_index=True)[1])


def _by_loyalty(vocabulary: Vocabulary, songs: ActSongs) -> Vocabulary:
    """Give more weight to the keys that an act returns to, which are habits, than to those of one song's subject."""
    present = matrix_of((views[WHOLE] for views in songs.views), vocabulary).sign()
    uses = (one_hot(songs.acts.tolist(), range(songs.acts.max() + 1)).T @ present).tocoo()
    other_songs = np.maximum(np.bincount(songs.acts) - 1, 1)[uses.row]
    again = np.bincount(uses.col, uses.data * (uses.data - 1) / other_songs, present.shape[1])
    songs_with = present.sum(axis=0)
    by_chance = songs_with / (present.shape[0] + 1)
    loyalty = np.maximum(again - songs_with * by_chance, 0) / (songs_with + 20) / (1 - by_chance)
    return replace(vocabulary, weights=(vocabulary.weights * (loyalty + 0.01) ** 0.25).astype(np.float32))


def _fit_signatures(songs: Sequence[Features], acts: Rows, vocabulary: Vocabulary) -> tuple[Signatures, Floats]:
    """The signatures, and each act's mean score over these songs."""
    inputs = matrix_of(songs, vocabulary)
    targets = one_hot(acts.tolist(), range(acts.max() + 1)).toarray() / np.sqrt(np.bincount(acts), dtype=np.float32)
    weights = _ridge(inputs, targets)
    songs_with = np.bincount(inputs.indices, minlength=inputs.shape[1])
    common, rare = np.split(np.argsort(-songs_with, kind="stable"), [_COMMON_KEYS])
    places = np.empty(len(songs_with), np.int32)
    common, rare = np.sort(common), np.sort(rare)
    places[common], places[rare] = np.arange(len(common)), ~np.arange(len(rare))
    kept = min(_ACTS_A_RARE_KEY, weights.shape[1])
    rare_acts = np.zeros((len(rare), kept), np.uint16)
    for start in range(0, len(rare), _BLOCK):
        block = weights[rare[start : start + _BLOCK]]
        rare_acts[start : start + _BLOCK] = np.sort(np.argpartition(-block, kept - 1, axis=1)[:, :kept])
    rare_weights = weights[rare[:, None], rare_acts]
    # A weight this far below its row's largest moves no score, and zeros take no room on disk.
    faint = rare_weights <= rare_weights.max(axis=1, keepdims=True, initial=0) / 8
    rare_weights[faint], rare_acts[faint] = 0, 0
    signatures = Signatures(vocabulary, places, Table.of(weights[common]), Table.of(rare_weights), rare_acts)
    return signatures, np.mean([signatures.scores(vocabulary.find(song)) for song in songs], axis=0)


def _ridge(inputs: csr_array, targets: Floats) -> Floats:
    """Solved over pairs of songs, of which there are far fewer than of keys."""
    kernel = np.empty((inputs.shape[0],) * 2, np.float32)
    columns = inputs.T.tocsr()
    for start in range(0, len(kernel), _BLOCK):
        kernel[start : start + _BLOCK] = (inputs[start : start + _BLOCK] @ columns).toarray()
    kernel -= kernel.mean(axis=0)
    kernel -= kernel.mean(axis=1, keepdims=True)
    kernel[np.diag_indices_from(kernel)] += _RIDGE
    duals = solve(kernel, targets, assume_a="pos", overwrite_a=True)
    return np.asarray(columns @ (duals - duals.mean(axis=0)), np.float32)
