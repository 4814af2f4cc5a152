"""Match another source's title and artist to the songs on the charts."""

from collections import defaultdict

from rapidfuzz import fuzz

from whosang.text.credits import CreditParser
from whosang.text.names import main_title, name_key, title_key

_LIKE_TITLE = 85
_LIKE_ARTIST = 85


class SongMatcher:
    """A song matches when title and artist both agree, and at least one of them exactly."""

    def __init__(self, parser: CreditParser) -> None:
        self._parser = parser
        self._by_title: defaultdict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        self._by_artist: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)

    def add(self, song: int, title: str, credit: str, artists: list[str]) -> None:
        """Make a song findable."""
        for key in _title_keys(title):
            self._by_title[key].append((song, [*artists, name_key(credit)]))
            self._by_artist[artists[0]].append((song, key))

    def match(self, title: str, artist: str) -> dict[int, float]:
        """The matching songs, each with how well it matches, from 0 to 100."""
        titles = _title_keys(title)
        acts = {self._parser.key(name) for name in (main_title(artist), *self._parser.acts(artist, 0))}
        scores: dict[int, float] = {}
        for key in titles:
            for song, credited in self._by_title.get(key, ()):
                if acts.intersection(credited):
                    scores[song] = 100 if credited[0] in acts else 95
                elif any(_same_act(act, other) for act in acts for other in credited):
                    scores[song] = 80
        if not scores:
            for act in acts:
                for song, other in self._by_artist.get(act, ()):
                    if (likeness := max((fuzz.ratio(key, other) for key in titles), default=0)) >= _LIKE_TITLE:
                        scores[song] = likeness * 0.8
        return scores


def _title_keys(title: str) -> set[str]:
    """With and without the bracketed parts, and each side of a double A-side."""
    forms = {title, title.replace("(", " ").replace(")", " "), *title.split("/")}
    return {title_key(form) for form in forms} - {""}


def _same_act(one: str, other: str) -> bool:
    """True for a misspelling, and for an act with and without its band."""
    return (min(len(one), len(other)) >= 5 and (one in other or other in one)) or fuzz.ratio(one, other) >= _LIKE_ARTIST
