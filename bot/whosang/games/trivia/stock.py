"""The songs, weeks and acts that each decade's questions may draw on."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations

from whosang.games.question import Difficulty
from whosang.games.trivia.wording import LONGEST_CHOICE, label
from whosang.library import COVER_ACTS, WELL_KNOWN, Library, Song
from whosang.library.charts import holders
from whosang.library.decades import Decade, Score, decade_of, decades, scores
from whosang.text.explicit import is_clean
from whosang.text.names import name_key, name_words, title_key
from whosang.text.words import words

STANDINGS: dict[Difficulty, range] = {"easy": range(26), "normal": range(61), "hard": range(16, WELL_KNOWN + 1)}


@dataclass(frozen=True)
class Stock:
    """One decade's material. Each song in it is fit to show, unless a field says otherwise."""

    decade: Decade
    known: list[Song]  # the well-known songs that entered the chart in the decade
    subjects: dict[Difficulty, list[Song]]
    scores: dict[int, Score]  # of the known songs and the decade's number ones, by id
    toppers: list[Song]  # at number one in the decade, whenever they entered
    number_ones: dict[str, Song]  # by week, for all decades, fit or not
    number_twos: dict[str, Song]  # by week, those that never rose higher; empty in the built-in library
    number_one_counts: dict[str, int]  # by act, where the count is beyond dispute
    one_hit_wonders: list[Song]
    singers: dict[int, tuple[str, ...]]  # for a known song's id, every act with a hit of that title or those words


def is_fit(song: Song) -> bool:
    """Whether a song may be shown to everyone, and fits on a button."""
    text = label(song)
    return not song.blocked and song.lead not in COVER_ACTS and len(text) <= LONGEST_CHOICE and is_clean(text)


def stocks(library: Library) -> dict[int, Stock]:
    """Each decade's stock. An index for `Library.derived`."""
    known = _known_songs(library)
    singers = _singers(library, known)
    wonders = _one_hit_wonders(library, known)
    ones, twos = holders(library, 1), holders(library, 2)
    result = {}
    for start, decade in library.derived(decades).items():
        own = [song for song in known if song.decade == start]
        ids = {song.id for song in own}
        kept = {s.song.id: s for s in scores(library, start) if s.weeks_at_one or s.song.id in ids}
        toppers = [score.song for score in kept.values() if score.weeks_at_one]
        result[start] = Stock(
            decade,
            known=own,
            subjects={level: [s for s in own if s.standing in span] for level, span in STANDINGS.items()},
            scores=kept,
            toppers=list(filter(is_fit, toppers)),
            number_ones=ones,
            number_twos={w: s for w, s in twos.items() if decade_of(w) == start and s.peak == 2 and s.id in singers},
            number_one_counts=_undisputed_counts(library, toppers),
            one_hit_wonders=[song for song in wonders if song.decade == start],
            singers=singers,
        )
    return result


def _known_songs(library: Library) -> list[Song]:
    """Leaves out a song that its act charted twice, since "its peak" or "its year" would have two answers."""
    known = [song for song in library.charted if song.standing <= WELL_KNOWN and is_fit(song)]
    leads = {song.lead for song in known}
    versions = Counter((lead, name_key(song.title)) for lead in leads for song in library.artists[lead].songs)
    return [song for song in known if versions[song.lead, name_key(song.title)] == 1]


def _singers(library: Library, known: list[Song]) -> dict[int, tuple[str, ...]]:
    acts: defaultdict[str | int, tuple[str, ...]] = defaultdict(tuple)
    for song in library.songs.values():
        acts[title_key(song.title)] += song.artists
        if song.text_group:
            acts[song.text_group] += song.artists
    return {
        song.id: tuple({*acts[title_key(song.title)], *acts[song.text_group], *_named_within(library, song.credit)})
        for song in known
    }


def _named_within(library: Library, credit: str) -> set[str]:
    """Acts whose names, of two words or more, are a part of the credit: Elton John in The Elton John Band."""
    parts = name_words(credit)
    runs = (parts[start:end] for start, end in combinations(range(len(parts) + 1), 2))
    return {key for run in runs if 1 < len(run) < len(parts) and (key := "".join(run)) in library.artists}


def _spaced(name: str) -> str:
    return f" {' '.join(words(name)).removeprefix('the ')} "


def _undisputed_counts(library: Library, songs: list[Song]) -> dict[str, int]:
    """Only for an act whose songs are exactly those that print its name: not Prince beside The Fresh Prince."""
    printed = [(_spaced(song.credit), song) for song in songs]
    counts = {}
    for key, count in Counter(key for song in songs for key in song.artists).items():
        name = _spaced(library.artists[key].name)
        if all((name in credit) == (key in song.artists) for credit, song in printed):
            counts[key] = count
    return counts


def _one_hit_wonders(library: Library, known: list[Song]) -> list[Song]:
    """Songs by a single act whose name is in no other credit, even as a part, and holds no other act's."""
    printed = "|".join(map(_spaced, {song.credit for song in library.charted}))
    alone = (song for song in known if len(song.artists) == len(library.artists[song.lead].songs) == 1)
    return [
        song
        for song in alone
        if song.credit == library.artists[song.lead].name
        and printed.count(_spaced(song.credit)) == 1
        and not _named_within(library, song.credit)
    ]
