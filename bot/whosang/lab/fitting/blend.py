"""Fit a `Blend` on the signals of songs that the evidence was not fitted on."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from whosang.classify.blend import KNOTS, Blend, between_knots
from whosang.classify.features import Floats
from whosang.classify.network import Rows

Doubles = NDArray[np.float64]
_PULL = 20  # in texts: how strongly the weights are drawn to where they start
_SHARPNESS = 6  # of the softmax that stands in for picking the leading class
_TINY = 1e-6


class BlendFitter:
    """Each step improves `blend` for the given texts: their signals (by text, signal and class), lengths and truth."""

    def __init__(self, signals: Floats, words: Sequence[int], truth: Rows, start: Floats) -> None:
        """`start` has a first guess at the weights, by signal and class, or by signal and 1 to share them."""
        self.signals, self.truth = signals, truth
        self.texts = np.arange(len(truth))
        self.knots = np.zeros((len(words), len(KNOTS)), np.float32)
        for row, (below, part) in zip(self.knots, map(between_knots, words), strict=True):
            row[below : below + 2] = 1 - part, part
        self.blend = Blend(np.repeat(start[None], len(KNOTS), axis=0))

    def fit_likelihood(self) -> None:
        """Make the true classes as likely as can be."""
        start = self.blend.weights
        # In units of each signal's spread between classes, the problem is well conditioned.
        spread = self.signals[:: max(1, len(self.truth) // 2000)].std(axis=2).mean(axis=0)[:, None]
        unit = 1 / np.where(spread > _TINY, spread, 1)

        def loss(moves: Floats) -> tuple[float, Floats]:
            errors = softmax(self._scores(start + moves * unit), axis=1)
            cost = -np.log(errors[self.texts, self.truth] + 1e-30).sum(dtype=float) + _PULL / 2 * (moves**2).sum()
            errors[self.texts, self.truth] -= 1
            shared = start.shape[2] == 1
            slopes = self.signals @ errors[:, :, None] if shared else self.signals * errors[:, None]
            return cost, np.tensordot(self.knots.T, slopes, 1) * unit + _PULL * moves

        self.blend = Blend(start + self._minimum(loss, start.shape) * unit)

    def favour_macro_f1(self) -> None:
        """Shift each class's bias, which is the last signal's weight, so that small classes get their turn."""
        scores = self._scores(self.blend.weights)
        truth = np.eye(scores.shape[1], dtype=np.float32)[self.truth]

        def loss(shifts: Floats) -> tuple[float, Floats]:
            picks = softmax(_SHARPNESS * (scores + self.knots @ shifts), axis=1)
            hits, totals = self.knots.T @ (picks * truth), self.knots.T @ (picks + truth) + 1
            slopes = truth * (self.knots @ (2 / totals)) - self.knots @ (2 * hits / totals**2)
            slopes = _SHARPNESS * picks * (slopes - (slopes * picks).sum(axis=1, keepdims=True))
            scale = len(truth) / shifts.size
            cost = -scale * (2 * hits / totals).sum(dtype=float) + (shifts**2).sum()
            return cost, -scale * self.knots.T @ slopes + 2 * shifts

        weights = self.blend.weights.copy()
        weights[:, -1] += self._minimum(loss, (len(KNOTS), scores.shape[1]))
        self.blend = Blend(weights)

    def calibrate(self) -> None:
        """Scale each knot, so that the leading class is right as often as its probability says."""
        scores = self._scores(self.blend.weights)
        right = scores.argmax(axis=1) == self.truth
        scores -= scores.max(axis=1, keepdims=True)

        def loss(logs: Floats) -> tuple[float, Floats]:
            odds = np.exp(scores * (self.knots @ np.exp(logs))[:, None])
            leading = np.clip(1 / odds.sum(axis=1), _TINY, 1 - _TINY)
            cost = -np.log(np.where(right, leading, 1 - leading)).sum(dtype=float) + _PULL / 2 * (logs**2).sum()
            slopes = (right - leading) / (1 - leading) * leading * (odds * scores).sum(axis=1)
            return cost, self.knots.T @ slopes * np.exp(logs) + _PULL * logs

        self.blend = Blend(self.blend.weights * np.exp(self._minimum(loss, (len(KNOTS),)))[:, None, None])

    def _scores(self, weights: Floats) -> Floats:
        own = np.tensordot(self.knots, weights, 1)
        shared = weights.shape[2] == 1
        scores: Floats = (own.mT @ self.signals)[:, 0] if shared else np.einsum("tsc,tsc->tc", own, self.signals)
        return scores

    def _minimum(self, loss: Callable[[Floats], tuple[float, Floats]], shape: tuple[int, ...]) -> Floats:
        def per_text(flat: Doubles) -> tuple[float, Doubles]:
            cost, slopes = loss(flat.reshape(shape).astype(np.float32))
            return float(cost) / len(self.truth), slopes.ravel().astype(float) / len(self.truth)

        found = minimize(per_text, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", options={"maxiter": 80})
        return np.asarray(found.x, np.float32).reshape(shape)
