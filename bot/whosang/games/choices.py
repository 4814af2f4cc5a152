"""Wrong choices that are plausible, and certainly wrong."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

from whosang.games.options import DECADES, Options
from whosang.games.pool import CATCH_ALL, is_offered, is_revival, pool, tier
from whosang.games.spoilers import mentions
from whosang.library import WELL_KNOWN, Artist, Library, Song
from whosang.text.explicit import is_clean
from whosang.text.genres import FAMILIES, FAMILY_OF, genre_label
from whosang.text.names import main_title, name_key, title_key

WRONG = 3
_LONGEST = 70  # characters; a button would cut a longer choice
_YEARS = (3, 6, 12, 100)
_FAME_RATIO = 2.5
_SAMPLE = 60
_NEIGHBOURS = (
    ("rock", "metal"),
    ("rock", "folk"),
    ("country", "folk"),
    ("rnb", "hip-hop"),
    ("rnb", "dance"),
    ("rnb", "blues"),
    ("jazz", "easy listening"),
    ("christmas", "easy listening"),
)
_ARGUABLE = 0.15  # a share of a song's labels, or of its act's songs, that makes a family a fair answer too


@dataclass(frozen=True)
class Rivals:
    """The songs whose acts and titles serve as wrong choices, and which songs are versions of one another."""

    by_year: dict[tuple[str, int, str | None], list[Song]]  # by pack, year and family, or None for all families
    versions: dict[str | int, list[Song]]  # by title key and by text group, where there are several


def rivals(library: Library) -> Rivals:
    """Index a library for wrong choices."""
    by_year: defaultdict[tuple[str, int, str | None], list[Song]] = defaultdict(list)
    versions: defaultdict[str | int, list[Song]] = defaultdict(list)
    for song in library.songs.values():
        if is_offered(song) and not is_revival(library, song) and (song.pack or song.standing <= WELL_KNOWN):
            by_year[song.pack, song.year, None].append(song)
            by_year[song.pack, song.year, song.family].append(song)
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
    fame = library.artists[song.lead].points

    def is_as_famous(other: Song) -> bool:
        return fame / _FAME_RATIO <= library.artists[other.lead].points <= fame * _FAME_RATIO

    chosen: list[str] = []
    for other in _neighbours(library, song, rng, is_as_famous):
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
    for other in _neighbours(library, song, rng, lambda other: tier(other) == tier(song)):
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
    """Families of the song's era under which neither it, its other versions nor much of its act's work is filed."""
    career = Counter(other.family for other in library.artists[song.lead].songs)
    labels = library.db.execute("SELECT genre FROM genre_labels WHERE song_id = ? AND share >= ?", (song.id, _ARGUABLE))
    arguable = {"", *(other.family for other in versions(library, song)), *(FAMILY_OF[genre] for (genre,) in labels)}
    arguable |= {family for family, songs in career.items() if songs >= _ARGUABLE * career.total()}
    arguable |= {CATCH_ALL, *(family for pair in _NEIGHBOURS if song.family in pair for family in pair)}
    era = Counter(other.family for other in _around(library, song, _YEARS[1]))
    # Big families are often ruled out as arguable, so they are favoured here, or showing one would give it away.
    likely = sorted(FAMILIES, key=lambda family: rng.expovariate(1) / (era[family] + 0.1) ** 0.5)
    return [genre_label(family) for family in likely if family not in arguable][:WRONG]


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


def _around(library: Library, song: Song, years: int, family: str | None = None) -> list[Song]:
    by_year = library.derived(rivals).by_year
    return [
        other
        for year in range(song.year - years, song.year + years + 1)
        for other in by_year.get((song.pack, year, family), ())
    ]


def _neighbours(library: Library, song: Song, rng: Random, is_as_famous: Callable[[Song], bool]) -> Iterator[Song]:
    """Other songs, in random order within ever wider circles of era, genre and fame.

    They are drawn song by song, as the right one was, so that a famous act is as often a wrong choice as a right one.
    """
    for family in (song.family, None):
        for years in _YEARS:
            yield from islice(filter(is_as_famous, _shuffled(_around(library, song, years, family), rng)), _SAMPLE)
            if years >= _YEARS[2]:
                yield from islice(_shuffled(_around(library, song, years, family), rng), _SAMPLE)
    if song.pack:  # a small pack borrows from the charts
        known = pool(library, Options())
        yield from rng.sample(known, min(len(known), _SAMPLE))


def _shuffled(songs: list[Song], rng: Random) -> Iterator[Song]:
    """Empty a list in random order, paying only for the songs that are taken."""
    for left in range(len(songs), 0, -1):
        drawn = rng.randrange(left)
        yield songs[drawn]
        songs[drawn] = songs[left - 1]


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
