"""The labels of songs, as targets for a network."""

from collections import Counter
from collections.abc import Hashable, Sequence

import numpy as np
from scipy.sparse import csr_array

from whosang.classify.features import Floats
from whosang.classify.genre_model import FAMILY_ROWS
from whosang.ingest.genres import genre_shares
from whosang.lab.corpus import Lyric
from whosang.text.genres import FAMILIES, GENRES

_YEAR_STEP = 3
_YEAR_BLUR = 2.5
_FEWEST_SONGS = 5


def one_hot(labels: Sequence[Hashable], classes: Sequence[Hashable]) -> csr_array:
    """A row for each label; empty for one that is not among the classes."""
    columns = {label: column for column, label in enumerate(classes)}
    rows = [row for row, label in enumerate(labels) if label in columns]
    cells = (np.array(rows, np.int32), np.array([columns[labels[row]] for row in rows], np.int32))
    return csr_array((np.ones(len(rows), np.float32), cells), (len(labels), len(classes)))


def genre_targets(songs: Sequence[Lyric]) -> Floats:
    """Each song's share of each genre."""
    shares = (genre_shares(song.labels) for song in songs)
    return np.array([[own.get(genre, 0) for genre in GENRES] for own in shares], np.float32)


def family_targets(songs: Sequence[Lyric]) -> Floats:
    """Each song's share of each family."""
    return np.asarray(genre_targets(songs) @ np.eye(len(FAMILIES), dtype=np.float32)[FAMILY_ROWS])


def year_targets(songs: Sequence[Lyric]) -> csr_array:
    """Each song's year, blurred over spans of three: style knows no decade's edge."""
    years = np.array([song.year for song in songs])
    spans = np.unique(years // _YEAR_STEP * _YEAR_STEP)
    near = np.exp(-0.5 * ((years[:, None] - spans) / _YEAR_BLUR) ** 2)
    return csr_array(near / near.sum(axis=1, keepdims=True) * (years > 0)[:, None], dtype=np.float32)


def act_targets(acts: Sequence[Hashable], first: Sequence[Hashable] = ()) -> csr_array:
    """Each song's act: these `first`, then any other with a few songs, which teaches what sets acts apart."""
    others = (act for act, songs in Counter(acts).items() if songs >= _FEWEST_SONGS)
    return one_hot(acts, list(dict.fromkeys([*first, *others])) or [None])
