"""Turn several signals into probabilities, with weights that follow the text's length."""

import math
from bisect import bisect
from dataclasses import dataclass

import numpy as np

from whosang.classify.features import Floats

KNOTS = (6, 15, 40, 130, 400)  # lengths in words; each has its own weights


def between_knots(words: int) -> tuple[int, float]:
    """The knot below this length, and how far the length lies towards the next."""
    below = min(max(bisect(KNOTS, words) - 1, 0), len(KNOTS) - 2)
    low, high = KNOTS[below : below + 2]
    return below, math.log(min(max(words, low), high) / low) / math.log(high / low)


def softmax(scores: Floats) -> Floats:
    """One text's scores as probabilities."""
    odds: Floats = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


@dataclass(frozen=True)
class Blend:
    """Weights by knot, signal and class. The last axis has length 1 when all classes share them."""

    weights: Floats

    def at(self, words: int) -> Floats:
        """The weights, by signal and class, for a text of this length."""
        below, part = between_knots(words)
        weights: Floats = self.weights[below] * (1 - part) + self.weights[below + 1] * part
        return weights

    def scores(self, signals: Floats, words: int) -> Floats:
        """Each class's log odds, from one text's signals by class."""
        scores: Floats = (self.at(words) * signals).sum(axis=0)
        return scores
