"""All that WhoSang says of a text from its style alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from whosang.classify.artist_model import ArtistModel
from whosang.classify.features import KIND_SHIFT, WORD, Features, Floats, Keys, features
from whosang.classify.genre_model import GenreModel
from whosang.classify.screen import Screen
from whosang.classify.storage import load_arrays
from whosang.errors import WhoSangError
from whosang.settings import SHIPPED_MODELS, Settings
from whosang.text.clean import clean_lyrics
from whosang.text.genres import FAMILIES, GENRES

MODEL_FILE = "whosang.npz"
MAX_CHARS = 50_000  # the longest charted song has about a fifth of this
TOO_LONG = f"That is too long for a song: the limit is {MAX_CHARS:,} characters."
_ARTISTS = 5
_WORDS = 8
_CLUE_WORDS = 60  # `choose` scores a clue once for each of this many of its words
_DISCORD = re.compile(r"<(?:a?:\w{1,32}:|@[!&]?|#|t:)\d{1,20}(?::\w)?>|https?://\S+|```\w{1,12}\n")


@dataclass(frozen=True, slots=True)
class Likeness:
    """An act that may have sung a text, with the probability."""

    key: str
    name: str
    p: float


@dataclass(frozen=True, slots=True)
class Reading:
    """Everything is ordered from the most likely down, and empty when `abstained` gives a reason."""

    families: dict[str, float] = field(default_factory=dict)
    genres: dict[str, float] = field(default_factory=dict)
    decades: dict[str, float] = field(default_factory=dict)
    artists: tuple[Likeness, ...] = ()
    words: tuple[str, ...] = ()  # of the text, which drove the leading family
    abstained: str | None = None


@dataclass(frozen=True, slots=True)
class Pick:
    """The place of the chosen act among those offered, and the clue's words that decided it."""

    index: int
    words: tuple[str, ...]


@dataclass(frozen=True)
class Weights:
    """The contents of a model file."""

    screen: Screen
    genre: GenreModel
    artist: ArtistModel
    artist_keys: NDArray[np.str_]
    artist_names: NDArray[np.str_]
    unseen_songs: NDArray[np.int64]  # by known acts, and held out of the artist model with their near-duplicates


def model_path(settings: Settings) -> Path:
    """The operator's own model if they have trained one, and else the shipped one."""
    own = settings.trained_models / MODEL_FILE
    return own if own.exists() else SHIPPED_MODELS / MODEL_FILE


class Classifier:
    """It never changes once made, so any thread may use it."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._keys: list[str] = weights.artist_keys.tolist()
        self._names: list[str] = weights.artist_names.tolist()
        self._columns = {key: column for column, key in enumerate(self._keys)}
        self._decades: list[str] = weights.genre.decade_names.tolist()
        self.artist_keys = frozenset(self._columns)
        self.unseen_songs: frozenset[int] = frozenset(weights.unseen_songs.tolist())

    @classmethod
    def load(cls, settings: Settings) -> Self:
        """The classifier at `model_path`."""
        return cls(load_arrays(Weights, model_path(settings)))

    def read(self, text: str) -> Reading:
        """Judge a text as it was pasted, of up to `MAX_CHARS` characters."""
        lyrics = sung_words(text)
        seen = features(lyrics)
        if objection := self.weights.screen.objection(lyrics, seen):
            return Reading(abstained=objection)
        genre = self.weights.genre
        signals = genre.evidence.signals(seen)
        families = genre.families(signals)
        acts = self.weights.artist.acts(seen)
        closest: list[int] = (-acts).argsort()[:_ARTISTS].tolist()
        return Reading(
            _ranked(FAMILIES, families),
            _ranked(GENRES, genre.genres(signals, families)),
            _ranked(self._decades, genre.decades(signals)),
            tuple(Likeness(self._keys[act], self._names[act], float(acts[act])) for act in closest),
            _phrases(seen, genre.strongest(signals, families, 2 * _WORDS)),
        )

    def choose(self, text: str, artist_keys: Sequence[str]) -> Pick | None:
        """The likeliest of these acts to have sung a clue, however short; None unless it knows them all."""
        if not artist_keys or not self.artist_keys.issuperset(artist_keys):
            return None
        columns = [self._columns[key] for key in artist_keys]
        seen = features(sung_words(text))
        index = int(self.weights.artist.scores_among_equals(seen)[columns].argmax())
        lines = [line.split() for line in seen.folded.decode().split("\n")]

        def lead_without(word: str) -> float:
            """An unknown word takes its place, so that the clue keeps its length and gains no pair."""
            rest = "\n".join(" ".join("0x0x0" if own == word else own for own in line) for line in lines)
            scores = self.weights.artist.scores_among_equals(features(rest))[columns]
            return float(scores[index] - scores.mean())

        whole = lead_without("")
        words = list(dict.fromkeys(word for line in lines for word in line if word.strip("'")))[:_CLUE_WORDS]
        leads = sorted((lead_without(word), word) for word in words)
        return Pick(index, tuple(word.lstrip("'") for lead, word in leads[:_WORDS] if lead < whole))


def sung_words(text: str) -> str:
    """A paste without a lyric site's junk or Discord's mentions, emoji and links."""
    if len(text) > MAX_CHARS:
        raise WhoSangError(TOO_LONG)
    if "<" in text or "://" in text or "```" in text:
        text = _DISCORD.sub(" ", text)
    return clean_lyrics(text)


def _ranked(names: Sequence[str], probabilities: Floats) -> dict[str, float]:
    shares: list[float] = probabilities.tolist()
    return {names[index]: shares[index] for index in (-probabilities).argsort().tolist()}


def _phrases(text: Features, keys: Keys) -> tuple[str, ...]:
    """The text's own spelling of these keys. No word is shown twice, so the phrases never chain into a line."""
    spellings = text.spellings()
    shown: set[bytes] = set()
    phrases = []
    for key in keys.tolist():
        among, length = (text.words, 1) if key >> KIND_SHIFT == WORD else (text.pairs, 2)
        start = int((among == key).argmax())
        if shown.isdisjoint(words := spellings[start : start + length]):
            shown.update(words)
            phrases.append(b" ".join(words).decode())
            if len(phrases) == _WORDS:
                break
    return tuple(phrases)
