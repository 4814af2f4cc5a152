"""The pieces of a song that people paste."""

import re
from collections.abc import Callable
from random import Random

_FEWEST_WORDS = 5  # nobody asks about "oh, oh, yeah"
_JOINED_LINES = 0.25
_BACKING_VOCALS = re.compile(r"\([^()]*\)")
_DROPPED_G = re.compile(r"(?<=[a-z]{2})in'(?!\w)")
_PUNCTUATION = re.compile(r"[^\w\s']+")


def lines_of(text: str, count: int, random: Random) -> str:
    """This many consecutive lines, from a place where they say something."""
    lines = [line for line in text.split("\n") if line]
    starts = list(range(max(1, len(lines) - count + 1)))
    random.shuffle(starts)
    pieces = ("\n".join(lines[start : start + count]) for start in starts)
    return next((piece for piece in pieces if len(set(piece.lower().split())) >= _FEWEST_WORDS), text)


def flattened(text: str) -> str:
    """On one line, in lower case, with no punctuation but apostrophes."""
    return " ".join(_PUNCTUATION.sub(" ", text.lower()).split())


def retyped(text: str, random: Random) -> str:
    """As another site might have it: no backing vocals, "-ing" for "-in'", and some lines run together."""
    lines = _DROPPED_G.sub("ing", _BACKING_VOCALS.sub("", text)).split("\n")
    return "".join(line + (" " if random.random() < _JOINED_LINES else "\n") for line in lines if line.strip())


FORMS: dict[str, Callable[[str, Random], str]] = {
    "whole song": lambda text, _: text,
    "flattened": lambda text, _: flattened(text),
    "retyped": retyped,
    "four lines": lambda text, random: lines_of(text, 4, random),
    "one line": lambda text, random: lines_of(text, 1, random),
}
