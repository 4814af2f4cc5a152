"""The index, inside library.sqlite, from each run of one to three words to the lyrics that have it."""

import sqlite3
from array import array
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from whosang.text.phrases import Codes, phrase_codes, word_codes
from whosang.text.words import words

# An entry is a phrase's 30-bit key above a 20-bit lyrics number. Its low 32 bits are stored, under the rest.
_NUMBER_BITS = 20
_KEY_SHIFT = 34
_BUCKET_SHIFT = 32 - _NUMBER_BITS
MOST_LYRICS = 1 << _NUMBER_BITS

# What two people who hear the same sound write differently. A change here needs a new library FORMAT.
_HEARD = {
    spelling: heard
    for heard, spellings in {
        "cause": "because cuz coz cos",
        "til": "till until",
        "you": "u ya",
        "your": "youre ur",
        "there": "their theyre",
        "to": "too two 2",
        "oh": "o ooh ohh oo oooh",
        "whoa": "woah",
        "yeah": "yea yeh",
        "them": "em",
        "about": "bout",
        "around": "round",
        "through": "thru",
        "with": "wit",
        "and": "n",
        "want to": "wanna",
        "goin to": "gonna gon",
        "got to": "gotta",
        "give me": "gimme",
        "out of": "outta",
        "all right": "alright",
        "come on": "cmon",
    }.items()
    for spelling in spellings.split()
}


def heard_codes(text: str) -> Codes:
    """A text's words as numbers that are equal for "lovin'" and "loving", "wanna" and "want to"."""
    own = words(text)
    return word_codes(f"{' '.join(map(_HEARD.get, own, own))} ".replace("ing ", "in ").split())


def phrase_keys(codes: Codes, length: int) -> list[int]:
    """The index's key for each run of this many words."""
    keys: list[int] = (phrase_codes(codes, length) >> _KEY_SHIFT).tolist()
    return keys


def write_index(db: sqlite3.Connection) -> None:
    """Index all the lyrics of a library that is being built."""
    gathered = array("Q")
    for number, text in db.execute("SELECT number, text FROM lyrics"):
        codes = heard_codes(text)
        keys = np.fromiter({*phrase_keys(codes, 1), *phrase_keys(codes, 2), *phrase_keys(codes, 3)}, np.uint64)
        gathered.frombytes((keys << _NUMBER_BITS | number).tobytes())
    entries = np.frombuffer(gathered, np.uint64)
    entries.sort()
    starts = np.searchsorted(entries, np.arange((1 << (64 - _KEY_SHIFT - _BUCKET_SHIFT)) + 1, dtype=np.uint64) << 32)
    db.execute("DELETE FROM phrases")
    db.executemany(
        "INSERT INTO phrases VALUES (?, ?)",
        (
            (bucket, entries[starts[bucket] : starts[bucket + 1]].astype("<u4").tobytes())
            for bucket in np.flatnonzero(np.diff(starts)).tolist()
        ),
    )


def lyrics_with(db: sqlite3.Connection, keys: Iterable[int]) -> dict[int, NDArray[np.uint32]]:
    """For each key, the numbers of the lyrics that have its phrase."""
    wanted = set(keys)
    marks = ",".join("?" * len(wanted))
    buckets = [key >> _BUCKET_SHIFT for key in wanted]
    stored = dict(db.execute(f"SELECT bucket, entries FROM phrases WHERE bucket IN ({marks})", buckets))
    found = {}
    for key in wanted:
        entries = np.frombuffer(stored.get(key >> _BUCKET_SHIFT, b""), "<u4")
        found[key] = entries[entries >> _NUMBER_BITS == key & ((1 << _BUCKET_SHIFT) - 1)] & (MOST_LYRICS - 1)
    return found
