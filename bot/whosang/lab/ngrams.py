"""Count n-grams with array arithmetic: the same counts as scikit-learn's vectorisers, in a fraction of the time."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Codes = NDArray[np.uint64]  # a text as one number per character or token
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


def character_codes(text: str) -> Codes:
    """One code per character."""
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32).astype(np.uint64)


def token_codes(tokens: Iterable[str]) -> Codes:
    """One code per token."""
    return np.fromiter(map(_token_code, tokens), np.uint64)


@lru_cache(maxsize=1 << 18)
def _token_code(token: str) -> int:
    return int.from_bytes(blake2b(token.encode(errors="replace"), digest_size=8).digest())


def count_ngrams(texts: Iterable[Codes], sizes: range, vocabulary: Codes | None = None) -> tuple[csr_array, Codes]:
    """A row of counts per text, and each column's n-gram as a 64-bit key. A given vocabulary fixes the columns."""
    rows = [_distinct_ngrams(codes, sizes) for codes in texts]
    if vocabulary is None:
        vocabulary = np.concatenate([keys for keys, _ in rows])
        vocabulary.sort()
        vocabulary = np.append(vocabulary[:1], vocabulary[1:][vocabulary[1:] != vocabulary[:-1]])
    padded = np.append(vocabulary, np.uint64(0))  # for a key that sorts after every known one
    for row, (keys, counts) in enumerate(rows):
        places = np.searchsorted(vocabulary, keys)
        known = padded[places] == keys
        rows[row] = places[known].astype(np.int32), counts[known]
    columns, values = (np.concatenate(part) for part in zip(*rows, strict=True))
    starts = np.cumsum([0, *(len(counts) for _, counts in rows)], dtype=np.int32)
    return csr_array((values, columns, starts), shape=(len(rows), len(vocabulary))), vocabulary


def _distinct_ngrams(codes: Codes, sizes: range) -> tuple[NDArray[np.integer], NDArray[np.float32]]:
    keys = np.ones(len(codes) + 1, np.uint64)
    found = []
    for size in range(1, sizes.stop):
        keys = keys[:-1] * _MULTIPLIER + codes[size - 1 :]  # wraps around, which makes it a hash
        if size in sizes:
            found.append(keys)
    distinct, counts = np.unique(np.concatenate(found), return_counts=True)
    return distinct, counts.astype(np.float32)
