"""Which songs a match draws from."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from whosang.games.options import Options
from whosang.library import COVER_ACTS, WELL_KNOWN, Library, Song
from whosang.text.genres import FAMILIES

CATCH_ALL = "pop"  # any hit can be called this, so a genre question has it neither as right nor as wrong
_STANDING = {"easy": 15, "normal": 45, "hard": WELL_KNOWN}
_ROOMY = 40  # a narrow filter reaches down to lesser hits until its pool is this big
_GENERATION = 25  # years
_OBSCURE = 250  # but no further than this standing


@dataclass(frozen=True)
class Shelves:
    """The songs that can give a clue, best known first, and the pools already cut from them."""

    by_pack: dict[str, list[Song]]  # "" holds the charted songs
    pools: dict[tuple[object, ...], list[Song]]


def shelves(library: Library) -> Shelves:
    """Sort a library's playable songs."""
    by_pack = defaultdict(list)
    for song in sorted(library.songs.values(), key=lambda song: (song.standing, song.id)):
        if (song.has_lyrics or song.clue_words) and is_offered(song) and not is_revival(library, song):
            by_pack[song.pack].append(song)
    return Shelves(dict(by_pack), {})


def is_offered(song: Song) -> bool:
    """Whether a song may appear in a lyrics game, even as a wrong choice."""
    return not song.blocked and song.lead not in COVER_ACTS


def tier(song: Song) -> int:
    """How many of the difficulties find a song too obscure."""
    return sum(song.standing > limit for limit in _STANDING.values())


def is_revival(library: Library, song: Song) -> bool:
    """Whether this is an old Christmas record that streaming brought in decades late, so that its year misleads."""
    career = library.artists[song.lead].songs
    return song.debut[5:7] in ("12", "01") and song.year - career[len(career) // 2].year > _GENERATION


def pool(library: Library, options: Options, unseen: Collection[int] = ()) -> list[Song]:
    """The songs that fit a match's options. `unseen` holds those that the classifier never trained on."""
    shelf = library.derived(shelves)
    key = (options.pack, options.decade, options.genre, options.difficulty, options.ask, options.versus)
    if key not in shelf.pools:
        songs = [song for song in shelf.by_pack.get(options.pack, ()) if _fits(song, options, unseen)]
        # A pack has no charts to rank it by, and the classifier's unseen songs are too few to cut.
        if not options.pack and not (options.versus and options.difficulty != "easy"):
            known = sum(song.standing <= _STANDING[options.difficulty] for song in songs)
            best = _balanced(songs, known) if options.ask == "genre" else songs[: max(known, _ROOMY)]
            songs = [song for song in best if song.standing <= _OBSCURE]
        shelf.pools[key] = songs
    return shelf.pools[key]


def _balanced(songs: list[Song], total: int) -> list[Song]:
    """The best known of each family in like numbers, or "rock" would be the answer to most genre questions."""
    each = max(total, _ROOMY) // len(FAMILIES)
    return [song for family in FAMILIES for song in [song for song in songs if song.family == family][:each]]


def _fits(song: Song, options: Options, unseen: Collection[int]) -> bool:
    return (
        options.decade in (None, song.decade)
        and options.genre in ("", song.genre, song.family)
        and (not options.versus or song.id in unseen)
        and (options.ask != "genre" or song.family not in ("", CATCH_ALL))
        and (options.ask != "title" or "/" not in song.title)  # a double A-side has the words of only one side
        and (options.ask != "decade" or bool(song.year))
    )
