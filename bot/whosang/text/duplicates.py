"""Group the texts that share most of their words: covers, remixes and re-issues."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from whosang.text.words import words

_RUN = 4  # words in a shingle
_STOCK_PHRASE = 25  # a shingle in more texts than this says nothing about any two of them
_SHARED = 0.25  # of the shorter text's shingles
_FEWEST_SHARED = 8


def duplicate_groups(texts: Iterable[str]) -> NDArray[np.int32]:
    """A group number for each text; equal numbers mean nearly the same words."""
    shingles = [_shingles(text) for text in texts]
    if not shingles:
        return np.zeros(0, np.int32)
    sizes = np.array([len(own) for own in shingles])
    _, columns, counts = np.unique(np.concatenate(shingles), return_inverse=True, return_counts=True)
    telling = ((counts > 1) & (counts <= _STOCK_PHRASE))[columns]
    rows = np.repeat(np.arange(len(sizes)), sizes)[telling]
    matrix = csr_matrix((np.ones(len(rows), np.int32), (rows, columns[telling])), (len(sizes), len(counts) + 1))
    pairs = (matrix @ matrix.T).tocoo()
    shorter = np.minimum(sizes[pairs.row], sizes[pairs.col])
    same = pairs.data >= np.maximum(_SHARED * shorter, np.minimum(_FEWEST_SHARED, shorter))
    links = csr_matrix((pairs.data[same], (pairs.row[same], pairs.col[same])), pairs.shape)
    groups: NDArray[np.int32] = connected_components(links, directed=False)[1]
    return groups


def _shingles(text: str) -> NDArray[np.uint64]:
    codes = np.array([crc32(word.encode()) for word in words(text)], np.uint64)
    runs = np.zeros(max(0, len(codes) - _RUN + 1), np.uint64)
    for offset in range(_RUN):
        runs = runs * np.uint64(0x9E3779B97F4A7C15) + codes[offset : offset + len(runs)]
    return np.unique(runs)
