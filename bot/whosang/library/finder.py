"""Find a song by its title, or an act by its name, as people type them: in part, and with typos."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import nsmallest
from typing import Generic, TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from whosang.library.core import Library
from whosang.library.model import Artist, Song
from whosang.text.explicit import mask
from whosang.text.names import main_title, name_words

T = TypeVar("T")
MOST_MATCHES = 25  # what a menu holds
LONGEST_QUERY = 200  # the longest title and credit together are shorter; anything longer matches nothing
_MOST_TYPOS_FIXED = 3
_STARRED = re.compile(r"\b(\w)\w?[*•][*•\w]*")
_FILLER = frozenset({"by", "and", "the", "feat", "ft", "featuring", "with"})


class Finder(Generic[T]):
    """Items, best known first, each with its names and with other words that narrow a search."""

    def __init__(
        self, items: Sequence[T], names: Callable[[T], Iterable[str]], context: Callable[[T], str] = lambda _: ""
    ) -> None:
        self._items = items
        self._names = names
        keyed = set()
        postings: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
        context_words = cache(_words)
        for place, item in enumerate(items):
            words = set(context_words(context(item)))
            for name in names(item):
                own = _words(name)
                keyed.add(("".join(own), place))
                words.update(own)
            for word in words:
                postings[word].append(place)
        ordered = sorted(keyed)
        self._keys = [key for key, _ in ordered]
        self._owners = array("I", (place for _, place in ordered))
        self._postings = dict(postings)
        self._vocabulary = sorted(postings)
        self._keys_by_length = sorted(dict.fromkeys(self._keys), key=len)
        self._words_by_length = sorted(postings, key=len)

    def find(self, query: str) -> list[T]:
        """What a finished query may mean, best known first. An exact name hides looser matches."""
        if not (words := _query_words(query)):
            return []
        veiled = _words(_veiled(query))
        exact = self._named(words) | self._named(veiled)
        return self._best(exact or self._loosely(words) | (self._loosely(veiled) if veiled != words else set()))

    def suggest(self, query: str) -> list[T]:
        """What a query that is still being typed may become."""
        if not (words := _query_words(query)):
            return [] if query.strip() else list(self._items[:MOST_MATCHES])
        begun = self._owners[_starting(self._keys, "".join(words))]
        endings = self._vocabulary[_starting(self._vocabulary, words[-1])]
        finishing = set[int]().union(*(self._postings[word] for word in endings))
        if finishing and (earlier := [word for word in words[:-1] if word not in _FILLER]):
            finishing = finishing & self._with_words(earlier) or finishing & self._with_words(earlier, fix_typos=True)
        exact = self._named(words) if len(query) > 3 else set()
        places = [*sorted(exact), *nsmallest(MOST_MATCHES, finishing.union(begun) - exact)]
        if places:
            return [self._items[place] for place in places[:MOST_MATCHES]]
        return self.find(query) or self._best(self._begun_with_typo("".join(words)))

    def _best(self, places: Iterable[int]) -> list[T]:
        return [self._items[place] for place in nsmallest(MOST_MATCHES, places)]

    def _named(self, words: list[str]) -> set[int]:
        """A typed "the" is dropped, but that of The-Dream is a part of the name."""
        return self._owners_of(["".join(words), "".join(["the", *words])])

    def _owners_of(self, keys: Iterable[str]) -> set[int]:
        return {p for key in keys for p in self._owners[bisect_left(self._keys, key) : bisect_right(self._keys, key)]}

    def _loosely(self, words: list[str]) -> set[int]:
        misspelt = self._owners_of(_nearest("".join(words), self._keys_by_length))
        telling = [word for word in words if word not in _FILLER]
        worded = self._with_words(telling)
        if not (worded or misspelt):
            worded = self._with_words(telling, fix_typos=True)
        # "hold on wilson phillips" holds a whole title, which beats "Hold On To Me" by the same act.
        typed = set(words)
        whole = {
            place
            for place in nsmallest(100, worded)
            if any(typed.issuperset(_words(name)) for name in self._names(self._items[place]))
        }
        return misspelt | (whole or worded)

    def _with_words(self, words: list[str], *, fix_typos: bool = False) -> set[int]:
        unknown = [word for word in words if word not in self._postings]
        if not words or len(unknown) > fix_typos * _MOST_TYPOS_FIXED:
            return set()
        found: set[int] | None = None
        for word in sorted(set(words), key=lambda word: len(self._postings.get(word, ()))):
            spellings = [word]
            if fix_typos and (word in unknown or (not unknown and len(words) <= 6)):
                spellings += _nearest(word, self._words_by_length)
            places = set[int]().union(*(self._postings.get(spelling, ()) for spelling in spellings))
            found = places if found is None else found & places
            if not found:
                break
        return found or set()

    def _begun_with_typo(self, key: str) -> set[int]:
        """Names that begin nearly so. Only those with the same first letter, which keeps it quick."""
        starts = [name[: len(key)] for name in self._keys[_starting(self._keys, key[0])] if len(name) >= len(key)]
        return {place for start in _nearest(key, starts) for place in self._owners[_starting(self._keys, start)]}


def song_finder(library: Library) -> Finder[Song]:
    """Charted songs by title, with or without its brackets, and words of the credit. An index for `derived`."""
    songs = sorted(library.charted, key=lambda song: (song.standing, -song.points))
    return Finder(songs, _titles, lambda song: song.credit)


def artist_finder(library: Library) -> Finder[Artist]:
    """Charted acts by any of their names. An index for `derived`."""
    artists = sorted((artist for artist in library.artists.values() if artist.weeks), key=lambda act: -act.points)
    return Finder(artists, lambda artist: (artist.name, *artist.spellings))


def _titles(song: Song) -> set[str]:
    title = _veiled(song.title) if "*" in song.title else song.title
    return {song.title, title, main_title(title)}


def _veiled(text: str) -> str:
    """One spelling for a swear word, whether typed in full, masked by the bot or starred out by the chart."""
    return _STARRED.sub(r"\1starred", mask(text))


def _words(text: str) -> list[str]:
    """A name of signs alone, such as "?", is its own word."""
    return [word[:-1] if word.endswith("ing") else word for word in name_words(text)] or text.split()


def _query_words(query: str) -> list[str]:
    return _words(query) if len(query) <= LONGEST_QUERY else []


def _starting(ordered: list[str], prefix: str) -> slice:
    return slice(bisect_left(ordered, prefix), bisect_left(ordered, prefix + "\U0010ffff"))


def _nearest(text: str, by_length: list[str]) -> list[str]:
    """The other spellings with the fewest typos, allowing one in four letters, up to three."""
    allowed = min(3, len(text) // 4)
    if not allowed:
        return []
    shortest, longest = len(text) - allowed, len(text) + allowed
    options = by_length[bisect_left(by_length, shortest, key=len) : bisect_right(by_length, longest, key=len)]
    matches = process.extract(text, options, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    fewest = min((typos for _, typos, _ in matches if typos), default=0)
    return [option for option, typos, _ in matches if typos == fewest]
