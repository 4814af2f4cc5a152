"""Wrong choices that are plausible, and certainly wrong."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from random import Random

from whosang.games.options import DECADES
from whosang.games.pool import is_offered, is_revival
from whosang.games.spoilers import mentions
from whosang.library import WELL_KNOWN, Artist, Library, Song
from whosang.text.explicit import is_clean
from whosang.text.genres import FAMILY_OF, genre_label
from whosang.text.names import main_title, name_key, title_key

WRONG = 3
_LONGEST = 70  # characters; a button would cut a longer choice
_YEARS = (3, 6, 12, 100)
_FAME_RATIO = 2.5
_SAMPLE = 60


@dataclass(frozen=True)
class Rivals:
    """The songs whose acts and titles serve as wrong choices, and which songs are versions of one another."""

    by_year: dict[tuple[str, int], list[Song]]  # by pack and year
    versions: dict[str | int, list[Song]]  # by title key and by text group, where there are several


def rivals(library: Library) -> Rivals:
    """Index a library for wrong choices."""
    by_year = defaultdict(list)
    versions: defaultdict[str | int, list[Song]] = defaultdict(list)
    for song in library.songs.values():
        if is_offered(song) and not is_revival(library, song) and (song.pack or song.standing <= WELL_KNOWN):
            by_year[song.pack, song.year].append(song)
        versions[title_key(song.title)].append(song)
        if song.text_group:
            versions[song.text_group].append(song)
    return Rivals(dict(by_year), {key: songs for key, songs in versions.items() if len(songs) > 1})


def versions(library: Library, song: Song) -> list[Song]:
    """The song, and all with its title or its words."""
    known = library.derived(rivals).versions
    return [song, *known.get(title_key(song.title), ()), *known.get(song.text_group, ())]


def wrong_artists(library: Library, song: Song, clue: str, rng: Random, among: Collection[str] | None) -> list[str]:
    """The keys of acts of the same era, genre and fame who never sang these words; from `among`, if given."""
    singers = {key for version in versions(library, song) for key in version.artists}
    chosen: list[str] = []
    for other in _neighbours(library, song, rng, lambda song: library.artists[song.lead].points):
        act = library.artists[other.lead]
        if (
            act.key not in singers
            and (among is None or act.key in among)
            and len(act.name) <= _LONGEST
            and not any(_is_kin(act, library.artists[key]) for key in (*song.artists, *chosen))
            and not mentions(clue, [act.name])
            and not _sings(library, act.songs, clue)
        ):
            chosen.append(act.key)
            if len(chosen) == WRONG:
                break
    return chosen


def wrong_titles(library: Library, song: Song, clue: str, rng: Random) -> list[str]:
    """Titles of the same era, genre and fame whose songs do not have these words."""
    taken = {title_key(version.title) for version in versions(library, song)}
    chosen: list[str] = []
    for other in _neighbours(library, song, rng, lambda song: song.points):
        title = main_title(other.title)
        if (
            title_key(title) not in taken
            and len(title) <= _LONGEST
            and is_clean(title)
            and not mentions(clue, [title])
            and not _sings(library, versions(library, other), clue)
        ):
            taken.add(title_key(title))
            chosen.append(title)
            if len(chosen) == WRONG:
                break
    return chosen


def wrong_genres(library: Library, song: Song, rng: Random) -> list[str]:
    """Families of the song's era under which no source files it, its other versions or its act's other songs."""
    arguable = {other.family for other in (*versions(library, song), *library.artists[song.lead].songs)}
    labels = library.db.execute("SELECT genre FROM genre_labels WHERE song_id = ?", (song.id,))
    arguable |= {"", *(FAMILY_OF[genre] for (genre,) in labels)}
    era = [other.family for other in _around(library, song, _YEARS[1])]
    families = [*rng.sample(era, min(len(era), 200)), *rng.sample(sorted(set(FAMILY_OF.values())), WRONG * 3)]
    return [genre_label(family) for family in dict.fromkeys(families) if family not in arguable][:WRONG]


def wrong_decades(library: Library, song: Song, rng: Random) -> list[str]:
    """Decades in which no version of the song was on the chart."""
    charted = {
        year // 10 * 10
        for version in versions(library, song)
        for year in range(version.year, int(version.last_week[:4] or version.year) + 1)
    }
    free = [decade for decade in DECADES if decade not in charted]
    return [f"{decade}s" for decade in rng.sample(free, min(WRONG, len(free)))]


def _is_kin(one: Artist, other: Artist) -> bool:
    """Whether one's name holds the other's, as with namesakes, or a singer with and without a band."""
    shorter, longer = sorted((name_key(one.name), name_key(other.name)), key=len)
    return shorter in longer


def _around(library: Library, song: Song, years: int) -> list[Song]:
    by_year = library.derived(rivals).by_year
    return [
        other
        for year in range(song.year - years, song.year + years + 1)
        for other in by_year.get((song.pack, year), ())
    ]


def _neighbours(library: Library, song: Song, rng: Random, fame: Callable[[Song], int]) -> Iterator[Song]:
    """Other songs, in random order within ever wider circles of era, genre and fame.

    They are drawn song by song, as the right one was, so that a famous act is as often a wrong choice as a right one.
    """
    own = math.log1p(fame(song))
    for same_family in (True, False):
        for years in _YEARS:
            near = [other for other in _around(library, song, years) if not same_family or other.family == song.family]
            near = rng.sample(near, min(len(near), _SAMPLE * 4))
            alike = [other for other in near if abs(math.log1p(fame(other)) - own) <= math.log(_FAME_RATIO)]
            yield from alike[:_SAMPLE]
            if years >= _YEARS[1]:
                yield from near[:_SAMPLE]
    if song.pack:  # a small pack borrows from the charts
        known = [other for (pack, _), songs in library.derived(rivals).by_year.items() if not pack for other in songs]
        yield from rng.sample(known, min(len(known), _SAMPLE))


def _sings(library: Library, songs: Collection[Song], clue: str) -> bool:
    """Whether any of these songs has one of the clue's longer lines, however it is punctuated."""
    lines = [line for line in clue.split("\n") if line.count(" ") >= 4] if "\n" in clue else []
    ids = ",".join(str(song.id) for song in songs if song.has_lyrics)
    if not (lines and ids):
        return False
    patterns = ["%" + re.sub(r" ?[^\w ]+ ?", "%", line) + "%" for line in lines]
    query = (
        f"SELECT 1 FROM lyrics WHERE song_id IN ({ids}) AND ({' OR '.join(['text LIKE ?'] * len(patterns))}) LIMIT 1"
    )
    return library.db.execute(query, patterns).fetchone() is not None
