"""Find a song by its title, or an act by its name, as people type them: in part, and with typos."""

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
from whosang.text.names import main_title, name_words

T = TypeVar("T")
MOST_MATCHES = 25  # what a menu holds
LONGEST_QUERY = 200  # the longest title and credit together are shorter; anything longer matches nothing
_MOST_TYPOS_FIXED = 3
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

    def find(self, query: str) -> list[T]:
        """What a finished query may mean, best known first. An exact name hides looser matches."""
        if not (words := _query_words(query)):
            return []
        return self._best(self._named(words) or self._loosely(words))

    def suggest(self, query: str) -> list[T]:
        """What a query that is still being typed may become."""
        if not (words := _query_words(query)):
            return [] if query.strip() else list(self._items[:MOST_MATCHES])
        begun = self._owners[_starting(self._keys, "".join(words))]
        endings = self._vocabulary[_starting(self._vocabulary, words[-1])]
        finishing = set[int]().union(*(self._postings[word] for word in endings))
        if earlier := [word for word in words[:-1] if word not in _FILLER]:
            finishing &= self._with_words(earlier)
        exact = self._named(words) if len(query) > 3 else set()
        places = [*sorted(exact), *nsmallest(MOST_MATCHES, finishing.union(begun) - exact)]
        if places:
            return [self._items[place] for place in places[:MOST_MATCHES]]
        return self._best(self._loosely(words) or self._begun_with_typo("".join(words)))

    def _best(self, places: Iterable[int]) -> list[T]:
        return [self._items[place] for place in nsmallest(MOST_MATCHES, places)]

    def _named(self, words: list[str]) -> set[int]:
        """A typed "the" is dropped, but that of The-Dream is a part of the name."""
        keys = "".join(words), "".join(["the", *words])
        return {p for key in keys for p in self._owners[bisect_left(self._keys, key) : bisect_right(self._keys, key)]}

    def _loosely(self, words: list[str]) -> set[int]:
        misspelt = {self._owners[index] for index in _nearest("".join(words), self._keys)}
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
                spellings += [self._vocabulary[index] for index in _nearest(word, self._vocabulary, at_least=1)]
            places = set[int]().union(*(self._postings.get(spelling, ()) for spelling in spellings))
            found = places if found is None else found & places
            if not found:
                break
        return found or set()

    def _begun_with_typo(self, key: str) -> set[int]:
        """Names that begin nearly so. Only those with the same first letter, which keeps it quick."""
        span = _starting(self._keys, key[0])
        starts = [name[: len(key)] for name in self._keys[span]]
        return {self._owners[span.start + index] for index in _nearest(key, starts)}


def song_finder(library: Library) -> Finder[Song]:
    """Charted songs by title, with or without its brackets, and words of the credit. An index for `derived`."""
    songs = sorted(library.charted, key=lambda song: (song.standing, -song.points))
    return Finder(songs, lambda song: {song.title, main_title(song.title)}, lambda song: song.credit)


def artist_finder(library: Library) -> Finder[Artist]:
    """Charted acts by any of their names. An index for `derived`."""
    artists = sorted((artist for artist in library.artists.values() if artist.weeks), key=lambda act: -act.points)
    return Finder(artists, lambda artist: (artist.name, *artist.spellings))


def _words(text: str) -> list[str]:
    """A name of signs alone, such as "?", is its own word."""
    return [word[:-1] if word.endswith("ing") else word for word in name_words(text)] or text.split()


def _query_words(query: str) -> list[str]:
    return _words(query) if len(query) <= LONGEST_QUERY else []


def _starting(ordered: list[str], prefix: str) -> slice:
    return slice(bisect_left(ordered, prefix), bisect_left(ordered, prefix + "\U0010ffff"))


def _nearest(text: str, options: list[str], at_least: int = 0) -> list[int]:
    """The indexes of the options with the fewest typos, allowing one in four letters, up to three."""
    allowed = min(3, len(text) // 4)
    if not allowed:
        return []
    matches = process.extract(text, options, scorer=OSA.distance, score_cutoff=allowed, limit=None)
    fewest = min((typos for _, typos, _ in matches if typos >= at_least), default=0)
    return [index for _, typos, index in matches if typos <= fewest]
