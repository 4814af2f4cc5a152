"""Each song as the models learn it: whole, flattened and in excerpts of many lengths."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from whosang.classify.features import KIND_SHIFT, WORD, Features, Keys, features
from whosang.classify.network import Vocabulary
from whosang.lab.excerpts import flattened, lines_of
from whosang.lab.splits import stable_hash

WHOLE, FLAT = 0, 1  # places among a song's views; the excerpts follow
# The lines in each excerpt, and whether it has lost its line breaks.
_EXCERPTS = ((1, False), (2, False), (3, True), (4, False), (4, False), (6, False), (10, True), (20, False))
VIEWS = 2 + len(_EXCERPTS)
_WORD_PREFERENCE = 4  # a word earns its place in a vocabulary with a quarter of the songs that a pair needs
_FEW_SONGS = 1000


def views_of(text: str) -> list[Features]:
    """A song's `VIEWS` views. They depend on its words alone."""
    random = Random(stable_hash(text))
    pieces = ((lines_of(text, lines, random), flat) for lines, flat in _EXCERPTS)
    excerpts = (flattened(piece) if flat else piece for piece, flat in pieces)
    return [features(view) for view in (text, flattened(text), *excerpts)]


@dataclass(frozen=True)
class KeyCounts:
    """The keys of some songs, sorted, and how many of the songs have each."""

    keys: Keys
    songs_with: NDArray[np.intp]
    songs: int

    @classmethod
    def of(cls, songs: Sequence[Features]) -> "KeyCounts":
        """Count them. A key in under three songs is dropped, unless there are too few songs to afford that."""
        keys, counts = np.unique(np.concatenate([song.keys for song in songs]), return_counts=True)
        kept = counts >= (3 if len(songs) > _FEW_SONGS else 1)
        return cls(keys[kept], counts[kept], len(songs))

    def vocabulary(self, size: int, *, rarity: float, pairs: float) -> Vocabulary:
        """The commonest keys, weighted by IDF to the power `rarity`, and by `pairs` if they are not single words."""
        is_word = self.keys >> KIND_SHIFT == WORD
        merit = self.songs_with * np.where(is_word, _WORD_PREFERENCE, 1)
        kept = np.sort(np.argsort(-merit, kind="stable")[:size])
        weights = (np.log(self.songs / self.songs_with) + 1) ** rarity * np.where(is_word, 1, pairs)
        return Vocabulary(self.keys[kept], weights[kept].astype(np.float32))


def matrix_of(texts: Iterable[Features], vocabulary: Vocabulary) -> csr_array:
    """A row for each text, as the served model sees it."""
    rows, values = zip(*map(vocabulary.vector, texts), strict=True)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array(
        (np.concatenate(values), np.concatenate(rows, dtype=np.int32), starts), (len(rows), len(vocabulary.keys))
    )


def spellings_of(songs: Iterable[Features]) -> dict[int, str]:
    """The word behind each word's key, without apostrophes."""
    words: dict[int, bytes] = {}
    for song in songs:
        words.update(zip(song.words.tolist(), song.folded.replace(b"'", b"").split(), strict=True))
    return {key: word.decode() for key, word in words.items()}
