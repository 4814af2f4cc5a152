"""Word vectors, from a GloVe file or from the corpus itself, and the song vectors that are their means."""

import re
from collections.abc import Collection, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from whosang.errors import WhoSangError
from whosang.lab.corpus import Lyric

Vectors = NDArray[np.floating]
DIMENSIONS = 100
_FEWEST_SONGS = 10
_WORD = r"[^\W\d_]+(?:'[^\W\d_]+)*"
_WORD2VEC_HEADER = re.compile(r"\d+ \d+\s*")


def embed_songs(corpus: Sequence[Lyric], glove: Path | None = None) -> dict[int, Vectors]:
    """Each song's mean over its distinct words, less the mean charted song, at unit length, by id."""
    vectorizer = CountVectorizer(token_pattern=_WORD, binary=True, dtype=np.float32)
    uses = vectorizer.fit_transform(song.text for song in corpus)
    if glove:
        found = read_glove(glove, vectorizer.vocabulary_)
        uses = uses[:, [vectorizer.vocabulary_[word] for word in found]]
        words = np.array(list(found.values()))
    else:
        uses = uses[:, np.flatnonzero(uses.getnnz(axis=0) >= _FEWEST_SONGS)]
        tfidf = TfidfTransformer()
        _, _, axes = randomized_svd(tfidf.fit_transform(uses), DIMENSIONS, n_iter=5, random_state=0)
        words = normalize(axes.T) * tfidf.idf_[:, None]  # a rarer word says more about its song
    songs = normalize(uses, "l1") @ words
    songs = normalize(songs - songs[[song.charted for song in corpus]].mean(axis=0))
    return {song.id: vector for song, vector in zip(corpus, songs, strict=True)}


def read_glove(path: Path, wanted: Collection[str]) -> dict[str, Vectors]:
    """The wanted words' vectors from a file of "word number number ..." lines, streamed: such files are huge."""
    found: dict[str, Vectors] = {}
    size = 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(file, 1):
            parts = line.split(maxsplit=1)
            if len(parts) < 2 or (not size and _WORD2VEC_HEADER.fullmatch(line)):
                continue
            size = size or len(parts[1].split())
            if (word := parts[0].lower()) not in wanted or word in found:
                continue
            fields = parts[1].split()
            if len(fields) > size and not _is_vector(fields[:1]):
                continue  # the largest GloVe file has a few entries of several words
            if len(fields) != size or not _is_vector(fields):
                raise WhoSangError(f"{path} is not a GloVe text file: line {number} is not a word and {size} numbers.")
            found[word] = np.array(fields, np.float32)
    if not found or size < 2:
        raise WhoSangError(f"{path} has no vector for any word of the songs. Is it an unpacked GloVe text file?")
    return found


def _is_vector(fields: list[str]) -> bool:
    try:
        return bool(np.isfinite(np.array(fields, np.float32)).all())
    except ValueError:
        return False
