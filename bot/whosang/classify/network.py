"""A small neural network over a text's words and shape. Both the genre model and the artist model are built on one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whosang.classify.features import Features, Floats, Keys

Rows = NDArray[np.signedinteger]
Bytes = NDArray[np.int8]
Found = tuple[Rows, Floats]
_LEVELS = 40  # each side of zero; finer steps change no answer and make the file larger


@dataclass(frozen=True)
class Vocabulary:
    """The keys that a model knows, sorted, and how much each one counts."""

    keys: Keys
    weights: Floats

    def vector(self, text: Features) -> tuple[Rows, Floats]:
        """The rows of the text's known keys, and their values, scaled to length 1."""
        return self.weigh(*self.find(text))

    def find(self, text: Features) -> Found:
        """The rows of the text's known keys, and their strengths."""
        rows = self.keys.searchsorted(text.keys)
        known = (self.keys.take(rows, mode="clip") == text.keys).nonzero()[0]
        return rows.take(known), text.strengths.take(known)

    def weigh(self, rows: Rows, strengths: Floats) -> tuple[Rows, Floats]:
        """The second half of `vector`."""
        values = strengths * self.weights.take(rows)
        return rows, values / (float(values @ values) ** 0.5 or 1)


class Narrowing:
    """From what a vocabulary found to what a part of it would find, which saves searching twice."""

    def __init__(self, whole: Vocabulary, part: Vocabulary) -> None:
        self._rows = np.full(len(whole.keys), -1, np.int32)
        self._rows[whole.keys.searchsorted(part.keys)] = np.arange(len(part.keys))

    def __call__(self, rows: Rows, strengths: Floats) -> Found:
        """The part's rows and strengths."""
        rows = self._rows.take(rows)
        kept = (rows >= 0).nonzero()[0]
        return rows.take(kept).astype(np.intp), strengths.take(kept)


@dataclass(frozen=True)
class Table:
    """A matrix kept in one byte an entry, with a scale for each row."""

    entries: Bytes
    scales: Floats

    @classmethod
    def of(cls, matrix: Floats) -> "Table":
        """The nearest table to this matrix."""
        scales = (np.abs(matrix).max(axis=1, initial=1e-12) / _LEVELS).astype(np.float32)
        return cls(np.rint(matrix / scales[:, None]).astype(np.int8), scales)

    def weighted_sum(self, rows: Rows, values: Floats) -> Floats:
        """The sum of these rows, each times its value."""
        return (values * self.scales.take(rows)) @ self.entries.take(rows, axis=0).astype(np.float32)

    def weighted_dots(self, rows: Rows, values: Floats, direction: Floats) -> Floats:
        """How far each term of `weighted_sum` goes in this direction."""
        return (self.entries.take(rows, axis=0).astype(np.float32) @ direction) * values * self.scales.take(rows)


@dataclass(frozen=True, slots=True)
class Activity:
    """One text's way through a network."""

    rows: Rows
    values: Floats
    hidden: Floats
    style: Floats  # the last layer before the outputs, where like songs lie close together
    outputs: Floats


@dataclass(frozen=True)
class Network:
    """The sum of a text's embeddings, corrected by one hidden layer that also sees the text's shape."""

    vocabulary: Vocabulary
    embeddings: Table
    to_hidden: Floats  # from the summed embeddings, then the shape
    hidden_bias: Floats
    to_style: Floats
    to_outputs: Floats
    output_bias: Floats

    def run(self, text: Features, found: Found | None = None) -> Activity:
        """The network's layers for one text, whose keys may have been `found` already."""
        rows, values = self.vocabulary.weigh(*found or self.vocabulary.find(text))
        summed = self.embeddings.weighted_sum(rows, values)
        hidden = np.maximum(np.concatenate([summed, text.shape]) @ self.to_hidden + self.hidden_bias, 0)
        style = summed + hidden @ self.to_style
        return Activity(rows, values, hidden, style, style @ self.to_outputs + self.output_bias)

    def contributions(self, activity: Activity, direction: Floats) -> Floats:
        """What each of `activity.rows` added to the outputs in this direction: its value times its gradient."""
        on_style = self.to_outputs @ direction
        on_sum = on_style + self.to_hidden[: len(on_style)] @ ((self.to_style @ on_style) * (activity.hidden > 0))
        return self.embeddings.weighted_dots(activity.rows, activity.values, on_sum)
