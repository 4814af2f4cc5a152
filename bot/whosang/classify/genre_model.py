"""Family, genre and decade, and the words behind the family."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from whosang.classify.blend import Blend, softmax
from whosang.classify.features import EDGE, KIND_SHIFT, Features, Floats, Keys
from whosang.classify.network import Activity, Narrowing, Network, Rows, Table, Vocabulary
from whosang.text.genres import FAMILIES, FAMILY_OF, GENRES

FAMILY_ROWS = np.array([FAMILIES.index(FAMILY_OF[genre]) for genre in GENRES])
_FAMILIES = slice(len(FAMILIES))
_GENRES = slice(_FAMILIES.stop, _FAMILIES.stop + len(GENRES))
_DECADES = slice(_GENRES.stop, None)


@dataclass(frozen=True, slots=True)
class GenreSignals:
    """What each part of the model makes of one text."""

    activity: Activity
    rows: Rows  # of the linear models' vocabulary
    values: Floats
    families: Floats  # a row from the network, one from each linear model, and a row of ones
    decades: Floats  # the network's row, and a row of ones
    words: int


@dataclass(frozen=True)
class GenreEvidence:
    """A network whose outputs are families, genres and decades, and two linear models of the family."""

    network: Network
    vocabulary: Vocabulary
    linear: Table  # an SVM's weight for each family, then naive Bayes's

    @cached_property
    def _narrow(self) -> Narrowing:
        return Narrowing(self.vocabulary, self.network.vocabulary)

    def signals(self, text: Features) -> GenreSignals:
        """Run them all."""
        found = self.vocabulary.find(text)
        activity = self.network.run(text, self._narrow(*found))
        rows, values = self.vocabulary.weigh(*found)
        families = np.ones((4, len(FAMILIES)), np.float32)
        families[0] = activity.outputs[_FAMILIES]
        families[1:3] = self.linear.weighted_sum(rows, values).reshape(2, -1)
        decades = np.ones((2, len(activity.outputs) - _DECADES.start), np.float32)
        decades[0] = activity.outputs[_DECADES]
        return GenreSignals(activity, rows, values, families, decades, len(text.words))


@dataclass(frozen=True)
class GenreModel:
    """The evidence, and how to weigh it."""

    evidence: GenreEvidence
    family_blend: Blend
    decade_blend: Blend
    decade_names: NDArray[np.str_]

    def families(self, signals: GenreSignals) -> Floats:
        """The probability of each of `FAMILIES`."""
        return softmax(self.family_blend.scores(signals.families, signals.words))

    def decades(self, signals: GenreSignals) -> Floats:
        """The probability of each of `decade_names`."""
        return softmax(self.decade_blend.scores(signals.decades, signals.words))

    def genres(self, signals: GenreSignals, families: Floats) -> Floats:
        """The probability of each of `GENRES`. A family's genres add up to the family."""
        odds = softmax(signals.activity.outputs[_GENRES]) + 1e-20
        genres: Floats = odds * (families / np.bincount(FAMILY_ROWS, odds))[FAMILY_ROWS]
        return genres

    def strongest(self, signals: GenreSignals, families: Floats, count: int) -> Keys:
        """The words and pairs that most raised the leading family's odds against its rivals, strongest first."""
        leader = families.argmax()
        rivals = families + 1e-20
        rivals[leader] = 0
        contrast = rivals / -rivals.sum()
        contrast[leader] = 1
        weights = self.family_blend.at(signals.words) * contrast
        direction = np.zeros_like(signals.activity.outputs)
        direction[_FAMILIES] = weights[0]
        network = self.evidence.network
        keys = self.evidence.vocabulary.keys.take(signals.rows)
        pull = self.evidence.linear.weighted_dots(signals.rows, signals.values, weights[1:3].ravel())
        # The network's vocabulary is a part of the linear models'.
        places = keys.searchsorted(network.vocabulary.keys.take(signals.activity.rows))
        pull[places] += network.contributions(signals.activity, direction)
        order = (-pull[: keys.searchsorted(np.uint32(EDGE << KIND_SHIFT))]).argsort()[:count]
        return keys[order[pull[order] > 0]]
