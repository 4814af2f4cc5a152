"""Match another source's title and artist to the songs on the charts."""

import re
from collections import defaultdict

from rapidfuzz import fuzz

from whosang.text.credits import CreditParser, act_key
from whosang.text.names import main_title, name_key, title_key

SURE = 94  # from this score up, the title and a credited act both agree exactly
_LIKE_TITLE = 85
_LIKE_ARTIST = 85
_LONGEST_BAND_NAME = 20  # letters that one spelling of an act may have beyond another
_NOT_THE_SONG = re.compile(
    r"\b(?:translation|traducci[oó]n|tradu[cç][aã]o|traduction|traduzione|übersetzung|çeviri|romanized"
    r"|interpretation by|annotated|parody|karaoke|tribute to|made famous by)\b",
    re.IGNORECASE,
)


class SongMatcher:
    """A song matches when title and artist both agree, and at least one of them exactly."""

    def __init__(self, parser: CreditParser) -> None:
        self._parser = parser
        self._by_title: defaultdict[str, list[tuple[int, list[str]]]] = defaultdict(list)
        self._by_artist: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
        self._titles: dict[int, str] = {}

    def add(self, song: int, title: str, credit: str, acts: list[str]) -> None:
        """Make a song findable. `acts` are the names in its credit."""
        keys = [*map(act_key, acts), name_key(credit)]
        self._titles[song] = title
        for key in _title_keys(title):
            self._by_title[key].append((song, keys))
            self._by_artist[keys[0]].append((song, key))

    def match(self, title: str, artist: str) -> dict[int, float]:
        """The matching songs, each with how well it matches, from 0 to 100."""
        titles = _title_keys(title)
        acts = {act_key(name) for name in (main_title(artist), *self._parser.acts(artist))}
        scores = self._with_same_title(titles, acts) or self._with_same_act(titles, acts)
        odd = _NOT_THE_SONG.search(f"{title} {artist}")
        return {
            song: score - (name_key(title) != name_key(self._titles[song]))  # the remix's page comes second
            for song, score in scores.items()
            if not odd or odd[0].lower() in self._titles[song].lower()
        }

    def _with_same_title(self, titles: set[str], acts: set[str]) -> dict[int, float]:
        scores: dict[int, float] = {}
        for key in titles:
            for song, credited in self._by_title.get(key, ()):
                if acts.intersection(credited):
                    scores[song] = 100 if credited[0] in acts else 95
                elif any(_same_act(act, other) for act in acts for other in credited):
                    scores[song] = 80
        return scores

    def _with_same_act(self, titles: set[str], acts: set[str]) -> dict[int, float]:
        scores: dict[int, float] = {}
        for act in acts:
            for song, other in self._by_artist.get(act, ()):
                if (likeness := max((fuzz.ratio(key, other) for key in titles), default=0)) >= _LIKE_TITLE:
                    scores[song] = max(scores.get(song, 0), likeness * 0.8)
        return {song: score for song, score in scores.items() if score == max(scores.values())}


def _title_keys(title: str) -> set[str]:
    """With and without the bracketed parts, and each side of a double A-side."""
    forms = {title, title.replace("(", " ").replace(")", " "), *main_title(title).split("/")}
    return {title_key(form) for form in forms} - {""}


def _same_act(one: str, other: str) -> bool:
    """True for a misspelling, and for an act with and without its band."""
    short, long = sorted((one, other), key=len)
    inside = len(short) >= 5 and short in long and len(long) - len(short) <= _LONGEST_BAND_NAME
    return inside or fuzz.ratio(one, other) >= _LIKE_ARTIST
