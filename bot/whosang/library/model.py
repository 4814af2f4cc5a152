"""Songs and artists."""

from dataclasses import dataclass
from hashlib import blake2b

from whosang.text.genres import FAMILY_OF

WELL_KNOWN = 110  # a song whose standing is this or better is one that people know
COVER_ACTS = frozenset({"gleecast"})  # they sing only others' songs, so their words say nothing about them


def song_id(title: str, credit: str) -> int:
    """The id of a song as the chart prints it. Stored guesses hold these ids, so this may never change."""
    return int.from_bytes(blake2b(f"{title}\n{credit}".encode(), digest_size=8).digest()) >> 1


@dataclass(frozen=True, slots=True)
class Song:
    """One title under one credit. `schema.sql` describes the fields."""

    id: int
    title: str
    credit: str
    artists: tuple[str, ...]
    year: int
    debut: str
    last_week: str
    peak: int
    weeks: int
    weeks_at_one: int
    points: int
    genre: str
    standing: int
    text_group: int
    clue_words: str
    pack: str
    blocked: bool
    has_lyrics: bool

    @property
    def lead(self) -> str:
        """The key of the first credited act."""
        return self.artists[0]

    @property
    def decade(self) -> int:
        """The decade of its debut, such as 1980."""
        return self.year // 10 * 10

    @property
    def family(self) -> str:
        """Its genre's family, or "" when unknown."""
        return FAMILY_OF.get(self.genre, "")


@dataclass(frozen=True, slots=True)
class Artist:
    """An act, with every song that credits it, oldest first."""

    key: str
    name: str
    spellings: tuple[str, ...]
    songs: tuple[Song, ...]
    weeks: int
    points: int
