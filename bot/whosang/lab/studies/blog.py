"""The blog post: three classifiers on its four genres, and the questions that it opens with."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy.stats import binomtest
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from whosang.lab.baselines import BlogBayes, blog_stems
from whosang.lab.corpus import Lyric
from whosang.lab.studies.findings import Findings, Row, progress
from whosang.lab.studies.protocol import distinct
from whosang.lab.studies.telling import TellingWords
from whosang.plots.studies import grouped_picture, panels_picture
from whosang.text.explicit import mask
from whosang.text.genres import FAMILIES, genre_label

_FOLDS = 5
_QUICK_SONGS = 2000
METHODS: dict[str, Callable[[], Any]] = {
    "Blog's Bayes": BlogBayes,
    "Textbook Bayes": lambda: make_pipeline(CountVectorizer(analyzer=blog_stems), MultinomialNB()),
    "15 nearest neighbours": lambda: make_pipeline(
        TfidfVectorizer(analyzer=blog_stems, sublinear_tf=True), KNeighborsClassifier(15, metric="cosine")
    ),
    "Commonest genre": DummyClassifier,
}
TOPICS: dict[str, Callable[[str], object]] = {
    "trucks": re.compile(r"\b(?:trucks?|pick-?ups?)\b", re.IGNORECASE).search,
    "beer": re.compile(r"\bbeers?\b", re.IGNORECASE).search,
    "dirt roads": re.compile(r"\bdirt[ -]roads?\b", re.IGNORECASE).search,
    "swearing": lambda text: mask(text) != text,
}


def blog_genre(song: Lyric) -> str:
    """Which of the blog's four genres the song is in, or "" for none."""
    if song.family == "rock":
        return "Post-1980s Rock" if song.year >= 1990 else ""
    return {"easy listening": "Easy Listening", "hip-hop": "Rap", "country": "Country"}.get(song.family, "")


def study_blog(corpus: Sequence[Lyric], *, seed: int = 0, quick: bool = False) -> Findings:
    """The classifiers are scored on acts that they never saw. The quick form takes a few thousand songs."""
    corpus = distinct(
        sorted(corpus[:_QUICK_SONGS] if quick else corpus, key=lambda song: (not song.charted, song.year))
    )
    songs = [song for song in corpus if song.charted and blog_genre(song)]
    genres = sorted(set(map(blog_genre, songs)))
    scores, topics, telling = _scores(songs, genres, seed), _topics(corpus), TellingWords(songs)
    words: list[Row] = []
    for genre in genres:
        own = [song for song in songs if blog_genre(song) == genre]
        words.append({"genre": genre, "songs": len(own), "words": ", ".join(telling.of(own, limit=15))})
    f1 = {str(row["method"]): {genre: float(row[genre]) for genre in genres} for row in scores[:-1]}
    shares = {
        topic.capitalize(): {str(row["family"]): float(row["share"]) for row in topics if row["topic"] == topic}
        for topic in TOPICS
    }
    return Findings(
        {"classifiers": scores, "words": words, "topics": topics},
        {
            "classifiers": grouped_picture("The blog's four genres", f1, "F1 on unseen acts"),
            "topics": panels_picture("Share of songs with…", shares, list(shares["Beer"])),
        },
    )


def _scores(songs: Sequence[Lyric], genres: Sequence[str], seed: int) -> list[Row]:
    truth = np.array([blog_genre(song) for song in songs])
    splitter = StratifiedGroupKFold(_FOLDS, shuffle=True, random_state=seed)
    folds = list(splitter.split(truth, truth, [song.artist for song in songs]))
    rows: list[Row] = []
    for name in progress(list(METHODS), "Classifiers"):
        guesses = np.empty_like(truth)
        for train, test in folds:
            model = METHODS[name]().fit([songs[row].text for row in train], truth[train])
            guesses[test] = model.classes_[model.predict_proba([songs[row].text for row in test]).argmax(axis=1)]
        each = f1_score(truth, guesses, labels=genres, average=None)
        totals: Row = {"method": name, "accuracy": accuracy_score(truth, guesses), "macro-F1": float(each.mean())}
        rows.append(totals | dict(zip(genres, each.tolist(), strict=True)))
    return rows


def _topics(corpus: Sequence[Lyric]) -> list[Row]:
    rows: list[Row] = []
    for topic in progress(list(TOPICS), "Topics"):
        for family in FAMILIES:
            if found := [bool(TOPICS[topic](song.text)) for song in corpus if song.family == family]:
                low, high = binomtest(sum(found), len(found)).proportion_ci(method="wilson")
                counts: Row = {"topic": topic, "family": genre_label(family), "songs": len(found)}
                rows.append(counts | {"share": sum(found) / len(found), "95% from": float(low), "to": float(high)})
    return rows
