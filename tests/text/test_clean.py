import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.ingest.pages import page_lyrics
from whosang.text.clean import clean_lyrics

SUNG = "The kettle hums a crooked tune\nMy boots are full of Tuesday"


def test_a_genius_page_is_reduced_to_its_words():
    page = (
        "12 ContributorsTranslationsEspañolCrooked Tune Lyrics[Verse 1: Mara Vell]\nThe k\u0435ttle hums a crooked tune"
        "You might also likeMy boots are full of Tuesday\n\n[Chorus]\nIt’s only\u2005gravel\u200b"
        "See Mara Vell LiveGet tickets as low as $41And gravel won’t call back1.2KEmbed"
    )
    assert clean_lyrics(page) == f"{SUNG}\n\nIt's only gravel\nAnd gravel won't call back"


@pytest.mark.parametrize(
    "junk",
    [
        *("Chorus x 3", "(chorus repeats 2x)", "VERSE2", "Verse One: Mara Vell", "2nd verse:", "--- instrumental ---"),
        *("Repeat chorus as it fades", "(Guitar solo)", "{Bridge}", "[Hook: Mara", "x4", "...& fade", "**Chorus**"),
        *("Written by Mara Vell", "Words and Music by A. Pike", "Songwriters: A. Pike", "Album: Gravel", "#23 in 1963"),
        *("Lyrics courtesy Top40db", "© 1965 Heron Music (BMI)", "Peaked at # 15 in 1964"),
    ],
)
def test_a_line_that_nobody_sings_goes(junk):
    assert clean_lyrics(f"{SUNG}\n\n{junk}\n{SUNG}\n{junk}") == f"{SUNG}\n\n{SUNG}"


@pytest.mark.parametrize(
    "line",
    [
        *("Bridge of soggy biscuits", "Hook a trout for Auntie", "Verse nine was all about my goat", "To the bridge"),
        *("Written by a sleepy heron", "Repeat my order, waiter", "Fade to beige", "I park the llama in the X5"),
        *("Knitting solo (solo)", "Gravel (only gravel)", "The frogs all know the chorus", "*softly* hums the kettle"),
        *("I Lost My Lyrics", "Those Lyrics, dear, were mine", "One thing: bring the kettle", "99 herons (oh)"),
    ],
)
def test_a_sung_line_stays(line):
    assert clean_lyrics(line) == line
    assert clean_lyrics(f"{SUNG}\n{line}") == f"{SUNG}\n{line}"


@pytest.mark.parametrize("before", ["[Verse 1] ", "Crooked Tune Lyrics [Intro] ", "Chorus: ", "(Chorus x2) ", "["])
@pytest.mark.parametrize("repeats", [2, 9])
def test_a_flattened_paste_keeps_its_words(before, repeats):
    flat = " ".join([SUNG.replace("\n", " ")] * repeats)
    assert clean_lyrics(before + flat) == flat


@pytest.mark.parametrize("after", [" Written by Mara Vell", " © 1999 Heron Music", " Source: LyricFind"])
def test_a_credit_never_takes_a_flattened_paste_with_it(after):
    flat = SUNG.replace("\n", " ")
    assert clean_lyrics(flat + after).startswith(flat)


@pytest.mark.parametrize("unit", ["chorus: ", "(", "[a", "See ", " Lyrics,", "\u0323\u0301", "1 ", "x2 ", "- ", "(x2)"])
def test_hostile_repetition_is_cleaned_at_any_length(unit):
    assert len(clean_lyrics(unit * 30_000)) <= len(unit) * 30_000
    assert clean_lyrics(f"verse 1 ({unit * 14}q\n" * 200 + SUNG).endswith(SUNG)


@given(st.lists(st.sampled_from([*"[]{}():*\n\r é\u200b", "Chorus", "x2", "kettle", "Embed", " Lyrics"])).map("".join))
def test_no_bracket_or_ragged_space_is_left(text):
    cleaned = clean_lyrics(text)
    assert not set(cleaned) & set("[]{}\r\u200b")
    assert "\n\n\n" not in cleaned and "  " not in cleaned and cleaned == cleaned.strip()


@pytest.mark.parametrize(
    "top",
    ["CROOKED TUNE\nMara Vell\n(Vell/Pike)\n", "Mara Vell\nMiscellaneous\n", 'Mara Vell - "Crooked Tune"\n', "Both:\n"],
)
def test_a_pages_heading_goes(top):
    assert page_lyrics(top + SUNG, "Crooked Tune", ["Mara Vell"]) == SUNG


def test_a_singers_label_goes_and_a_sung_name_or_title_stays():
    assert page_lyrics(f"(Mara Vell)\nMara Vell: {SUNG}", "Crooked Tune", ["Mara Vell"]) == SUNG
    for line in "Mara Vell", "Crooked tune":
        assert page_lyrics(f"{line}\n{SUNG}", "Crooked Tune", ["Mara Vell"]) == f"{line}\n{SUNG}"
