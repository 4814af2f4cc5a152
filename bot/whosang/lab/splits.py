"""Which songs are learned from and which are held out. Only hashes of ids and names decide, never the row order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b

from whosang.lab.corpus import Lyric, known_acts

_PARTS = 5  # one part in five is held out


@dataclass(frozen=True)
class Split:
    """Songs to learn from and songs to be scored on, with no words in common beyond chance."""

    train: list[Lyric]
    test: list[Lyric]


def stable_hash(*parts: object) -> int:
    """A number that depends on these values alone, in every run."""
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=8).digest())


def genre_split(corpus: Sequence[Lyric], *, validation: bool = False) -> Split:
    """A fifth of the acts are held out. With `validation`, a fifth of the rest are, and the test acts are absent."""
    songs = genre_split(corpus).train if validation else corpus
    return hold_out(songs, [song for song in songs if stable_hash("genre", validation, song.artist) % _PARTS == 0])


def artist_split(corpus: Sequence[Lyric], *, validation: bool = False) -> Split:
    """A fifth of each known act's library songs are held out. `train` also has the songs of all other acts."""
    songs = artist_split(corpus).train if validation else corpus
    acts = known_acts(corpus)
    own = defaultdict(list)
    for song in sorted(songs, key=lambda song: stable_hash("artist", validation, song.id)):
        if song.in_library and song.artist in acts:
            own[song.artist].append(song)
    return hold_out(songs, [song for act in sorted(own) for song in own[act][: round(len(own[act]) / _PARTS)]])


def hold_out(songs: Sequence[Lyric], test: list[Lyric]) -> Split:
    """Hold these songs out. Their covers and remixes are not learned from either."""
    held = {song.group for song in test}
    return Split([song for song in songs if song.group not in held], test)
