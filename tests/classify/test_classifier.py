import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.classify.verses import CHRISTMAS, COUNTRY, METAL, RAP
from whosang.classify import MAX_CHARS, Classifier, Reading
from whosang.classify.classifier import MODEL_FILE
from whosang.classify.screen import NOT_ENGLISH, NOT_WORDS, TOO_SHORT
from whosang.errors import WhoSangError
from whosang.lab.excerpts import flattened
from whosang.settings import SHIPPED_MODELS
from whosang.text.genres import FAMILIES, FAMILY_OF, GENRES

VERSES = {"country": COUNTRY, "hip-hop": RAP, "metal": METAL, "christmas": CHRISTMAS}


@pytest.mark.parametrize("form", [str, flattened, str.upper])
@pytest.mark.parametrize("family", VERSES)
def test_a_typical_verse_gets_its_family(shipped, family, form):
    assert next(iter(shipped.read(form(VERSES[family])).families)) == family


def test_a_reading_lists_every_class_from_the_likeliest_down(shipped):
    reading = shipped.read(RAP)
    assert (set(reading.families), set(reading.genres)) == (set(FAMILIES), set(GENRES))
    assert set(reading.decades) == {f"{year}s" for year in range(1950, 2030, 10)}
    assert next(iter(reading.decades)) in ("2010s", "2020s")
    for shares in reading.families, reading.genres, reading.decades:
        assert list(shares.values()) == sorted(shares.values(), reverse=True)
        assert sum(shares.values()) == pytest.approx(1, abs=1e-4)
    for family, p in reading.families.items():
        assert sum(own for genre, own in reading.genres.items() if FAMILY_OF[genre] == family) == pytest.approx(p, 1e-3)
    assert len(reading.artists) == 5
    assert [act.p for act in reading.artists] == sorted((act.p for act in reading.artists), reverse=True)


def test_the_closest_acts_to_a_country_verse_sing_country(shipped, built_in):
    for act in shipped.read(COUNTRY).artists:
        assert act.name == built_in.artists[act.key].name
        assert "country" in {song.family for song in built_in.artists[act.key].songs}


@pytest.mark.parametrize(
    "paste",
    [
        COUNTRY.replace("'", "’").replace("\n", "\r\n"),
        "\n".join(f"> **{line}**" for line in COUNTRY.split("\n")),
        f"```txt\n{COUNTRY}\n```",
        f"<@123456789012345678> ||{COUNTRY}|| <:yee:1234> 🤠 https://example.com/a-song",
        f"3 ContributorsRed Dirt Lyrics[Verse 1: Somebody]\n{COUNTRY}\nYou might also like\n12Embed",
    ],
)
def test_a_dirty_paste_reads_as_the_clean_text_does(shipped, paste):
    assert shipped.read(paste) == shipped.read(COUNTRY)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", TOO_SHORT),
        ("🔥🔥🔥 🎸 💔 🎤 🚚", TOO_SHORT),
        ("la la la la la la la la", TOO_SHORT),
        ("[Chorus]\n[Verse 2: Two More Words]", TOO_SHORT),
        ("no quiero lavar la ropa cuando llega la noche", NOT_ENGLISH),
        ("je ne veux plus jamais manger la soupe avec toi", NOT_ENGLISH),
        ("я не хочу варить суп", NOT_ENGLISH),
        ("今日は洗濯をしたくない", NOT_ENGLISH),
        ("asdf qwer zxcv uiop hjkl", NOT_WORDS),
        ("11 222 3333 44444 5", NOT_WORDS),
    ],
)
def test_what_cannot_be_judged_gets_a_reason_and_nothing_else(shipped, text, reason):
    assert shipped.read(text) == Reading(abstained=reason)


def test_text_past_the_limit_is_refused(shipped):
    longest = (f"{COUNTRY}\n" * 1000)[:MAX_CHARS]
    assert shipped.read(longest).families
    with pytest.raises(WhoSangError, match="50,000"):
        shipped.read(longest + "x")


@pytest.mark.parametrize("family", VERSES)
def test_the_words_given_as_the_reason_are_the_ones_that_matter(shipped, family):
    text = flattened(VERSES[family])

    def doubt_without(words):
        rest = shipped.read(" ".join("and" if word in words else word for word in text.split()))
        return sum(p for rival, p in rest.families.items() if rival != family)

    phrases = shipped.read(text).words
    assert all(re.search(rf"\b{phrase}(?!\w)", text) for phrase in phrases)
    named = " ".join(phrases).split()
    assert len(named) == len(set(named))
    others = [word for word in dict.fromkeys(text.split()) if word not in named][: len(named)]
    assert doubt_without(named) > 3 * doubt_without(others)


@given(st.text() | st.lists(st.sampled_from([*RAP.split(), "\n", "'", "(", "é"])).map(" ".join))
def test_any_text_gets_probabilities_or_a_reason(shipped, text):
    reading = shipped.read(text)
    assert reading.abstained or sum(reading.families.values()) == pytest.approx(1, abs=1e-4)
    assert shipped.choose(text, ["drake", "beatles"]).index in (0, 1)


@pytest.mark.parametrize("clue", [COUNTRY, "beer church creek dirt mama tailgate tractor"])
def test_it_chooses_among_four_acts_and_says_why(shipped, clue):
    acts = ["drake", "beatles", "jasonaldean", "madonna"]
    for turn in range(4):
        offered = acts[turn:] + acts[:turn]
        pick = shipped.choose(clue, offered)
        assert offered[pick.index] == "jasonaldean"
    assert {"beer", "tailgate", "tractor", "dirt"} & set(pick.words[:3])
    assert set(pick.words) <= set(flattened(clue).split())


def test_it_does_not_choose_among_acts_that_it_does_not_know(shipped):
    assert shipped.choose(COUNTRY, ["jasonaldean", "nobodyatall"]) is None


def test_its_acts_and_unseen_songs_are_in_the_built_in_library(shipped, built_in):
    assert shipped.artist_keys <= set(built_in.artists)
    assert len(shipped.unseen_songs) >= 2200
    assert {built_in.songs[song].lead for song in shipped.unseen_songs} <= shipped.artist_keys


def test_threads_agree(shipped):
    texts = list(VERSES.values()) * 25
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shipped.read, texts)) == [shipped.read(text) for text in texts]


@pytest.mark.parametrize("fault", ["empty", "cut short", "pickle", "another version"])
def test_a_bad_model_file_is_named_with_the_way_out(settings, fault):
    settings.trained_models.mkdir(parents=True)
    path = settings.trained_models / MODEL_FILE
    if fault in ("empty", "cut short"):
        path.write_bytes((SHIPPED_MODELS / MODEL_FILE).read_bytes()[: 0 if fault == "empty" else 100_000])
    else:
        np.savez(path, version=np.array(0 if fault == "another version" else {"a": 1}))
    with pytest.raises(WhoSangError, match=f"{re.escape(str(path))}.*whosang train"):
        Classifier.load(settings)


def test_serving_imports_nothing_heavy():
    code = "import sys, whosang.classify; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"nltk", "sklearn", "scipy", "pandas"} & set(loaded)
