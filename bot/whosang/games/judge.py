"""Judge typed answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from whosang.games.options import parse_decade, parse_genre
from whosang.games.question import Question
from whosang.games.spoilers import SMALL_WORDS
from whosang.library import Library
from whosang.text.genres import FAMILY_OF, genre_label
from whosang.text.names import main_title, name_key, name_words, title_key

LONGEST_GUESS = 100
_DOMINANT = 0.9  # of the chart weeks of all who share a part of a name
_LIST = re.compile(r"[,&]| (?:and|with|featuring|feat|ft)\b\.?", re.IGNORECASE)
_BACKED = re.compile(r"(.+?) (?:and|&|\+) (?:the|his|her) ", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"\W*(?:(?:is (?:it|this|that)|it['’]?s|it is|that['’]?s|i think|i guess|maybe|must be|u+[hm]+)\W+)+", re.I
)
_GENERIC = SMALL_WORDS | {"band", "boys", "brothers", "sisters", "lil", "young", "big", "little", "mr", "dj", "jr"}


@dataclass(frozen=True)
class Verdict:
    """What a message amounts to. `answer` is the act or title that it names, never the message itself."""

    kind: Literal["right", "wrong", "close", "chatter"]
    answer: str = ""


CLOSE, CHATTER = Verdict("close"), Verdict("chatter")


@dataclass(frozen=True)
class Names:
    """Everything of one kind that can be named."""

    meant: dict[str, str]  # from the key of any spelling to the key of what it names
    shown: dict[str, str]
    parts: dict[str, str]  # parts of names that belong to one act, such as "elvis"
    spellings: list[str]


def act_names(library: Library) -> Names:
    """Index the acts by all their names, and by the parts of names that are unambiguous."""
    acts = sorted(library.artists.values(), key=lambda act: act.weeks)
    meant = {name_key(name): act.key for act in acts for name in (act.name, *act.spellings)} | {
        a.key: a.key for a in acts
    }
    weeks: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for act in acts:
        for name in (act.name, *act.spellings):
            for part in {*name_words(name), *_short_names(name)}:
                weeks[part][act.key] = act.weeks
    parts = {
        part: act.key
        for act in acts
        for part in _short_names(act.name)
        if weeks[part][act.key] >= _DOMINANT * weeks[part].total() and (act.weeks or len(weeks[part]) == 1)
    }
    return Names(meant, {act.key: act.name for act in acts}, parts, list(meant))


def title_names(library: Library) -> Names:
    """Index the titles, with and without their parts in brackets."""
    shown = {title_key(song.title): main_title(song.title) for song in library.songs.values()}
    whole = {
        title_key(song.title.replace("(", " ").replace(")", " ")): title_key(song.title)
        for song in library.songs.values()
        if "(" in song.title
    }
    meant = whole | {key: key for key in shown}
    return Names(meant, shown, {}, list(meant))


INDEXES = [act_names, title_names]


def _leader(name: str) -> str:
    """The key of X in "X And The Ys", who is credited by name even if they also charted alone; else ""."""
    front = _BACKED.match(name)
    return name_key(front[1]) if front else ""


def _short_names(name: str) -> Iterator[str]:
    """What people call an act for short: a first or last name, or a band's leader. Not a word out of a list."""
    parts = name_words(name)
    if "and" in parts:
        yield from filter(None, [_leader(name)])
    elif len(parts) > 1 and "," not in name:
        yield from (part for part in {parts[0], parts[-1]} if len(part) > 2 and part not in _GENERIC)
        if len(parts) > 2:
            yield from ("".join(pair) for pair in (parts[:2], parts[-2:]) if not _GENERIC.issuperset(pair))


def judge(library: Library, question: Question, text: str) -> Verdict:
    """Judge a typed answer to a question. A list of names wins only if every one of them is credited."""
    if len(text) > LONGEST_GUESS:
        return CHATTER
    verdict = _judge_bare(library, question, text)
    if verdict is CHATTER and (lead_in := _LEAD_IN.match(text)):
        return _judge_bare(library, question, text[lead_in.end() :])
    return verdict


