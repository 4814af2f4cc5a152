"""Keep the classifiers and the look-up from answering the bot's own quiz."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from whosang.games.choices import versions
from whosang.games.question import Question
from whosang.games.spoilers import SMALL_WORDS
from whosang.library import Library, Song
from whosang.text.words import words

_CLUE_IN_TEXT = 0.5  # share of a clue's word pairs
_TEXT_FROM_CLUE = 0.6  # share of a text's telling words, or of its word pairs
_FEW = 3


@lru_cache(maxsize=2048)
def _clue_prints(clue: str) -> tuple[frozenset[str], frozenset[int]]:
    return _prints(clue)


def _prints(text: str) -> tuple[frozenset[str], frozenset[int]]:
    """A text's telling words, and its word pairs."""
    said = words(text)
    return frozenset(said) - SMALL_WORDS, frozenset(map(hash, pairwise(said)))


def is_in_play(library: Library, questions: Iterable[Question], text: str, match: Song | None) -> bool:
    """Whether a text has a live clue in it, is mostly taken from one, or has enough of one to be looked up by it.

    A live song's other lines are not refused: that would tell a cheat which song is live.
    """
    telling, pairs = _prints(text)
    same_words = {s.id for s in versions(library, match) if s.text_group == match.text_group} if match else set()
    for question in questions:
        if not question.clue:
            continue
        clue_words, clue_pairs = _clue_prints(question.clue)
        shared_words, shared_pairs = len(clue_words & telling), len(clue_pairs & pairs)
        if (
            shared_words >= max(_FEW, _TEXT_FROM_CLUE * len(telling))
            or shared_pairs >= max(_FEW, _TEXT_FROM_CLUE * len(pairs))
            or (shared_words >= _FEW and shared_pairs >= _CLUE_IN_TEXT * len(clue_pairs))
            or (shared_pairs >= _FEW and question.song_id in same_words)
        ):
            return True
    return False
