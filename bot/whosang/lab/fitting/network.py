"""Train a `Network` by gradient descent, on several tasks at once."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from nltk import PorterStemmer
from scipy.sparse import csc_array, csr_array, sparray

from whosang.classify.features import KIND_SHIFT, WORD, Features, Floats
from whosang.classify.network import Network, Rows, Table, Vocabulary
from whosang.lab.fitting.examples import FLAT, VIEWS, WHOLE, matrix_of, spellings_of

_BATCH = 512
_FEWEST_STEPS = 200
_VIEW_SHARES = np.array([{WHOLE: 0.28, FLAT: 0.12}.get(view, 0.6 / (VIEWS - 2)) for view in range(VIEWS)])
_LONG_TEXT = 150  # keys; shorter texts lose fewer of theirs to dropout
_HIDDEN = 256
_HIDDEN_DROPOUT = 0.1
_RATE = 5e-3
_DECAY = 0.25
_stem = cache(PorterStemmer().stem)


@dataclass(frozen=True)
class Task:
    """One softmax to learn. A row of `targets` sums to 1, or to 0 for a song with no label."""

    targets: csr_array
    weight: float = 1


@dataclass(frozen=True)
class Plan:
    """A network's size and how long it learns."""

    width: int
    epochs: float
    dropout: float  # the share of a whole song's keys that each step hides
    embedding_rate: float


def fit_network(
    songs: Sequence[Sequence[Features]],
    vocabulary: Vocabulary,
    tasks: Sequence[Task],
    plan: Plan,
    *,
    outputs: int,
    chances: Floats | None = None,
) -> Network:
    """Learn from each song's views, drawn with these `chances`. The first `outputs` classes of the tasks are kept."""
    random = np.random.default_rng(0)
    texts = [view for views in songs for view in views]
    parts = _word_parts(vocabulary, spellings_of(views[WHOLE] for views in songs))
    inputs = matrix_of(texts, vocabulary)
    shapes = np.array([text.shape for text in texts])
    mean, spread = shapes.mean(axis=0), shapes.std(axis=0) + 1e-3
    shapes = (shapes - mean) / spread
    learner = _Learner(parts.shape[1], shapes.shape[1], tasks, plan, random)
    batch = min(_BATCH, len(songs))
    steps = max(_FEWEST_STEPS, round(plan.epochs * len(songs) / batch))
    draws = random.choice(len(songs), (steps, batch), p=None if chances is None else chances / chances.sum())
    for step, drawn in enumerate(draws, 1):
        rows = drawn * VIEWS + random.choice(VIEWS, batch, p=_VIEW_SHARES)
        thinned = _thinned(inputs[rows], plan.dropout, random) @ parts
        learner.step(thinned, shapes[rows], drawn, pace=min(step / 20, 1.02 - step / steps))
    # The served network takes whole words and the raw shape, so both transformations move into its weights.
    weights = learner.weights
    from_sum, from_shape = np.split(weights["to_hidden"], [plan.width])
    return Network(
        vocabulary,
        Table.of(parts @ learner.embeddings),
        np.vstack([from_sum, from_shape / spread[:, None]]),
        weights["hidden_bias"] - (mean / spread) @ from_shape,
        weights["to_style"],
        np.ascontiguousarray(weights["to_outputs"][:, :outputs]),
        weights["output_bias"][:outputs],
    )


def _word_parts(vocabulary: Vocabulary, spellings: Mapping[int, str]) -> csr_array:
    """Each key as a sum of parts, so that what is learned of "trucks" also counts for "truck" and "truckin"."""
    columns: dict[object, int] = {}
    cells = []
    for row, key in enumerate(vocabulary.keys.tolist()):
        parts: dict[object, float] = {key: 1}
        if key >> KIND_SHIFT == WORD:
            word = spellings[key]
            pieces = [word[start : start + 4] for start in range(len(word) - 3)] + [word[-2:]] * (len(word) > 3)
            stem = _stem(f"{word}g" if word.endswith("in") and len(word) > 4 else word)
            parts = {key: 0.7, ("stem", stem): 0.7} | dict.fromkeys(pieces, 0.35)
        cells += [(weight, row, columns.setdefault(part, len(columns))) for part, weight in parts.items()]
    weights, rows, places = zip(*cells, strict=True)
    return csr_array((weights, (rows, places)), dtype=np.float32)


