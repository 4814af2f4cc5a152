"""Tell the texts that the models can judge from those that they cannot."""

import re
from dataclasses import dataclass

import numpy as np

from whosang.classify.features import KIND_SHIFT, PAIR, Features, Keys

FEWEST_WORDS = 4  # different ones
TOO_SHORT = f"That is too short to judge: give me at least {FEWEST_WORDS} different words, or better a few lines."
NOT_ENGLISH = "That does not look like English, the only language that I have learned."
NOT_WORDS = "Too few of those are English words that I know."
_LEAST_ENGLISH = 0.6  # of the different words
_LEAST_FOREIGN = 0.2
_BEYOND_LATIN = re.compile(r"[^\x00-\u024f\u1e00-\u1eff]")
_LETTERS = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Screen:
    """The keys of the words that English songs use, and of those that only other languages do. Both are sorted."""

    english: Keys
    foreign: Keys

    def objection(self, lyrics: str, text: Features) -> str | None:
        """Why no answer would mean anything, or None."""
        # Spelled in Latin letters, another alphabet's syllables can pass for words.
        foreign_letters = 0 if lyrics.isascii() else sum(map(str.isalpha, _BEYOND_LATIN.findall(lyrics)))
        if foreign_letters and foreign_letters > len(_LETTERS.findall(lyrics)) * (1 - _LEAST_ENGLISH):
            return NOT_ENGLISH
        words = text.keys[: text.keys.searchsorted(np.uint32(PAIR << KIND_SHIFT))]
        if len(words) < FEWEST_WORDS:
            return TOO_SHORT
        if _share(words, self.english) >= _LEAST_ENGLISH:
            return None
        return NOT_ENGLISH if foreign_letters or _share(words, self.foreign) >= _LEAST_FOREIGN else NOT_WORDS


def _share(words: Keys, known: Keys) -> float:
    if not len(known):
        return 0
    return int(np.count_nonzero(known.take(known.searchsorted(words), mode="clip") == words)) / len(words)
