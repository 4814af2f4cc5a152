import sys
from math import log

import eng_to_ipa
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import hstack
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import chi2
from sklearn.svm import LinearSVC

from tests.lab.studies.invented import invented_corpus
from whosang.errors import WhoSangError
from whosang.lab import paper_features
from whosang.lab.baselines import BlogBayes, PaperSVM, TunedTfidf, blog_stems
from whosang.lab.paper_features import AUTHORIAL, CHAR, FEATURE_SETS, WORD, Weighting, chi_squared, transcribe

SKLEARN = {CHAR: {"analyzer": "char", "ngram_range": (2, 5)}, WORD: {"ngram_range": (1, 3)}}


@pytest.fixture(scope="module")
def songs(built_in):
    corpus = invented_corpus(built_in)
    return [song.text for song in corpus], np.unique([song.artist for song in corpus], return_inverse=True)[1]


def test_the_blogs_rule_by_hand():
    # Country has 6 stems: truck 3, road 2, mud 1. Rap has 4: money 3, truck 1. That is 10, over 3 songs.
    model = BlogBayes().fit(["the trucks truck road", "truck roads mud", "money money money truck"], list("CCR"))
    country, rap = model.decision_function(["Truck truck money mud zeppelin"])[0]
    # "mud" is too short, "zeppelin" is unknown, and country pays nothing for never having said "money".
    assert country == pytest.approx(log(2 / 3) + log(2 * (3 / 6) / (4 / 10)))
    assert rap == pytest.approx(log(1 / 3) + log(2 * (1 / 4) / (4 / 10)) + log(1 * (3 / 4) / (3 / 10)))
    assert model.predict_proba(["Truck truck money mud zeppelin", ""]) == pytest.approx(
        np.array([[8 / 13, 5 / 13], [2 / 3, 1 / 3]])
    )


def test_the_blog_stems_words_and_keeps_punctuation():
    assert blog_stems("The herons were Swimming. Don't wade") == ["heron", "swim", ".", "n't", "wade"]


@pytest.mark.parametrize("block", SKLEARN, ids=["char", "word"])
@given(texts=st.lists(st.text("abÉ 🎸\n'", max_size=30), max_size=5))
def test_ngram_counts_are_scikit_learns(block, texts):
    texts = ["ab ba ab", *texts]
    ours, theirs = block.count(texts)[0], CountVectorizer(**SKLEARN[block]).fit_transform(texts)
    assert sorted(ours.toarray().T.tolist()) == sorted(theirs.toarray().T.tolist())


def test_a_vocabulary_ignores_new_ngrams():
    _, vocabulary = WORD.count(["plum jam"])
    assert WORD.count(["plum plum tart", ""], vocabulary)[0].sum(axis=1).tolist() == [2, 0]


def test_the_papers_svm_is_the_plain_scikit_learn_pipeline(songs):
    texts, labels = songs
    train, test = [], []
    for block, options in SKLEARN.items():
        vectorizer = TfidfVectorizer(**options)
        features = vectorizer.fit_transform(texts[::2])
        scores = chi2(features, labels[::2])[0]
        kept = np.argsort(-scores)[: len(scores) // 10]
        train.append(features[:, kept])
        test.append(vectorizer.transform(texts[1::2])[:, kept])
        counts = block.count(texts[::2])[0]
        ours = Weighting(block, counts, labels[::2]).transform(counts)
        assert np.sort(chi_squared(ours, labels[::2])) == pytest.approx(np.sort(scores[kept]), rel=1e-4)
    margins = LinearSVC(class_weight="balanced").fit(hstack(train), labels[::2]).decision_function(hstack(test))
    shares = np.log(PaperSVM().fit(texts[::2], labels[::2]).predict_proba(texts[1::2]))
    # Ties at the cut are broken differently, so the two are close and not equal.
    assert shares - shares.mean(1, keepdims=True) == pytest.approx(margins - margins.mean(1, keepdims=True), abs=0.03)


def test_a_fold_learns_nothing_from_ngrams_that_only_its_test_songs_have():
    texts, labels = ["plum jam today", "fig tart today", "plum quince quince"], np.array([0, 1])
    together = WORD.count(texts)[0]
    alone, vocabulary = WORD.count(texts[:2])
    sliced = Weighting(WORD, together[:2], labels).transform(together)
    apart = Weighting(WORD, alone, labels).transform(WORD.count(texts, vocabulary)[0])
    assert sliced.toarray().tolist() == apart.toarray().tolist()


def test_transcription_is_eng_to_ipas():
    texts = ["The Heron's waltzing, (slowly)\nthrough 99 zorbly reeds!", "read the record"]
    assert transcribe(texts) == [eng_to_ipa.convert(text) for text in texts]


def test_authorial_counts_by_hand():
    function_words, lengths, tags = (block.count(["The heron and the eel"])[0].data for block in AUTHORIAL)
    assert sorted(function_words) == [1, 2]
    assert sorted(lengths) == [1, 1, 5, 5, 5]
    assert tags.sum() == 5 + 4 + 3


@pytest.mark.parametrize("classes", [2, 6])
@pytest.mark.parametrize("make", [BlogBayes, TunedTfidf, PaperSVM, lambda: PaperSVM(["all"])])
def test_each_baseline_learns_and_gives_shares(songs, make, classes):
    texts = [text for text, label in zip(*songs, strict=True) if label < classes]
    labels = np.array([f"act {label}" for label in songs[1] if label < classes])
    model = make().fit(texts[::2], labels[::2])
    shares = model.predict_proba([*texts[1::2], ""])
    assert shares.sum(axis=1) == pytest.approx(1)
    assert np.mean(model.classes_[shares[:-1].argmax(axis=1)] == labels[1::2]) > 0.8


@pytest.mark.parametrize("name", ["phonetic", "authorial"])
def test_a_missing_extra_is_one_line(monkeypatch, name):
    paper_features._lab_module.cache_clear()
    monkeypatch.setitem(sys.modules, "eng_to_ipa", None)
    monkeypatch.setitem(sys.modules, "textblob.taggers", None)
    with pytest.raises(WhoSangError, match=r"whosang\[lab\]"):
        FEATURE_SETS[name][-1].count(["plum jam"])
