"""The words that set one group of songs apart from the rest."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy
from sklearn.feature_extraction.text import CountVectorizer

from whosang.ingest.clue_words import is_telling
from whosang.lab.corpus import Lyric

_LEAST_EVIDENCE = 1.0  # a word that leans less than this is no better than any other
_WHOLE_WORD = r"(?<![\w'-])[^\W\d_]{3,}(?![\w'-])"  # the halves of "ain't" and "sha-la-la" are not words


class TellingWords:
    """Ranks words by Dunning's log-likelihood ratio, counting a word once a song so that no chorus decides."""

    def __init__(self, songs: Sequence[Lyric]) -> None:
        vectorizer = CountVectorizer(token_pattern=_WHOLE_WORD, stop_words="english", binary=True)
        self.uses = csr_array(vectorizer.fit_transform(song.text for song in songs))
        self.words = vectorizer.get_feature_names_out()
        self.totals = self.uses.sum(axis=0)
        self.row = {song.id: row for row, song in enumerate(songs)}

    def of(self, group: Sequence[Lyric], limit: int = 10, fewest_songs: int = 3) -> list[str]:
        """The group's most telling words that are fit to show anywhere, best first."""
        uses = self.uses[[self.row[song.id] for song in group]].sum(axis=0)
        # A word must beat the group's share of words and of songs, or the length of its songs would pick the words.
        share = max(uses.sum() / self.totals.sum(), len(group) / len(self.row))
        found = np.flatnonzero((uses >= fewest_songs) & (uses > self.totals * share))
        inside, total = uses[found], self.totals[found]
        outside = total - inside
        ratio = xlogy(inside, inside / (total * share)) + xlogy(outside, outside / (total * (1 - share)))
        best: list[str] = []
        order = np.argsort(-ratio, kind="stable")[: np.count_nonzero(ratio >= _LEAST_EVIDENCE)]
        for word in self.words[found[order]]:
            if len(best) == limit:
                break
            if is_telling(word):
                best.append(word)
        return best
