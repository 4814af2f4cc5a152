"""Whether a clue or a hint gives an answer away."""

import re
from collections.abc import Iterable

from whosang.games.options import Ask
from whosang.library import Library, Song
from whosang.text.genres import FAMILY_OF
from whosang.text.names import main_title, name_words

SMALL_WORDS = frozenset(
    """a about after again aint all am an and are as at be been but by can cant cause could did do dont for from get go
    gonna got had has have he her here him his how i if ill im in is it its ive just let like me my no not now of on or
    our out say she so that thats the them then there they this to too up wanna was we were what when where who why
    will with wont would ya you youre your""".split()  # noqa: SIM905
)
_DATED = re.compile(r"\b(?:19|20)\d\d\b|'\d\d\b|\b\d0'?s\b|\bnineteen\b|(?:fif|six|seven|eigh|nine)ties", re.IGNORECASE)
_STEM = 4  # letters that two words must share at the start to count as forms of one


def names_of(library: Library, artists: Iterable[str]) -> list[str]:
    """Every name that these acts go by."""
    return [name for key in artists for name in (library.artists[key].name, *library.artists[key].spellings)]


def mentions(text: str, names: Iterable[str]) -> bool:
    """Whether a text has one of the names, spelled in any way, or any telling word of one."""
    said = name_words(text)
    run, spaced = "".join(said), f" {' '.join(said)} "
    for name in names:
        parts = name_words(name)
        key = "".join(parts)
        if f" {' '.join(parts)} " in spaced or f" {key} " in spaced or (len(key) > _STEM and key in run):
            return True
        telling = [part for part in parts if len(part) > 2 and part not in SMALL_WORDS]
        if any(_same_word(part, word) for part in telling for word in said):
            return True
    return False


def _same_word(one: str, other: str) -> bool:
    """True for "fire" and "fires", "lovin" and "loving", "Luda" and "Ludacris"."""
    if one[0] != other[0]:
        return False
    shorter, longer = sorted((one, other), key=len)
    return longer in (shorter, shorter + "s") or (
        len(shorter) >= _STEM and longer.startswith(shorter.removesuffix("e"))
    )


def gives_away(text: str, library: Library, song: Song, ask: Ask) -> bool:
    """Whether a text holds the answer to what is asked about a song."""
    if ask == "decade":
        return bool(_DATED.search(text))
    if ask == "genre":
        return mentions(text, [genre for genre, family in FAMILY_OF.items() if family == song.family] + [song.family])
    return mentions(text, names_of(library, song.artists) if ask == "artist" else {song.title, main_title(song.title)})
