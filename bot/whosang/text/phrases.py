"""Words and runs of words as numbers, for comparing many texts at once."""

from collections.abc import Iterable
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Codes = NDArray[np.uint64]
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def word_codes(words: Iterable[str]) -> Codes:
    """A number for each word, the same in every process."""
    return np.fromiter(map(crc32, map(str.encode, words)), np.uint64)


def phrase_codes(codes: Codes, length: int) -> Codes:
    """A number for each run of this many words, in order. The high bits are the best mixed."""
    runs = np.full(max(0, len(codes) - length + 1), length, np.uint64)
    for offset in range(length):
        runs = (runs ^ (runs >> np.uint64(29)) ^ codes[offset : offset + len(runs)]) * _MIXER
    return runs