def _judge_bare(library: Library, question: Question, text: str) -> Verdict:
    if question.kind in ("genre", "decade"):
        return _judge_filter(question, text)
    if question.kind == "title":
        keys = [title_key(text), title_key(text.replace("(", " ").replace(")", " "))]
        return _judge_name(library.derived(title_names), question, keys)

    def one_act(name: str) -> Verdict:
        # With and without its "the", so that "the dream" is right for The-Dream and for Dream.
        return _judge_name(library.derived(act_names), question, [name_key(name), name_key("-".join(name.split()))])

    verdict, several = one_act(text), _LIST.split(text)
    credit = question.song.rpartition("” by ")[2]
    is_credit = name_key(text) in {name_key(credit), _leader(credit)} - {""}
    if is_credit or (1 < len(several) <= len(question.accepted) and all(one_act(n).kind == "right" for n in several)):
        return Verdict("right", question.solution)
    return verdict


def _judge_filter(question: Question, text: str) -> Verdict:
    if question.kind == "decade":
        key = str(parse_decade(text) or "")
        shown = f"{key}s"
    else:
        genre = parse_genre(text) or ""
        key = FAMILY_OF.get(genre, genre)
        shown = genre_label(key)
    return Verdict("right" if key in question.accepted else "wrong", shown) if key else CHATTER


def _judge_name(names: Names, question: Question, keys: list[str]) -> Verdict:
    def verdict(meant: str) -> Verdict:
        return Verdict("right" if meant in question.accepted else "wrong", names.shown.get(meant, question.solution))

    # The names of the right answers come first, since a lesser act may have a namesake.
    right = {name_key(names.shown.get(meant, question.solution)): meant for meant in question.accepted}
    right |= {meant: meant for meant in question.accepted}
    named = [meant for key in keys if (meant := right.get(key) or names.meant.get(key))]
    if named:  # another act's own name is never a typo, nor a short form
        return verdict(next((meant for meant in named if meant in question.accepted), named[0]))
    key = keys[0]
    if names.parts.get(key) in question.accepted:
        return verdict(names.parts[key])
    nearest = process.extract(key, names.spellings, scorer=OSA.distance, score_cutoff=_typos(key) + 1, limit=20)
    typos = [(distance, names.meant[spelling]) for spelling, distance, _ in nearest if distance <= _typos(spelling)]
    best = [meant for distance, meant in typos if distance == typos[0][0]]
    if forgiven := next((meant for meant in best if meant in question.accepted), None):
        return verdict(forgiven)
    if not best and _is_misspelt_part(names, key, question.accepted):
        return verdict(question.accepted[0])
    if any(_is_close(key, names.shown.get(meant, question.solution)) for meant in question.accepted):
        return CLOSE
    # Only a long name is taken for a misspelling of some other act; short ones are too like ordinary words.
    other = best[0] if best and len(key) >= 8 else names.parts.get(key) if len(key) >= 6 else None
    return verdict(other) if other else CHATTER


def _typos(key: str) -> int:
    """How many slips a name of this length forgives."""
    return (len(key) >= 5) + (len(key) >= 10)


def _is_misspelt_part(names: Names, key: str, accepted: Collection[str]) -> bool:
    lead = next(iter(accepted))
    own = [part for part in _short_names(names.shown.get(lead, "")) if names.parts.get(part) == lead and len(part) >= 6]
    return key not in names.parts and any(OSA.distance(key, part) <= 1 for part in own)


def _is_close(key: str, name: str) -> bool:
    whole = name_key(name)
    near = len(whole) >= 4 and OSA.distance(key, whole) <= min(_typos(whole) + 2, len(whole) // 3)
    return near or key in _short_names(name)
