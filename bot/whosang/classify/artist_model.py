"""Whose style a text is in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from whosang.classify.blend import Blend, softmax
from whosang.classify.features import Features, Floats
from whosang.classify.network import Bytes, Found, Narrowing, Network, Rows, Table, Vocabulary

_CLOSENESS = 12  # how fast a song's say falls with its distance from the text


@dataclass(frozen=True)
class Signatures:
    """A ridge regression from words to acts. A common key keeps its weight for every act, a rare one for a few."""

    vocabulary: Vocabulary
    places: NDArray[np.int32]  # each key's row in `common`, or its bitwise complement for a row in `rare`
    common: Table
    rare: Table
    rare_acts: NDArray[np.uint16]  # whose weight each entry of `rare` is

    def scores(self, found: Found) -> Floats:
        """How much a text with these keys uses each act's own words."""
        rows, values = self.vocabulary.weigh(*found)
        places = self.places.take(rows).astype(np.intp)
        common, others = (places >= 0).nonzero()[0], (places < 0).nonzero()[0]
        scores = self.common.weighted_sum(places.take(common), values.take(common))
        rare = ~places.take(others)
        weights = self.rare.entries.take(rare, axis=0).astype(np.float32)
        weights *= (values.take(others) * self.rare.scales.take(rare))[:, None]
        scores += np.bincount(self.rare_acts.take(rare, axis=0).ravel(), weights.ravel(), len(scores))
        return scores


@dataclass(frozen=True)
class Neighbours:
    """Each learned song's place in the network's style space. An act whose style changed has songs in many places."""

    centre: Floats
    axes: Floats  # the directions in which songs differ most
    songs: Bytes  # by axis and song: unit vectors times 127, with each act's songs side by side
    starts: Rows  # each act's first song

    @cached_property
    def _scaled(self) -> Floats:
        return self.songs.astype(np.float32) * (_CLOSENESS / 127)

    def scores(self, style: Floats) -> Floats:
        """The log of how densely each act's songs lie around this style."""
        place = (style - self.centre) @ self.axes
        place /= float(place @ place) ** 0.5 or 1
        scores: Floats = np.log(np.add.reduceat(np.exp(place @ self._scaled), self.starts))
        return scores


@dataclass(frozen=True)
class ArtistEvidence:
    """Three views of a text: the network's, its nearest songs', and the acts' own words."""

    network: Network
    neighbours: Neighbours
    signatures: Signatures
    standing: Floats  # by act: the log of its charted songs, the log of all its songs, and its usual signature score

    @cached_property
    def _narrow(self) -> Narrowing:
        return Narrowing(self.signatures.vocabulary, self.network.vocabulary)

    def signals(self, text: Features) -> Floats:
        """A row for each view and each row of `standing`, with a column for each act."""
        found = self.signatures.vocabulary.find(text)
        activity = self.network.run(text, self._narrow(*found))
        views = (activity.outputs, self.neighbours.scores(activity.style), self.signatures.scores(found))
        return np.concatenate([*views, self.standing.ravel()]).reshape(-1, len(activity.outputs))


@dataclass(frozen=True)
class ArtistModel:
    """The evidence, and how to weigh it."""

    evidence: ArtistEvidence
    blend: Blend

    def scores(self, text: Features) -> Floats:
        """Each act's log odds."""
        return self.blend.scores(self.evidence.signals(text), len(text.words))

    def acts(self, text: Features) -> Floats:
        """Each act's probability."""
        return softmax(self.scores(text))

    def scores_among_equals(self, text: Features) -> Floats:
        """Each act's log odds if all had charted equally often."""
        scores: Floats = self.scores(text) - self.evidence.standing[0]
        return scores
