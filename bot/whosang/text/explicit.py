"""Find and mask explicit words. Slurs are masked under every setting; the rest only where a server keeps it clean."""

import re
import tomllib

from whosang.settings import SHIPPED_DATA

_LISTS = tomllib.loads((SHIPPED_DATA / "explicit.toml").read_text(encoding="utf-8"))


def _pattern(*kinds: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(p for kind in kinds for p in _LISTS[kind])})(?![^\W_])", re.IGNORECASE)


_SLURS = _pattern("slurs")
_MASKED = _pattern("slurs", "profanity")
_ADULT = _pattern("adult")
_UNSUITABLE = _pattern("slurs", "profanity", "adult")


def mask(text: str, *, allow_profanity: bool = False) -> str:
    """The text with all but the first letter of each listed word hidden."""
    return (_SLURS if allow_profanity else _MASKED).sub(lambda word: word[0][0] + "•" * (len(word[0]) - 1), text)


def is_clean(text: str) -> bool:
    """Whether the text has no slur, no profanity and nothing sexual, masked or not."""
    return not _UNSUITABLE.search(text)


def adult_words(text: str) -> set[str]:
    """The different words of a text that are about sex or drugs."""
    return {word.lower() for word in _ADULT.findall(text)}
