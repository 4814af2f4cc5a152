"""Learn which words are English from the songs themselves."""

import re
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from whosang.classify.features import Features, features
from whosang.classify.screen import Screen
from whosang.lab.fitting.examples import spellings_of

_STOP_KEYS = features(" ".join(word for word in ENGLISH_STOP_WORDS if len(word) > 2)).words
_WORD = re.compile(r"[a-z]{2,}|[aiou]")
_CLEARLY_ENGLISH = 0.16  # the share of a song's different words that are stop words
_CLEARLY_NOT = 0.06
_LEAN = 4  # a word is foreign when foreign songs use it this many times as often


def fit_screen(songs: Sequence[Features]) -> Screen:
    """A word is English if two English songs use it, and other songs do not use it far more."""
    words = [np.unique(song.words) for song in songs]
    stops = np.array([np.isin(own, _STOP_KEYS).sum() / max(len(own), 1) for own in words])
    keys, columns = np.unique(np.concatenate(words), return_inverse=True)
    sizes = [len(own) for own in words]
    english, foreign = stops >= _CLEARLY_ENGLISH, stops < _CLEARLY_NOT
    in_english, in_foreign = (np.bincount(columns, np.repeat(kind, sizes)) for kind in (english, foreign))
    is_foreign = (in_foreign >= 3) & (in_foreign * english.sum() > _LEAN * in_english * foreign.sum())
    spellings = spellings_of(songs)
    is_word = np.array([bool(_WORD.fullmatch(spellings[key])) for key in keys.tolist()])
    return Screen(keys[is_word & ~is_foreign & (in_english >= 2)], keys[is_word & is_foreign])
