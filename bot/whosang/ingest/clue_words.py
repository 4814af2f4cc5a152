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
_FEWEST_SONGS_IF_SHORT = 30  # a rarer word of three letters is usually a syllable
_WORD = re.compile(r"(?<![\w'*-])[a-z]{3,}(?![\w'*-])")  # whole words: not the pieces of "l-l-love"
# Sung syllables, stretched letters, and grammar words as transcribers spell them.
_NOISE = re.compile(
    r"(?!(?:eye|way|away|awe|hay|hue|woe|ego)$)[aeiouhwy]+|[^aeiouy]+|.*(.)\1\1.*|(?:[bdlnt]a|[bdw]oo?){2,}"
    r"|(?:[bdlmnrst]|sh|wh?)(?:a|ah+|oh+|ooh+|uh+)|[dl]oo|dee|d[ou]m|[bdw]oo?p|shoo[bp]?|umm?|ohs|yeh|yup|yep|aight"
    r"|gonna|wanna|gotta|kinda|outta|lotta|lemme|gimme|tryna|imma|ima|finna|cause|cuz|coz|cos|til|till|bout|aint|yall"
    r"|dont|cant|wont|didnt|thats|youre|ive|got|just|did|does|let|wit|dat|dem|tha|thru|yes|ugh|unh|uhm|naw|nope|cha|gon|jus|woah|whoah|okay"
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
            if is_telling(word) and self._is_real(word)
        }
        named = set(map(self._stem, words(credit)))
        chosen: dict[str, str] = {}
        for word in sorted(weights, key=lambda word: (-weights[word], word)):
            if len(chosen) < _WANTED and self._stem(word) not in named:
                chosen.setdefault(self._stem(word), word)
        return sorted(chosen.values()) if len(chosen) >= _FEWEST else []

    def _is_real(self, word: str) -> bool:
        """False for typos, and for "lovin", which looks rare only because most people type its apostrophe."""
        fewest = _FEWEST_SONGS if len(word) > 3 else _FEWEST_SONGS_IF_SHORT
        return self._songs_with[word] >= max(fewest, self._songs_with[f"{word}g"] if word.endswith("in") else 0)


@cache
def is_telling(word: str) -> bool:
    """False for a stop word, a sung syllable or an explicit word."""
    return word not in ENGLISH_STOP_WORDS and not _NOISE.fullmatch(word) and is_clean(word)
