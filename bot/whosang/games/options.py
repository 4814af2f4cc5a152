"""A match's options, and reading them from words typed loosely and in any order."""

import json
import re
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self

from rapidfuzz import process
from rapidfuzz.distance import OSA

from whosang.errors import WhoSangError
from whosang.games.question import Difficulty
from whosang.text.genres import FAMILIES, GENRES, genre_label
from whosang.text.names import name_key
from whosang.text.words import words

Game = Literal["whosang", "trivia", "daily"]
Ask = Literal["artist", "title", "genre", "decade"]
DECADES = tuple(range(1950, 2030, 10))
MAX_ROUNDS = 50
_MOST_WORDS = 12


@dataclass(frozen=True)
class Options:
    """Everything that the starter of a match chooses."""

    game: Game = "whosang"
    rounds: int = 5
    decade: int | None = None
    genre: str = ""  # a family, or a genre that is not one
    difficulty: Difficulty = "normal"
    ask: Ask = "artist"
    typed: bool = False
    versus: bool = False
    pack: str = ""
    day: str = ""  # of a daily

    def __post_init__(self) -> None:
        if not 1 <= self.rounds <= MAX_ROUNDS:
            raise WhoSangError(f"A match has 1 to {MAX_ROUNDS} rounds.")
        if (self.ask == "decade" and self.decade) or (self.ask == "genre" and self.genre):
            raise WhoSangError(f"Asking for the {self.ask} with a {self.ask} filter would give every answer away.")
        if self.versus and (self.typed or self.ask != "artist" or self.pack):
            raise WhoSangError("The bot plays by picking one of four charted artists, so `versus` can't go with that.")

    def to_json(self) -> str:
        """As stored with the match."""
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> Self:
        """The inverse of `to_json`."""
        return cls(**json.loads(text))

    def describe(self) -> str:
        """The choices that differ from the defaults, such as "1980s · Country · typed"."""
        parts: list[object] = [self.pack, self.decade and f"{self.decade}s", self.genre and genre_label(self.genre)]
        parts += [self.difficulty != "normal" and self.difficulty, self.typed and "typed", self.versus and "versus"]
        return " · ".join(str(part) for part in parts if part)


_SPELLED = ("fifties", "sixties", "seventies", "eighties", "nineties", "noughties", "twenty tens", "twenties")
_DECADE_NAMES = dict(zip(_SPELLED, DECADES, strict=True)) | {"aughts": 2000, "tens": 2010, "twenty twenties": 2020}
_GENRE_NAMES = {name: name for name in (*GENRES, *FAMILIES)} | {
    "r&b": "rnb",
    "rhythm and blues": "rnb",
    "rap": "hip-hop",
    "disco": "dance",
    "edm": "dance",
    "electronic": "dance",
    "rock and roll": "rock",
    "hard rock": "metal",
    "heavy metal": "metal",
    "prog": "progressive rock",
    "prog rock": "progressive rock",
    "alt": "alternative",
    "xmas": "christmas",
}
_WORDS: dict[str, tuple[str, Any]] = {
    **{name: ("decade", decade) for name, decade in _DECADE_NAMES.items()},
    **{name: ("genre", genre) for name, genre in _GENRE_NAMES.items()},
    **{name: ("difficulty", name) for name in ("easy", "normal", "hard")},
    "medium": ("difficulty", "normal"),
    **{name + s: ("ask", name) for name in ("artist", "title", "genre", "decade") for s in ("", "s")},
    "song": ("ask", "title"),
    **dict.fromkeys(("typed", "type", "typing"), ("typed", True)),
    "buttons": ("typed", False),
    **dict.fromkeys(("versus", "vs"), ("versus", True)),
}
_BY_KEY = {name_key(name): meaning for name, meaning in _WORDS.items()}
_PADDING = {"the", "round", "rounds", "questions", "music", "mode", "pack"}


