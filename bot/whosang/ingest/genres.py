"""Map each source's tags to WhoSang's genres."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

from whosang.settings import SHIPPED_DATA
from whosang.text.genres import FAMILY_OF

_RULES = [
    (re.compile(pattern), genre)
    for pattern, genre in tomllib.loads((SHIPPED_DATA / "genres.toml").read_text(encoding="utf-8"))["rules"]
]
_TRUST = {"title": 8.0, "wikipedia": 3.0, "lastfm": 1.5, "spotify": 1.0}
_CHRISTMAS = re.compile(r"christmas|x-?mas|santa claus|jingle bell|mistletoe|sleigh|rudolph|navidad", re.IGNORECASE)

Shares = dict[str, float]


@cache
def genre_of_tag(tag: str) -> str:
    """The genre that a tag means, or "" for one that means none."""
    return next((genre for pattern, genre in _RULES if pattern.search(tag.strip().lower())), "")


def label_song(title: str, tags: Mapping[str, Iterable[str]]) -> dict[str, Shares]:
    """For each source that has a view, the song's share of each genre."""
    labels = {"title": {"christmas": 1.0}} if _CHRISTMAS.search(title) else {}
    for source, own in tags.items():
        if votes := Counter(filter(None, map(genre_of_tag, own))):
            labels[source] = {genre: count / votes.total() for genre, count in votes.items()}
    return labels


def main_genre(labels: Mapping[str, Shares]) -> str:
    """The leading genre of the leading family, trusting song labels over artist labels; "" without labels."""
    genres: Shares = {}
    families: Shares = {}
    for source, shares in labels.items():
        for genre, share in shares.items():
            genres[genre] = genres.get(genre, 0) + _TRUST[source] * share
            families[FAMILY_OF[genre]] = families.get(FAMILY_OF[genre], 0) + _TRUST[source] * share
    return max(genres, key=lambda genre: (families[FAMILY_OF[genre]], genres[genre]), default="")
