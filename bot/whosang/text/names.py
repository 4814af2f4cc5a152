"""Keys under which the spellings of one name, or one title, are equal."""

import re
from functools import lru_cache

from whosang.text.clean import plain
from whosang.text.words import words

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SAME_WORD = {"n": "and", "mister": "mr", "doctor": "dr", "saint": "st"} | {w: str(n) for n, w in enumerate(_NUMBERS)}
_LETTER_SIGNS = ((re.compile(r"\$(?!\d)"), "s"), (re.compile(r"(?<=\w)!(?=\w)"), "i"), (re.compile(r"[&+]"), " and "))
_ARTICLE = re.compile(r"^\W*the\s+(?=.*\w)", re.IGNORECASE)
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def name_words(name: str) -> list[str]:
    """A name's words, with signs read as letters and without a leading "The " (so The-Dream is not Dream)."""
    name = _ARTICLE.sub("", plain(name))
    for sign, letters in _LETTER_SIGNS:
        name = sign.sub(letters, name)
    return [_SAME_WORD.get(word, word) for word in words(name)]


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for JAY-Z and Jay Z, Ke$ha and Kesha, Jackson 5 and The Jackson Five."""
    return "".join(name_words(name)) or "".join(name.casefold().split())


def main_title(title: str) -> str:
    """A title without its parts in brackets."""
    return " ".join(_ASIDE.sub(" ", title).split()) or title


def title_key(title: str) -> str:
    """Equal for a title with and without its bracketed parts, and for "Lovin'" and "Loving"."""
    stems = (word.removesuffix("g") if word.endswith("ing") else word for word in name_words(main_title(title)))
    return "".join(stems) or title.strip()
