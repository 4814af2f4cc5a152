"""What a round asks."""

from dataclasses import dataclass
from typing import Any, Literal, Self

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
    song: str = ""  # its title and credit, which a new library cannot take away in mid-round
    clue_ids: tuple[str, ...] = ()  # what the "bad clue" button retires
    accepted: tuple[str, ...] = ()  # the keys of the right typed answers
    hints: tuple[str, ...] = ()
    bot_pick: int | None = None  # the classifier's choice, where it plays
    bot_words: tuple[str, ...] = ()

    @property
    def solution(self) -> str:
        """The right choice."""
        return self.choices[self.answer]

    @property
    def is_words(self) -> bool:
        """Whether the clue is loose words; real lines are always two or more."""
        return bool(self.clue) and "\n" not in self.clue

    @classmethod
    def from_stored(cls, fields: dict[str, Any]) -> Self:
        """The question whose `vars` went through JSON."""
        restored: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
        return cls(**restored)
