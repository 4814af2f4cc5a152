"""What a round asks."""

from dataclasses import dataclass
from typing import Literal

Difficulty = Literal["easy", "normal", "hard"]


@dataclass(frozen=True)
class Question:
    """One question of any game. Every string is plain text: the chat layer escapes and masks it."""

    key: str  # equal for two askings of the same thing, whatever their wrong choices
    kind: str
    prompt: str
    choices: tuple[str, ...]
    answer: int  # index into choices
    decade: int
    song_id: int | None = None  # the song to name, and link to, at the reveal
    fact: str = ""  # one line for the reveal
    clue: str = ""  # lines of the song, or its distinctive words
    family: str = ""
    bot_pick: int | None = None  # the classifier's choice, where it plays
    bot_words: tuple[str, ...] = ()