def _thinned(inputs: csr_array, dropout: float, random: np.random.Generator) -> csr_array:
    sizes = np.diff(inputs.indptr)
    rates = np.repeat(dropout * np.clip(sizes / _LONG_TEXT, 1 / 3, 1), sizes).astype(np.float32)
    inputs.data *= (random.random(inputs.nnz, np.float32) > rates) / (1 - rates)
    inputs.eliminate_zeros()
    return inputs


class _Learner:
    """AdamW for the layers. The embeddings take plain steps from zero, which keeps those of rare words small."""

    def __init__(self, keys: int, shape: int, tasks: Sequence[Task], plan: Plan, random: np.random.Generator) -> None:
        def layer(inputs: int, outputs: int, scale: float) -> Floats:
            return random.standard_normal((inputs, outputs), np.float32) * np.float32(scale / inputs**0.5)

        self.tasks, self.plan, self.random = tasks, plan, random
        self.ends = np.cumsum([task.targets.shape[1] for task in tasks])
        self.embeddings = np.zeros((keys, plan.width), np.float32)
        self.weights = {
            "to_hidden": layer(plan.width + shape, _HIDDEN, 1),
            "hidden_bias": np.zeros(_HIDDEN, np.float32),
            "to_style": layer(_HIDDEN, plan.width, 0.5),
            "to_outputs": layer(plan.width, self.ends[-1], 0.5),
            "output_bias": np.zeros(self.ends[-1], np.float32),
        }
        self.moments = {name: np.zeros((2, *weights.shape), np.float32) for name, weights in self.weights.items()}
        self.steps = 0

    def step(self, inputs: sparray, shapes: Floats, songs: Rows, pace: float) -> None:
        weights = self.weights
        summed = inputs @ self.embeddings
        joined = np.hstack([summed, shapes])
        hidden = joined @ weights["to_hidden"] + weights["hidden_bias"]
        awake = (hidden > 0) & (self.random.random(hidden.shape, np.float32) > _HIDDEN_DROPOUT)
        gate = awake / np.float32(1 - _HIDDEN_DROPOUT)
        hidden *= gate
        style = summed + hidden @ weights["to_style"]
        on_outputs = self._errors(style @ weights["to_outputs"] + weights["output_bias"], songs)
        on_style = on_outputs @ weights["to_outputs"].T
        on_hidden = on_style @ weights["to_style"].T * gate
        on_sum = on_style + on_hidden @ weights["to_hidden"][: self.plan.width].T
        gradients = {
            "to_hidden": joined.T @ on_hidden,
            "hidden_bias": on_hidden.sum(axis=0),
            "to_style": hidden.T @ on_style,
            "to_outputs": style.T @ on_outputs,
            "output_bias": on_outputs.sum(axis=0),
        }
        self.steps += 1
        for name, gradient in gradients.items():
            mean, square = self.moments[name]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            move = mean / (np.sqrt(square / (1 - 0.99**self.steps)) + 1e-5)
            weights[name] -= _RATE * pace * (move + _DECAY * (gradient.ndim == 2) * weights[name])
        used = np.bincount(inputs.indices, minlength=len(self.embeddings)) > 0
        places = np.cumsum(used, dtype=np.int32) - 1
        touched = csc_array((inputs.data, places[inputs.indices], inputs.indptr), (places[-1] + 1, len(songs)))
        self.embeddings[used.nonzero()[0]] -= touched @ (on_sum * (self.plan.embedding_rate * pace))

    def _errors(self, outputs: Floats, songs: Rows) -> Floats:
        """Overwrite the outputs with the gradient of the tasks' cross-entropies."""
        for task, scores in zip(self.tasks, np.split(outputs, self.ends[:-1], axis=1), strict=True):
            targets = task.targets[songs].tocoo()
            scores -= scores.max(axis=1, keepdims=True)
            np.exp(scores, out=scores)
            scores *= (task.weight * targets.sum(axis=1) / scores.sum(axis=1))[:, None]
            scores[targets.row, targets.col] -= task.weight * targets.data
        return outputs