def parse_decade(text: str) -> int | None:
    """The decade in "80s", "'80s", "1980s", "1985" or "the eighties"; None for anything else."""
    key = name_key(text[:40])
    if number := re.fullmatch(r"(\d\d|\d{4})s?", key):
        year = int(number[1]) + (0 if len(number[1]) == 4 else 1900 if int(number[1]) >= 50 else 2000)
        return year // 10 * 10 if year // 10 * 10 in DECADES else None
    field, value = _BY_KEY.get(key, ("", None))
    return value if field == "decade" else None


def parse_genre(text: str) -> str | None:
    """The genre or family in "R&B", "hip hop" or "Country"; None for anything else."""
    field, value = _BY_KEY.get(name_key(text[:40]), ("", None))
    return value if field == "genre" else None


def parse_options(text: str, game: Game = "whosang", packs: Iterable[str] = ()) -> Options | None:
    """The options in a few words. None when the words are something else, such as lyrics."""
    tokens = text.replace(",", " ").split()
    if len(tokens) > _MOST_WORDS:
        return None
    known = {name_key(pack): ("pack", pack) for pack in packs} | _BY_KEY
    found, unknown = _read(tokens, known)
    if unknown:
        guesses = {word: _nearest(word, [*_WORDS, *packs]) for word in unknown}
        strange = [word for word, guess in guesses.items() if not guess]
        if len(strange) > 1 or (len(tokens) > 2 and len(found) < len(unknown)) or (strange and not found):
            return None
        if strange:
            raise WhoSangError(f"I don't know one of those options. `/help {game}` lists them.")
        meant = " ".join(guesses.get(token) or re.sub(r"[^\w&'-]", "", token[:30]) for token in tokens)
        raise WhoSangError(f"Did you mean `{game} {meant}`?")
    chosen: dict[str, Any] = {}
    for field, value in found:
        if chosen.setdefault(field, value) != value:
            raise WhoSangError(f"Choose just one {'number of rounds' if field == 'rounds' else field}.")
    if game == "trivia" and chosen.keys() - {"rounds", "decade", "difficulty"}:
        raise WhoSangError("Trivia takes a decade, a number of rounds and a difficulty, such as `trivia 80s 10 hard`.")
    return replace(Options(game), **chosen)


def _read(tokens: list[str], known: dict[str, tuple[str, Any]]) -> tuple[list[tuple[str, Any]], list[str]]:
    """What the tokens mean, longest phrase first, and the tokens that mean nothing."""
    found: list[tuple[str, Any]] = []
    unknown = []
    while tokens:
        size = next((n for n in range(len(tokens), 1, -1) if name_key(" ".join(tokens[:n])) in known), 1)
        phrase, tokens = " ".join(tokens[:size]), tokens[size:]
        decade = parse_decade(phrase)
        if _is_count(phrase):
            found.append(("rounds", int(phrase)))
        elif meaning := ("decade", decade) if decade else known.get(name_key(phrase)):
            found.append(meaning)
        elif re.fullmatch(r"(\d\d)?\d0s", name_key(phrase)):
            raise WhoSangError(f"The Hot 100 runs from the {DECADES[0]}s to the {DECADES[-1]}s.")
        elif phrase.lower() not in _PADDING:
            unknown.append(phrase)
    return found, unknown


def _is_count(phrase: str) -> bool:
    """Whether this is a number of rounds, right or wrong. "80" and "1985" are decades."""
    if not re.fullmatch(r"-?[0-9]{1,9}", phrase):
        return False
    return int(phrase) not in range(60, 100, 10) and not (len(phrase) == 4 and parse_decade(phrase))


def _nearest(word: str, names: list[str]) -> str | None:
    typed = "".join(words(word[:40]))
    best = process.extractOne(typed, names, scorer=OSA.distance, score_cutoff=(len(typed) > 2) + (len(typed) > 6))
    return best[0] if best else None
