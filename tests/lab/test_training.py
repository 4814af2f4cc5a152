"""Training and evaluation from end to end, on invented songs whose words give their act, family and decade away."""

import random
from dataclasses import replace

import numpy as np
import pytest
from typer.testing import CliRunner

from whosang.classify import Classifier
from whosang.classify.classifier import MODEL_FILE
from whosang.classify.storage import save_arrays
from whosang.cli import app
from whosang.errors import WhoSangError
from whosang.lab import corpus as corpus_module
from whosang.lab import metrics
from whosang.lab.corpus import Lyric
from whosang.lab.evaluate import BASELINES, evaluate
from whosang.lab.method import OurMethod
from whosang.lab.splits import artist_split, genre_split
from whosang.lab.train import train

COMMON = ["the", "and", "you", "were", "never", "under", "over", "with", "window", "ladder", "pocket", "borrow"]
FAMILIES = {"country": "haystack saddle lasso", "metal": "anvil furnace rivet", "pop": "glitter balloon sticker"}
DECADES = {1965: "telegram", 1985: "cassette"}


def habit(act):
    return f"zo{chr(97 + act)}{chr(97 + act)}um"


def verse(rng, act):
    words = [*list(FAMILIES.values())[act % 3].split(), list(DECADES.values())[act % 2], habit(act)]
    return "\n".join(" ".join(rng.sample(COMMON, 4) + rng.sample(words, 3)) for _ in range(8))


@pytest.fixture(scope="module")
def corpus():
    rng, songs = random.Random(0), []
    for number in range(24 * 10):
        act = number // 10
        genre, year = list(FAMILIES)[act % 3], list(DECADES)[act % 2]
        song = Lyric(number, "Title", f"act{act}", f"Act {act}", verse(rng, act), year, {"wikipedia": {genre: 1.0}})
        songs.append(replace(song, genre=genre, group=number))
    return songs


@pytest.fixture(scope="module")
def trained(corpus):
    return Classifier(train(corpus))


def test_train_is_deterministic_and_its_model_takes_the_shipped_ones_place(corpus, trained, settings, monkeypatch):
    monkeypatch.setattr(corpus_module, "load_corpus", lambda _: corpus)
    assert CliRunner().invoke(app, ["train"], catch_exceptions=False).exit_code == 0
    save_arrays(trained.weights, earlier := settings.home / "earlier.npz")
    assert (settings.trained_models / MODEL_FILE).read_bytes() == earlier.read_bytes()
    text = verse(random.Random(1), 4)
    reading = Classifier.load(settings).read(text)
    assert reading == trained.read(text)
    assert (next(iter(reading.families)), next(iter(reading.decades))) == ("metal", "1960s")
    assert reading.artists[0].name == "Act 4"
    assert {"anvil", "furnace", "rivet"} & set(reading.words[0].split())


def test_held_out_songs_leave_no_trace_in_the_artist_model(corpus, trained, tmp_path):
    changed = [replace(s, text=verse(random.Random(s.id), 0)) if s.id in trained.unseen_songs else s for s in corpus]
    save_arrays(trained.weights.artist, tmp_path / "before")
    save_arrays(train(changed).artist, tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


def test_evaluate_scores_every_method_on_every_form(corpus, trained, monkeypatch):
    monkeypatch.setattr(metrics, "_DRAWS", 20)
    baselines = {name: BASELINES[name] for name in ("blog's Bayes", "tuned TF-IDF")}
    tasks = ("artist", "family", "genre", "decade")
    findings = dict(zip(tasks, evaluate(corpus, trained, baselines=baselines), strict=True))
    assert all(list(findings[task].pictures) == [f"{task}-confusion"] for task in tasks)
    for task, measure in ("artist", "top-1"), ("family", "macro-F1"), ("decade", "macro-F1"):
        rows = findings[task].tables[task]
        assert len(rows) == 5 * (1 + len(baselines))
        whole = {row["method"]: row for row in rows if row["text"] == "whole song"}
        ours, peer = whole["WhoSang"], whole["tuned TF-IDF"]
        assert min(ours[measure], peer[measure]) > 0.9
        assert peer["our ratio"] == pytest.approx(ours[measure] / peer[measure])


def test_too_few_songs_are_refused(corpus):
    with pytest.raises(WhoSangError, match="data fetch"):
        train(corpus[:50])


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_without_lyrics_the_commands_say_what_to_do(command):
    with pytest.raises(WhoSangError, match="data fetch"):
        CliRunner().invoke(app, [command], catch_exceptions=False)


@pytest.mark.parametrize("split", [genre_split, artist_split])
def test_splits_ignore_row_order_keep_covers_together_and_keep_validation_off_the_test_songs(corpus, split):
    covered = [replace(song, group=song.id % 200) for song in corpus]
    test, validation = split(covered), split(covered, validation=True)
    assert test.test
    assert {song.id for song in split(covered[::-1]).test} == {song.id for song in test.test}
    for own in test, validation:
        assert not {song.group for song in own.train} & {song.group for song in own.test}
    assert not {song.group for song in validation.train + validation.test} & {song.group for song in test.test}


@pytest.mark.parametrize("acts", [2, 5])
def test_our_method_learns_from_a_handful_of_songs(corpus, acts):
    split = artist_split(corpus[: acts * 10])
    model = OurMethod().fit([song.text for song in split.train], [song.artist for song in split.train])
    shares = model.predict_proba([song.text for song in split.test])
    assert model.classes_[shares.argmax(axis=1)].tolist() == [song.artist for song in split.test]
    assert np.allclose(shares.sum(axis=1), 1)
