"""The five feature sets of Corbara and Molinari's "Reading Songs": counted once a song, then weighted for each fold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.utils.sparsefuncs_fast import inplace_csr_row_normalize_l2

from whosang.errors import WhoSangError
from whosang.lab.ngrams import Codes, character_codes, count_ngrams, token_codes

KEPT_SHARE = 0.1  # of each n-gram block, by chi-squared
LONGEST_WORD = 25
_WORD = re.compile(r"\w\w+")  # scikit-learn's default, as is collapsing white space
_SPACES = re.compile(r"\s\s+")
_LETTERS = re.compile(r"[^\W\d_]+")


@cache
def _lab_module(name: str) -> Any:
    try:
        return import_module(name)
    except ImportError as error:
        raise WhoSangError("The phonetic and authorial features need the lab extra: install whosang[lab].") from error


def _characters(texts: Sequence[str]) -> list[Codes]:
    return [character_codes(_SPACES.sub(" ", text.lower())) for text in texts]


def _words(texts: Sequence[str]) -> list[Codes]:
    return [token_codes(_WORD.findall(text.lower())) for text in texts]


def transcribe(texts: Sequence[str]) -> list[str]:
    """Each text in the IPA, as `eng_to_ipa.convert` gives it, but looking each distinct word up once."""
    ipa_list = _lab_module("eng_to_ipa").ipa_list
    split = [text.lower().split() for text in texts]
    distinct = sorted({word for words in split for word in words})
    sound: dict[str, str] = {}
    for start in range(0, len(distinct), 900):  # one table scan a batch, but a batch costs its size squared
        batch = distinct[start : start + 900]
        sound |= {word: options[-1] for word, options in zip(batch, ipa_list(batch), strict=True)}
    return [" ".join(map(sound.__getitem__, words)) for words in split]


def _tags(texts: Sequence[str]) -> list[Codes]:
    tagger = _lab_module("textblob.taggers").PatternTagger()
    of_line = cache(lambda line: [tag for _, tag in tagger.tag(line) if tag[0].isalpha()])  # choruses repeat
    return [token_codes(tag for line in text.splitlines() for tag in of_line(line)) for text in texts]


def _function_words(texts: Sequence[str]) -> list[Codes]:
    return [token_codes(filter(ENGLISH_STOP_WORDS.__contains__, _LETTERS.findall(text.lower()))) for text in texts]


def _word_lengths(texts: Sequence[str]) -> list[Codes]:
    """A word of n letters counts once for each of "at least 1" to "at least n"."""
    lengths = ([min(len(word), LONGEST_WORD) for word in _LETTERS.findall(text)] for text in texts)
    return [np.nonzero(np.arange(LONGEST_WORD) < np.array(row)[:, None])[1].astype(np.uint64) for row in lengths]


@dataclass(frozen=True)
class Block:
    """One kind of feature. N-grams get TF-IDF and selection; plain frequencies get neither."""

    encode: Callable[[Sequence[str]], list[Codes]]
    sizes: range = range(1, 2)

    def count(self, texts: Sequence[str], vocabulary: Codes | None = None) -> tuple[csr_array, Codes]:
        """A row of raw counts per text, and the columns' keys."""
        return count_ngrams(self.encode(texts), self.sizes, vocabulary)


CHAR = Block(_characters, range(2, 6))
WORD = Block(_words, range(1, 4))
PHONETIC = Block(lambda texts: _characters(transcribe(texts)), range(2, 6))
AUTHORIAL = Block(_function_words), Block(_word_lengths), Block(_tags, range(1, 4))
FEATURE_SETS: dict[str, tuple[Block, ...]] = {
    "char": (CHAR,),
    "word": (WORD,),
    "phonetic": (PHONETIC,),
    "authorial": AUTHORIAL,
    "all": (CHAR, WORD, PHONETIC, *AUTHORIAL),
}


class Weighting:
    """What a training fold teaches about one block: its vocabulary, its IDF and its most telling tenth."""

    def __init__(self, block: Block, counts: csr_array, labels: NDArray[np.intp]) -> None:
        songs = np.bincount(counts.indices, minlength=counts.shape[1])
        if len(block.sizes) == 1:
            self.idf = np.ones(len(songs), np.float32)
            self.kept = np.arange(len(songs))
            return
        known = np.flatnonzero(songs)
        self.idf = np.zeros(len(songs), np.float32)
        self.idf[known] = np.log((1 + counts.shape[0]) / (1 + songs[known])) + 1
        scores = chi_squared(self._tfidf(counts), labels)[known]
        self.kept = known[_highest(scores, max(1, int(len(known) * KEPT_SHARE)))]

    def _tfidf(self, counts: csr_array) -> csr_array:
        weighted = csr_array((counts.data * self.idf[counts.indices], counts.indices, counts.indptr), counts.shape)
        inplace_csr_row_normalize_l2(weighted)
        return weighted

    def transform(self, counts: csr_array) -> csr_array:
        """The kept columns of the unit-length rows."""
        return self._tfidf(counts)[:, self.kept]


def _highest(scores: NDArray[np.float64], count: int) -> NDArray[np.bool_]:
    """Which are the `count` highest, without sorting. The first of tied scores win, so that every run agrees."""
    cut = np.partition(scores, -count)[-count] if len(scores) else 0
    chosen: NDArray[np.bool_] = scores > cut
    chosen[np.flatnonzero(scores == cut)[: count - chosen.sum()]] = True
    return chosen


def chi_squared(features: csr_array, labels: NDArray[np.intp]) -> NDArray[np.float64]:
    """Scikit-learn's `chi2` without its dense classes-by-features table: sum(observed² / expected) - total."""
    members = csr_array((np.ones(len(labels), np.float32), (labels, np.arange(len(labels)))))
    observed = members @ features
    observed.data = observed.data.astype(np.float64)  # the matrix's own `astype` would sort it first
    total = observed.sum(axis=0)
    observed.data **= 2
    scaled = (len(labels) / np.maximum(np.bincount(labels), 1)) @ observed
    return np.asarray(np.divide(scaled, total, out=np.zeros_like(total), where=total > 0) - total)
