"""Group the texts that share most of their words: covers, remixes and re-issues."""

from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import connected_components

from whosang.text.phrases import phrase_codes, word_codes
from whosang.text.words import words

_RUN = 4  # words in a shingle
_STOCK_PHRASE = 25  # a shingle in more texts than this says nothing about any two of them
_SHARED = 0.25  # of the shorter text's shingles
_FEWEST_SHARED = 8
_TEXT_BITS = 22  # each shingle is sorted with its text's number in these low bits


def duplicate_groups(texts: Iterable[str]) -> NDArray[np.int32]:
    """A group number for each text; equal numbers mean nearly the same words."""
    entries, counted = array("Q"), []
    for number, text in enumerate(texts):
        shingles = np.array(list({*(phrase_codes(word_codes(words(text)), _RUN) >> _TEXT_BITS).tolist()}), np.uint64)
        entries.frombytes((shingles << _TEXT_BITS | number).tobytes())
        counted.append(len(shingles))
    sizes = np.array(counted, np.int32)
    if not entries:
        return np.arange(len(sizes), dtype=np.int32)
    matrix = _telling_shingles(np.frombuffer(entries, np.uint64), len(sizes))
    del entries
    pairs = (matrix @ matrix.T).tocoo()
    shorter = np.minimum(sizes[pairs.row], sizes[pairs.col])
    same = pairs.data >= np.maximum(_SHARED * shorter, np.minimum(_FEWEST_SHARED, shorter))
    links = csr_matrix((pairs.data[same], (pairs.row[same], pairs.col[same])), pairs.shape)
    groups: NDArray[np.int32] = connected_components(links, directed=False)[1]
    return groups


def _telling_shingles(entries: NDArray[np.uint64], texts: int) -> csr_matrix:
    """Texts by shingles, for the shingles that a few texts share. Uses up `entries`."""
    entries.sort()
    rows = entries.astype(np.int32) & ((1 << _TEXT_BITS) - 1)
    entries >>= _TEXT_BITS
    continues = np.concatenate(([False], entries[1:] == entries[:-1], [False]))
    shared = continues[:-1] | continues[1:]
    columns = np.cumsum(~continues[:-1][shared], dtype=np.int32)
    telling = (np.bincount(columns) <= _STOCK_PHRASE)[columns]
    cells = rows[shared][telling], columns[telling]
    return csr_matrix((np.ones(len(cells[0]), np.int32), cells), (texts, len(columns) + 1))
