"""Pick the words that set a song apart, for games on a library without lyrics."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache

from nltk.stem import PorterStemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from whosang.text.explicit import is_clean
from whosang.text.words import words

_WANTED = 12
_FEWEST = 8
_FEWEST_SONGS = 3  # a rarer word is usually a typo
_WORD = re.compile(r"(?<![\w'])[a-z]{3,}(?![\w'])")
_NOISE = re.compile(
    r"[aeiouhwy]+|(?:[bdhlmnpstw]{1,2}[aeiou]+h*)\b(?<![aeiou][aeiou])|.*(.)\1\1.*|(..+)\2+|gonna|wanna|gotta|hmm"
)


class WordPicker:
    """Weighs a song's words by how often it sings them and how few other songs do."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._songs_with: Counter[str] = Counter()
        self._songs = 0
        for text in texts:
            self._songs_with.update(set(_WORD.findall(text.lower())))
            self._songs += 1
        self._stem = cache(PorterStemmer().stem)

    def pick(self, text: str, credit: str) -> list[str]:
        """About a dozen clean words in alphabetical order, none from the credit; none for a song with too few."""
        counts = Counter(_WORD.findall(text.lower()))
        weights = {
            word: (1 + math.log(count)) * math.log(self._songs / self._songs_with[word])
            for word, count in counts.items()
            if self._songs_with[word] >= _FEWEST_SONGS and _is_telling(word)
        }
        named = set(map(self._stem, words(credit)))
        chosen: dict[str, str] = {}
        for word in sorted(weights, key=lambda word: (-weights[word], word)):
            if len(chosen) < _WANTED and self._stem(word) not in named:
                chosen.setdefault(self._stem(word), word)
        return sorted(chosen.values()) if len(chosen) >= _FEWEST else []


@cache
def _is_telling(word: str) -> bool:
    return word not in ENGLISH_STOP_WORDS and not _NOISE.fullmatch(word) and is_clean(word)
