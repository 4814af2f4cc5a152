import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.ingest.upstream import invented_lyrics
from whosang.ingest.build import Sources, build_library
from whosang.ingest.sources import ChartRow, Page
from whosang.library import Library
from whosang.library.search import find_song

KETTLE = """The kettle's humming 'cause it wants to leave the stove
I'm gonna hang my Tuesdays on a heron's crooked nose
"""
STOCK = "I love you baby, yes I do\n"


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    texts = {f"Song {number}": STOCK + invented_lyrics(number) for number in range(60)}
    pages = [Page(title, f"Act {title}", text) for title, text in texts.items()]
    pages.insert(0, Page("Kettle", "Mara Vell", KETTLE + invented_lyrics("kettle")))
    pages.append(Page("Kettle", "The Copyists", KETTLE.replace("crooked", "broken") + invented_lyrics("kettle")))
    chart = [ChartRow("1990-01-06", rank, page.title, page.artist) for rank, page in enumerate(pages, 1)]
    build_library(Sources(chart, pages), path := tmp_path_factory.mktemp("search") / "library.sqlite")
    return Library.open(path)


@pytest.mark.parametrize(
    "text",
    [
        "the kettles hummin because it wanna leave the stove",
        "THE KETTLE’S HUMMING, it wants to quit the stove / I’m going to hang Mondays on a heron’s nose",
        "hang my Tuesdays on a heron's broken nose",  # the cover's own wording
        "[Chorus] **hang my Tuesdays on a heron's** ... the kettle's humming",
        KETTLE + invented_lyrics("kettle"),
    ],
)
def test_faulty_words_find_the_best_known_version(library, text):
    assert find_song(library, text).credit == "Mara Vell"


@pytest.mark.parametrize(
    "text",
    ["", "🎵", "kettle", STOCK, invented_lyrics("other"), KETTLE + invented_lyrics("quotes it", 30), "la " * 99_999],
)
def test_it_stays_silent_when_unsure(library, text):
    assert find_song(library, text) is None


def test_without_lyrics_nothing_is_found(built_in):
    assert find_song(built_in, KETTLE) is None


def test_threads_get_their_own_answers(library):
    numbers = list(range(60)) * 4
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda number: find_song(library, invented_lyrics(number)[100:200]).title, numbers)
    assert list(found) == [f"Song {number}" for number in numbers]


def test_real_songs_are_found_from_fifteen_words_with_three_wrong(real_library):
    rng = random.Random(7)
    songs = rng.sample([song for song in real_library.charted if song.has_lyrics], 300)
    right = 0
    for song in songs:
        words = real_library.lyrics(song).split()
        words = words[rng.randrange(len(words) - 15) :][:15]
        for place in rng.sample(range(15), 3):
            words[place] = rng.choice(["", "night", "the"])
        found = find_song(real_library, " ".join(words))
        right += found is not None and found.text_group == song.text_group
    assert right >= 0.95 * len(songs)
