import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tests.classify.verses import COUNTRY
from whosang.classify.features import EDGE, KIND_SHIFT, features
from whosang.lab.excerpts import flattened


def test_case_punctuation_accents_and_emoji_change_nothing():
    plain, fancy = (
        features("the cafe aint open\nso we walk"),
        features('The CAFÉ — ain\'t open! 🔥\n\n"So", (we) walk...'),
    )
    assert plain.keys.tolist() == fancy.keys.tolist()
    assert plain.shape.tolist() == fancy.shape.tolist()


def test_flattening_loses_only_the_edges_of_lines():
    lined, flat = features(COUNTRY), features(flattened(COUNTRY))
    assert np.count_nonzero(lined.keys >> KIND_SHIFT == EDGE) == 8
    assert lined.keys[lined.keys >> KIND_SHIFT != EDGE].tolist() == flat.keys.tolist()


def test_a_repeated_word_counts_for_more_but_not_in_proportion():
    assert features("kettle kettle kettle").strengths[0] == np.float32(1 + np.log(3) / 2)


@given(st.text() | st.text("ab' \n|é’"))
def test_any_text_has_sorted_keys_a_finite_shape_and_a_spelling_for_each_word(text):
    seen = features(text)
    assert seen.keys.tolist() == sorted(set(seen.keys.tolist()))
    assert np.isfinite(seen.shape).all()
    assert seen.shape.shape == features(COUNTRY).shape.shape
    assert [features(word.decode()).words[0] for word in seen.spellings()] == seen.words.tolist()
