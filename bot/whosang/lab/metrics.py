"""Scores of predictions. Each takes a weight for every text, which is how the bootstrap resamples them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.float64]
Classes = NDArray[np.intp]
_BINS = 15
_DRAWS = 1000


@dataclass(frozen=True)
class Guesses:
    """One method's answers for some texts, with classes as numbers below `classes`."""

    truth: Classes
    ranked: Classes  # each text's likeliest classes, from the first down
    confidence: Numbers  # in the first
    classes: int

    def accuracy(self, weights: Numbers | None = None, top: int = 1) -> float:
        """The share of texts whose class is among their `top` guesses."""
        return float(np.average((self.ranked[:, :top] == self.truth[:, None]).any(axis=1), weights=weights))

    def confusion(self, weights: Numbers | None = None) -> Numbers:
        """Texts by true class and first guess."""
        cells = np.bincount(self.truth * self.classes + self.ranked[:, 0], weights, self.classes**2)
        return cells.reshape(self.classes, -1).astype(float)

    def macro_f1(self, weights: Numbers | None = None) -> float:
        """The mean F1 of the classes that occur or are guessed."""
        confusion = self.confusion(weights)
        totals = confusion.sum(axis=0) + confusion.sum(axis=1)
        return float(np.mean(2 * confusion.diagonal()[totals > 0] / totals[totals > 0]))

    def calibration_error(self) -> float:
        """The mean gap between the first guess's probability and its accuracy, over 15 equal bins of probability."""
        bins = np.minimum(self.confidence * _BINS, _BINS - 1).astype(int)
        gaps = np.bincount(bins, self.confidence - (self.ranked[:, 0] == self.truth))
        return float(np.abs(gaps).sum() / len(bins))


def bootstrap_weights(units: Sequence[Hashable]) -> Numbers:
    """For each of 1,000 draws of the units with replacement, how often each text's unit was drawn."""
    numbers: dict[Hashable, int] = {}
    columns = [numbers.setdefault(unit, len(numbers)) for unit in units]
    draws = np.random.default_rng(0).multinomial(len(numbers), np.full(len(numbers), 1 / len(numbers)), _DRAWS)
    return draws[:, columns].astype(float)


def interval(draws: Numbers, digits: int = 3) -> str:
    """The middle 95% of the draws."""
    low, high = np.percentile(draws, (2.5, 97.5))
    return f"{low:.{digits}f} to {high:.{digits}f}"
