"""The one feature function, for training and prediction. It ignores case and punctuation, which are a site's."""

import re
from dataclasses import dataclass
from zlib import crc32

import numpy as np
from anyascii import anyascii
from numpy.typing import NDArray

VERSION = 1  # of these features and of the arrays that weigh them; a model file must carry the same

Keys = NDArray[np.uint32]
Floats = NDArray[np.floating]  # of 32 bits

# A key's top two bits give its kind, and the rest are a hash.
WORD, PAIR, EDGE, _RUN = range(4)  # an edge is the first or last word of a line; a run is four words
KIND_SHIFT = 30

_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_FOLD = bytes(ord(c.lower() if c.isalnum() or c in "\n'" else " ") for c in map(chr, range(128))).ljust(256)
_OPENING_QUOTES = re.compile(rb" '+")
_BREAK = crc32(b"|")
_REPEATS = np.array([1, 2, 4, 8])
_LINE_LENGTHS = np.array([3, 6, 9, 12])


@dataclass(frozen=True, slots=True)
class Features:
    """What the models see of a text."""

    folded: bytes  # see `fold`
    words: Keys  # the key of each word, in order
    pairs: Keys  # the key of each word with the next
    keys: Keys  # the distinct words, pairs and edges, sorted
    strengths: Floats  # of each key: 1 for one use, and ever less for each further one
    shape: Floats  # length, repetition and layout

    def spellings(self) -> list[bytes]:
        """Each of `words` as it was written, in lower case."""
        spaced = b" " + self.folded.replace(b"\n", b" ")
        return (_OPENING_QUOTES.sub(b" ", spaced) if b" '" in spaced else spaced).split()


def fold(lyrics: str) -> bytes:
    """Only lower-case letters without accents, digits, apostrophes, spaces and line breaks."""
    if not lyrics.isascii():  # anyascii alone would spell out each emoji's name
        lyrics = _NOT_ASCII.sub(lambda sign: anyascii(sign[0]) if sign[0].isalpha() else " ", lyrics)
    return lyrics.encode().translate(_FOLD)


def features(lyrics: str) -> Features:
    """The features of cleaned lyrics."""
    folded = fold(lyrics)
    tokens = (b"| " + folded.replace(b"'", b"").replace(b"\n", b" | ") + b" |").split()
    codes = np.fromiter(map(crc32, tokens), np.uint32, len(tokens))
    words = codes[codes != _BREAK]
    breaks = (codes == _BREAK).nonzero()[0]
    lengths = breaks[1:] - breaks[:-1] - 1
    starts, lengths = breaks[:-1][lengths > 0], lengths[lengths > 0]
    if len(lengths) < 2:
        starts = lengths = lengths[:0]
    pairs = words[:-1] * 0x9E3779B1 + words[1:]  # across line breaks, which a paste may have lost
    runs = pairs[:-2] * 0x85EBCA6B + pairs[2:]
    edges = np.concatenate([codes[starts + 1], ~codes[starts + lengths]])
    found = [own >> 2 | kind << KIND_SHIFT for kind, own in enumerate((words, pairs, edges, runs))]
    keys, counts = _tally(np.concatenate(found))
    kinds = keys >> KIND_SHIFT
    distinct = np.bincount(kinds, minlength=4)
    size, lines = max(len(words), 1), max(len(lengths), 1)
    repeats = np.bincount(kinds * 5 + _REPEATS.searchsorted(counts), counts, 20)
    letters = len(folded.translate(None, b" \n'"))
    shape = np.concatenate(
        [
            np.log((size, *(distinct[[WORD, PAIR, _RUN]] + 1).tolist())),
            distinct[[WORD, PAIR, _RUN]] / size,
            np.sqrt(repeats[:10] / size),
            np.sqrt(repeats[15:] / size),
            (letters / size, (np.count_nonzero(words[1:] == words[:-1]) / size) ** 0.5),
            np.bincount(_LINE_LENGTHS.searchsorted(lengths), minlength=5) / lines,
            (min(size / lines, 20) * bool(len(lengths)), distinct[EDGE] / lines),
        ],
        dtype=np.float32,
    )
    kept = len(keys) - distinct[_RUN]
    strengths = 1 + np.log(counts[:kept], dtype=np.float32) / 2
    return Features(folded, found[WORD], found[PAIR], keys[:kept], strengths, shape)


def _tally(keys: Keys) -> tuple[Keys, NDArray[np.intp]]:
    """`np.unique` with counts, at half its cost on arrays as short as these."""
    keys.sort()
    bounds = np.ones(len(keys) + 1, bool)
    bounds[1:-1] = keys[1:] != keys[:-1]
    at = bounds.nonzero()[0]
    return keys[at[:-1]], at[1:] - at[:-1]
