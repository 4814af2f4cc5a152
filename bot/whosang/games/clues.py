"""Choose what to show of a song: a few of its lines, or without lyrics its distinctive words."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from random import Random
from zlib import crc32

from whosang.games.question import Difficulty
from whosang.games.spoilers import SMALL_WORDS
from whosang.library import Song
from whosang.text.explicit import adult_words, is_clean
from whosang.text.names import main_title
from whosang.text.words import words

_ENOUGH_WORDS = 22  # a clue takes lines, up to four, until it has this many words
_LONGEST_LINE = 110
_FEWEST_TELLING = 6
_FEWEST_LOOSE = 7
_AD_LIB = re.compile(r"\s*\([^()]*\)")
_FILLER = re.compile(
    r"[aeiouhw]+|y[aeou]+h*|(?:[ldnb]a+h?)+|m+h*m+|h+m+|a?y+|hey+|baby|doo+|boo+|sha|dum|bum|whoa+|woah"
)
# A transcriber's marks, a singer's name, or another script, which few can read and only one choice would fit.
_NOT_SUNG = re.compile(r"\?\?|[*#_<>=|~()]|^[\w .'&]{1,25}:|\bx ?\d\b|[^\x00-\u024f\u2010-\u2027]")
_HANGING = re.compile(
    r"\b(?:a|and|are|a[st]|but|cause|for|i[fms]?|like|my|o[fr]|said|say|so|than|the|to|wanna|when|your)$"
)
_CONTINUING = re.compile(r"(?:of|or|than|that|to|with|from|for|in|on|like|til|till|until|but|so|cause|and)\b")
_RAUNCHY = 3  # different adult words; then even a song's clean lines are likely to be innuendo


@dataclass(frozen=True)
class Clue:
    """Its text, and an id for each part that a server can retire."""

    text: str
    ids: tuple[str, ...]


def pick_clue(
    song: Song,
    lyrics: str,
    difficulty: Difficulty,
    rng: Random,
    *,
    spoils: Callable[[str], bool],
    explicit: bool = False,
    retired: Container[str] = (),
) -> Clue | None:
    """A fair clue: the hook when easy, a verse when hard. None when the song has none to give."""
    if not lyrics:
        loose = [word for word in song.clue_words.split() if not spoils(word)]
        clue = Clue(" · ".join(loose), (_id(song, ""),))
        fair = len(loose) >= _FEWEST_LOOSE and not spoils(clue.text) and (explicit or is_clean(clue.text))
        return clue if fair and clue.ids[0] not in retired else None
    if not explicit and len(adult_words(lyrics)) >= _RAUNCHY:
        return None
    printed = lyrics.split("\n")
    lines = [_AD_LIB.sub("", line).strip() for line in printed]
    sung = [" ".join(words(line)) for line in lines]
    for start, end in _ranked(song, lines, sung, difficulty, rng):
        if not _says_something(" ".join(sung[start:end]).split()):
            continue
        clue = Clue("\n".join(lines[start:end]), tuple(_id(song, line) for line in lines[start:end]))
        # What is sung around a passage tells its meaning, so the lines on either side must be clean too.
        suitable = explicit or is_clean("\n".join(printed[max(0, start - 2) : end + 2]))
        if suitable and not any(part in retired for part in clue.ids) and not spoils(clue.text):
            return clue
    return None


def _id(song: Song, line: str) -> str:
    return f"{crc32(f'{song.id} {words(line)}'.encode()):08x}"


def _ranked(
    song: Song, lines: list[str], sung: list[str], difficulty: Difficulty, rng: Random
) -> list[tuple[int, int]]:
    """The song's passages, the best for this difficulty first."""
    repeats = Counter(sung)
    title = " ".join(words(main_title(song.title)))
    scores = {}
    for start, end, aligned in _passages(lines, sung):
        passage = sung[start:end]
        hook = sum(min(repeats[line], 3) - 1 for line in passage) / len(passage)  # 0 if sung once, 2 if thrice
        hook += 1.5 * (f" {title} " in f" {' '.join(passage)} ")
        opening = start == 0  # a song's first lines are the next best known
        appeal = {"easy": 2 * hook + opening, "normal": min(hook, 2) + 1.2 * opening, "hard": -2 * hook - opening}
        broken = 2 * bool(_HANGING.search(passage[-1])) + 0.6 * bool(_CONTINUING.match(passage[0]))
        thin = 0.8 * (len(set(" ".join(passage).split())) < 14) + 0.8 * (passage[0].count(" ") < 2)
        scores[start, end] = appeal[difficulty] + aligned - broken - thin + rng.random()
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _passages(lines: list[str], sung: list[str]) -> Iterator[tuple[int, int, float]]:
    """Each run of two to four different lines, with how well it keeps to the stanza's couplets."""
    usable = [_is_line(line, own) for line, own in zip(lines, sung, strict=True)]
    place = 0
    for start in range(len(lines)):
        end, count = start, 0
        while end < len(lines) and end - start < 4 and usable[end] and sung[end] not in sung[start:end]:
            count += sung[end].count(" ") + 1
            end += 1
            if count >= _ENOUGH_WORDS and end - start == 2:
                break
        if end - start >= 2:
            yield start, end, 0.9 if place == 0 else 0.5 if place % 2 == 0 else 0.0
        place = place + 1 if sung[start] else 0


def _is_line(line: str, sung: str) -> bool:
    return bool(sung) and len(line) <= _LONGEST_LINE and not _NOT_SUNG.search(line) and not _is_filler(sung)


def _is_filler(sung: str) -> bool:
    return all(map(_FILLER.fullmatch, sung.split()))


def _says_something(passage: list[str]) -> bool:
    filler = [word for word in passage if len(word) > 1 and word not in SMALL_WORDS and _FILLER.fullmatch(word)]
    telling = set(passage).difference(SMALL_WORDS, filler)
    return len(telling) >= _FEWEST_TELLING and len(filler) <= len(passage) / 6 and len(set(passage)) >= len(passage) / 2
