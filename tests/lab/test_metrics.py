import numpy as np
import pytest
from scipy.special import softmax
from sklearn.metrics import f1_score

from whosang.lab.fitting.blend import BlendFitter
from whosang.lab.metrics import Guesses, bootstrap_weights


def test_macro_f1_agrees_with_scikit_learn():
    truth, guessed, weights = np.random.default_rng(0).integers(1, 5, (3, 200))
    guesses = Guesses(truth, guessed[:, None], np.ones(200), classes=7)
    assert guesses.macro_f1(weights) == pytest.approx(f1_score(truth, guessed, average="macro", sample_weight=weights))


def test_accuracy_and_calibration_error_by_hand():
    # Two texts at 90% of which one is right, and two at 50% of which one is right.
    guesses = Guesses(np.array([0, 1, 0, 2]), np.array([[0, 1]] * 4), np.array([0.9, 0.9, 0.5, 0.5]), classes=3)
    assert (guesses.accuracy(), guesses.accuracy(top=2)) == (0.5, 0.75)
    assert guesses.calibration_error() == pytest.approx(0.2)


def test_the_bootstrap_draws_an_acts_songs_together():
    weights = bootstrap_weights(["a", "b", "a", "c"])
    assert (weights[:, 0] == weights[:, 2]).all()
    assert (weights[:, 1:].sum(axis=1) == 3).all()


@pytest.mark.parametrize("columns", [1, 4])
def test_a_blend_learns_how_far_to_trust_each_signal_at_each_length(columns):
    rng = np.random.default_rng(0)
    signals, words = rng.standard_normal((8000, 2, 4), np.float32), np.tile([6, 400], 4000)
    odds = softmax(signals[:, 0] * np.where(words == 6, 0.5, 2)[:, None].astype(float), axis=1)
    fitter = BlendFitter(signals, words.tolist(), rng.multinomial(1, odds).argmax(1), np.ones((2, columns), np.float32))
    fitter.fit_likelihood()
    fitter.calibrate()
    assert fitter.blend.at(6).mean(axis=1) == pytest.approx([0.5, 0], abs=0.1)
    assert fitter.blend.at(2000).mean(axis=1) == pytest.approx([2, 0], abs=0.15)
