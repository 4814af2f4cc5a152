"""Map each source's tags to WhoSang's genres, and weigh the sources against each other. No lyric is read."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache

from whosang.settings import SHIPPED_DATA
from whosang.text.genres import FAMILY_OF

Shares = dict[str, float]
Labels = dict[str, Shares]  # by source

_MAP = tomllib.loads((SHIPPED_DATA / "genres.toml").read_text(encoding="utf-8"))
_RULES: list[tuple[re.Pattern[str], Shares]] = [(re.compile(pattern), votes) for pattern, votes in _MAP["rules"]]
# Wikipedia and Last.fm speak of the song, Spotify of its act; anyone may tag on Last.fm, and it shows.
_TRUST = {"pack": 24.0, "title": 12.0, "wikipedia": 2.0, "lastfm": 0.8, "spotify": 1.0, "act": 1.2}
_CHRISTMAS = re.compile(
    r"christmas|\bx-?mas\b|santa (?:claus|baby|tell)|jingle bell|mistletoe|sleigh|rudolph|navidad|reindeer|silent night"
    r"|holy night|drummer boy|let it snow|winter wonderland|first noel|frosty the|silver bells|deck the hall",
    re.IGNORECASE,
)
# Wikipedia's lists sometimes lost their separators, as in "popr&b".
_GLUE = re.compile(
    r"(?:(?<=pop|r&b|hop|rap)|(?<=soul|rock|funk)|(?<=disco)|(?<=country))"
    r"(?=r&b|pop|soul|rock|funk|disco|country|t?rap|hip|dance|new |soft|electro|synth|blue|folk|hard|house)"
)
_SAME_ERA = 12  # years; further apart, an act's other songs say little about this one


@cache
def votes_of_tag(tag: str) -> Shares:
    """How much a tag speaks for each genre; nothing for one that means none."""
    parts = _GLUE.split(tag.strip().lower())
    return _total((1, next((votes for pattern, votes in _RULES if pattern.search(part)), {})) for part in parts)


def label_song(title: str, tags: Mapping[str, Iterable[str]]) -> Labels:
    """For each source that has a view, the song's share of each genre."""
    labels = {"title": {"christmas": 1.0}} if _CHRISTMAS.search(title) else {}
    for source, own in tags.items():
        if votes := _total((1, votes_of_tag(tag)) for tag in own):
            labels[source] = _as_shares(votes)
    return labels


def with_act_labels(songs: Iterable[tuple[str, int, Labels]]) -> list[Labels]:
    """Take each song's lead act, year (0 if unknown) and labels, and add what the act's songs of that era are."""
    rows = [(act, year, _credible(labels, year)) for act, year, labels in songs]
    evidence: defaultdict[str, defaultdict[int, list[tuple[float, Shares]]]] = defaultdict(lambda: defaultdict(list))
    for act, year, labels in rows:
        evidence[act][year] += [(_TRUST[source], own) for source, own in labels.items() if "christmas" not in own]

    @cache
    def era(act: str, year: int) -> Labels:
        near = (own for then, own in evidence[act].items() if not (then and year) or abs(then - year) <= _SAME_ERA)
        votes = _total(vote for own in near for vote in own)
        return {"act": _as_shares(votes)} if votes else {}

    return [labels | era(act, year) for act, year, labels in rows]


def genre_shares(labels: Mapping[str, Shares]) -> Shares:
    """The song's share of each genre, over all its sources."""
    return _as_shares(_total((_TRUST[source], shares) for source, shares in labels.items()))


def main_genre(labels: Mapping[str, Shares]) -> str:
    """The leading genre of the leading family; "" without labels."""
    genres = genre_shares(labels)
    families = _total((share, {FAMILY_OF[genre]: 1}) for genre, share in genres.items())
    return max(sorted(genres), key=lambda g: (round(families[FAMILY_OF[g]], 9), round(genres[g], 9)), default="")


def _credible(labels: Labels, year: int) -> Labels:
    def too_early(shares: Shares) -> bool:
        return sum(share for genre, share in shares.items() if 0 < year < _MAP["first_year"].get(genre, 0)) >= 0.35

    return {source: shares for source, shares in labels.items() if source != "act" and not too_early(shares)}


def _total(weighted: Iterable[tuple[float, Shares]]) -> Shares:
    total: Shares = {}
    for weight, votes in weighted:
        for genre, vote in votes.items():
            total[genre] = total.get(genre, 0) + weight * vote
    return total


def _as_shares(votes: Shares) -> Shares:
    total = sum(votes.values())
    return {genre: vote / total for genre, vote in votes.items()}
