"""Options as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.errors import WhoSangError
from whosang.games.options import Options, parse_decade, parse_options


@pytest.mark.parametrize("text", ["80s", "1980s", "eighties", "The Eighties", "'80s", "80’s", "1985", "80", "1980S"])
def test_decades(text):
    assert parse_decade(text) == 1980
    assert parse_options(text) == Options(decade=1980)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", {}),
        ("R&B", {"genre": "rnb"}),
        ("r & b 3", {"genre": "rnb", "rounds": 3}),
        ("hip hop hard", {"genre": "hip-hop", "difficulty": "hard"}),
        ("easy listening easy", {"genre": "easy listening", "difficulty": "easy"}),
        ("10 rounds, 10s", {"rounds": 10, "decade": 2010}),
        ("50", {"rounds": 50}),
        ("50s titles", {"decade": 1950, "ask": "title"}),
        ("00s vs", {"decade": 2000, "versus": True}),
        ("Sea Shanties 2", {"pack": "sea-shanties", "rounds": 2}),
    ],
)
def test_options(text, expected):
    assert parse_options(text, packs=["sea-shanties"]) == Options(**expected)


@given(st.permutations(["80s", "country", "10", "typed", "hard", "title"]))
def test_order_does_not_matter(words):
    expected = Options(rounds=10, decade=1980, genre="country", difficulty="hard", ask="title", typed=True)
    assert parse_options(" ".join(words)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("80s contry", "Did you mean `whosang 80s country`"),
        ("contry", "Did you mean `whosang country`"),
        ("80s polka", "don't know"),
        ("80s country 10 zzzz", "don't know"),
        ("0", "1 to 50"),
        ("51", "1 to 50"),
        ("-3", "1 to 50"),
        ("100", "1 to 50"),
        ("1940s", "1950s to the 2020s"),
        ("80s 90s", "just one decade"),
        ("80s decade", "give every answer away"),
        ("versus typed", "versus"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(WhoSangError, match=message):
        parse_options(text)


@pytest.mark.parametrize(
    "text",
    [
        "my country tractor sleeps alone",
        "rock me gently into the hard blue morning",
        "lanterns",
        "dance with marmalade",
    ],
)
def test_lyrics_are_not_options(text):
    assert parse_options(text) is None


@given(st.text(max_size=40))
def test_any_text_gives_options_or_lyrics_or_a_refusal(text):
    with suppress(WhoSangError):
        options = parse_options(text)
        assert options is None or Options.from_json(options.to_json()) == options
