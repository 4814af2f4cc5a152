"""The published methods and a tuned standard one, each with `fit`, `predict_proba` and `classes_`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np
from nltk import NLTKWordTokenizer, PorterStemmer
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from scipy.special import softmax
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer, TfidfVectorizer
from sklearn.svm import LinearSVC

from whosang.lab.paper_features import FEATURE_SETS, Weighting

Labels = Sequence[Any] | NDArray[Any]
Scores = NDArray[np.float64]
_TOKENIZER, _STEMMER = NLTKWordTokenizer(), PorterStemmer()


def blog_stems(text: str) -> list[str]:
    """The blog's tokens: NLTK's words and punctuation, without stop words, stemmed."""
    return [stem for chunk in text.lower().split() for stem in _stems_of(chunk)]


@lru_cache(maxsize=1 << 18)
def _stems_of(chunk: str) -> tuple[str, ...]:
    # Tokenising between spaces parts a full stop from its word, for which `word_tokenize` needs a download.
    return tuple(_STEMMER.stem(token) for token in _TOKENIZER.tokenize(chunk) if token not in ENGLISH_STOP_WORDS)


def linear_svm(c: float = 1.0) -> LinearSVC:
    """A balanced, seeded SVM. Its tolerance is looser than the default, which moves no score that matters."""
    return LinearSVC(C=c, class_weight="balanced", dual=True, tol=0.01, random_state=0)


def _shares(svm: LinearSVC, features: csr_array) -> Scores:
    """Margins as shares that sum to 1. They rank the classes as the SVM does, and are not calibrated."""
    margins = svm.decision_function(features)
    return np.asarray(softmax(margins if margins.ndim == 2 else np.column_stack([-margins, margins]), axis=1))


class BlogBayes:
    """The blog's rule: log prior plus log(count × P(word|class) / P(word)) for each long word the class has used."""

    def fit(self, texts: Sequence[str], labels: Labels) -> Self:
        """Tally the stems of each class."""
        self.classes_, rows, songs = np.unique(labels, return_inverse=True, return_counts=True)
        self.log_prior = np.log(songs / len(rows))
        self.vectorizer = CountVectorizer(analyzer=blog_stems)
        counts = csr_array(self.vectorizer.fit_transform(texts))
        tally = csr_array((np.ones(len(rows)), (rows, np.arange(len(rows))))) @ counts
        of_class, of_word = tally.sum(axis=1), tally.sum(axis=0)
        cells = tally.tocoo()
        long = np.array([len(stem) > 3 for stem in self.vectorizer.get_feature_names_out()])[cells.col]
        class_, word, count = cells.row[long], cells.col[long], cells.data[long]
        ratio = (count / of_class[class_]) / (of_word[word] / of_word.sum())
        self.log_ratio = csr_array((np.log(ratio), (word, class_)), shape=tally.shape[::-1])
        self.used = csr_array((np.ones(len(word)), (word, class_)), shape=tally.shape[::-1])
        return self

    def decision_function(self, texts: Sequence[str]) -> Scores:
        """The blog's score for each text and class."""
        counts = csr_array(self.vectorizer.transform(texts), dtype=np.float64)
        present = counts.sign()
        counts.data = np.log(counts.data)
        return np.asarray((present @ self.log_ratio + counts @ self.used).toarray() + self.log_prior)

    def predict_proba(self, texts: Sequence[str]) -> Scores:
        """The scores as shares that sum to 1."""
        return np.asarray(softmax(self.decision_function(texts), axis=1))


class PaperSVM:
    """The paper's learner over any of its feature sets. As published, no rare n-gram is dropped before selection."""

    def __init__(self, feature_sets: Sequence[str] = ("char", "word")) -> None:
        self.blocks = [block for name in feature_sets for block in FEATURE_SETS[name]]

    def fit(self, texts: Sequence[str], labels: Labels) -> Self:
        """Select each block's features and fit the SVM."""
        self.classes_, rows = np.unique(labels, return_inverse=True)
        self.fitted, features = [], []
        for block in self.blocks:
            counts, vocabulary = block.count(texts)
            weighting = Weighting(block, counts, rows)
            self.fitted.append((block, vocabulary, weighting))
            features.append(weighting.transform(counts))
        self.svm = linear_svm().fit(hstack(features, format="csr"), rows)
        return self

    def predict_proba(self, texts: Sequence[str]) -> Scores:
        """Each class's share for each text."""
        features = [weighting.transform(block.count(texts, keys)[0]) for block, keys, weighting in self.fitted]
        return _shares(self.svm, hstack(features, format="csr"))


class TunedTfidf:
    """What a careful practitioner would try first: sublinear TF-IDF of words and pairs, and a balanced SVM."""

    def fit(self, texts: Sequence[str], labels: Labels) -> Self:
        """Learn the vocabulary and fit the SVM."""
        self.vectorizer = TfidfVectorizer(ngram_range=(1, 2), min_df=3, sublinear_tf=True)
        self.svm = linear_svm(0.3).fit(self.vectorizer.fit_transform(texts), labels)
        self.classes_ = self.svm.classes_
        return self

    def predict_proba(self, texts: Sequence[str]) -> Scores:
        """Each class's share for each text."""
        return _shares(self.svm, self.vectorizer.transform(texts))
