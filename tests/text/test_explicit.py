"""Masking."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.text.explicit import is_clean, mask


def test_profanity_is_masked_unless_allowed_and_slurs_always():
    assert mask("Oh SHIT, a faggot") == "Oh S•••, a f•••••"
    assert mask("Oh SHIT, a faggot", allow_profanity=True) == "Oh SHIT, a f•••••"


@pytest.mark.parametrize(
    "text", ["class assembly", "Scunthorpe", "Dick Dale", "Joe Cocker", "Pussycat Dolls", "cocoon", "shoe"]
)
def test_innocent_words_are_left(text):
    assert mask(text) == text


@pytest.mark.parametrize("text", ["motherfuckin'", "_shit_", "so sexy", "making love", "f**k"])
def test_what_is_not_clean(text):
    assert not is_clean(f"the kettle is {text} today")


@given(st.text())
def test_masking_twice_changes_nothing_more(text):
    assert mask(mask(text)) == mask(text)
    assert len(mask(text)) == len(text)
