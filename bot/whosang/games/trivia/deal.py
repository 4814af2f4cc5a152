"""What a kind of question is handed, and what it hands back."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from whosang.games.question import Difficulty
from whosang.games.trivia.stock import STANDINGS, Stock
from whosang.games.trivia.wording import label
from whosang.library import Library, Song
from whosang.text.dates import long_date
from whosang.text.names import title_key

T = TypeVar("T")
WRONG_CHOICES = 3


@dataclass(frozen=True)
class Draft:
    """A question before its choices are shuffled."""

    about: object  # with the kind, this makes the question's key
    prompt: str
    right: str
    wrong: list[str]
    fact: str
    song: Song | None = None


def among_songs(prompt: str, song: Song, rivals: list[Song], fact: str, about: object = None) -> Draft | None:
    """A question whose choices are songs, if it has a full set."""
    if len(rivals) < WRONG_CHOICES:
        return None
    return Draft(about or song.id, prompt, label(song), [label(rival) for rival in rivals], fact, song)


@dataclass(frozen=True)
class Deal:
    """One decade's stock, with the means to draw from it at one difficulty."""

    library: Library
    stock: Stock
    rng: Random
    difficulty: Difficulty

    @property
    def as_of(self) -> str:
        """Dates a measure that a later chart could change. Any song can return."""
        return f"As of {long_date(self.library.weeks[-1])}"

    @property
    def span(self) -> str:
        """The decade, with its last chart while it is still running."""
        decade = self.stock.decade
        return f"the {decade.start}s" + ("" if decade.over else f" (to {long_date(decade.weeks[-1])})")

    def level(self, easy: T, normal: T, hard: T) -> T:
        """The value for this difficulty."""
        return {"easy": easy, "normal": normal, "hard": hard}[self.difficulty]

    def is_known(self, song: Song) -> bool:
        """Whether a song is famous enough for this difficulty."""
        return song.standing < STANDINGS[self.difficulty].stop

    def some(self, items: Sequence[T], count: int = 40) -> list[T]:
        """Up to so many of the items, in random order."""
        return self.rng.sample(items, min(count, len(items)))

    def subject(
        self, accept: Callable[[Song], bool] = lambda _: True, among: Sequence[Song] | None = None
    ) -> Song | None:
        """A song to ask about."""
        songs = self.some(self.stock.subjects[self.difficulty] if among is None else among, 20)
        return next((song for song in songs if self.is_known(song) and accept(song)), None)

    def rivals(self, song: Song, accept: Callable[[Song], bool], among: Sequence[Song] | None = None) -> list[Song]:
        """Wrong choices, known as well as the song is: the harder the game, the closer to it in time and genre."""
        likeness = self.level(0.1, 0.4, 1.0)

        def distance(other: Song) -> float:
            unlike = abs(other.year - song.year) / 3 + (other.family != song.family)
            return likeness * unlike + abs(other.standing - song.standing) / 60 + self.rng.random()

        candidates = filter(accept, self.some(self.stock.known if among is None else among, 60))
        return distinct(song, sorted(candidates, key=distance))


def distinct(song: Song, candidates: Iterable[Song], *, same_act: bool = False) -> list[Song]:
    """The first candidates that share no title, and unless allowed no act, with the song or with each other."""
    titles, acts, chosen = {title_key(song.title)}, {song.credit, *song.artists}, []
    for other in candidates:
        title, names = title_key(other.title), (other.credit, *other.artists)  # two acts can share a name
        if title not in titles and (same_act or acts.isdisjoint(names)):
            titles.add(title)
            acts.update(names)
            chosen.append(other)
            if len(chosen) == WRONG_CHOICES:
                break
    return chosen
