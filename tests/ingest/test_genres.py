import tomllib

import pytest

from whosang.ingest.genres import label_song, main_genre, with_act_labels
from whosang.settings import SHIPPED_DATA
from whosang.text.genres import GENRES


def genre(title="", **tags):
    return main_genre(label_song(title, tags))


def test_the_map_names_only_our_genres_and_all_of_them():
    table = tomllib.loads((SHIPPED_DATA / "genres.toml").read_text(encoding="utf-8"))
    assert {name for _, votes in table["rules"] for name in votes} | set(table["first_year"]) == set(GENRES)


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        (["dance pop"], "pop"),
        (["pop rap"], "rap"),
        (["folk rock"], "rock"),
        (["Rockabilly"], "rock"),
        (["hip hoptrap", "crunk"], "rap"),
        (["popr&b"], "rnb"),
        (["mellow gold", "soft rock", "motown"], "soul"),
        (["album rock", "art rock", "progressive rock", "symphonic rock"], "progressive rock"),
        (["british", "hollywood"], ""),
    ],
)
def test_tags(tags, expected):
    assert genre(spotify=tags) == expected


def test_a_songs_own_label_outweighs_its_acts_and_a_christmas_title_outweighs_both():
    assert genre(spotify=["country"], wikipedia=["Disco"]) == "disco"
    assert genre("A Sleigh For Two", spotify=["country"], wikipedia=["Disco"]) == "christmas"


def test_an_unlabelled_song_takes_after_its_acts_songs_of_that_era_but_not_their_christmas_title():
    carol = label_song("Christmas Again", {"spotify": ["country"]})
    songs = [("a", 2000, carol), ("a", 2005, {}), ("a", 1960, {}), ("b", 2000, {})]
    assert [main_genre(labels) for labels in with_act_labels(songs)] == ["christmas", "country", "", ""]


def test_a_namesakes_genre_that_did_not_exist_yet_is_dropped():
    rap = label_song("", {"spotify": ["hip hop", "rap", "pop"]})
    assert [bool(labels) for labels in with_act_labels([("a", 1964, rap), ("b", 1994, rap)])] == [False, True]
