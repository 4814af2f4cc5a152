from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.library.finder import MOST_MATCHES, artist_finder, song_finder


@pytest.fixture(scope="module")
def songs(built_in):
    return built_in.derived(song_finder)


@pytest.fixture(scope="module")
def artists(built_in):
    return built_in.derived(artist_finder)


@pytest.mark.parametrize(
    ("query", "title", "credit"),
    [
        ("hold on wilson phillips", "Hold On", "Wilson Phillips"),
        ("Hello by Adele", "Hello", "Adele"),
        ("adele - hello", "Hello", "Adele"),
        ("helo adel", "Hello", "Adele"),
        ("yesterday beatels", "Yesterday", "The Beatles"),
        ("smells like teen", "Smells Like Teen Spirit", "Nirvana"),
        ("sweet child of mine", "Sweet Child O' Mine", "Guns N' Roses"),
        ("THRILER", "Thriller", "Michael Jackson"),
        ("fuck it eamon", "F**k It (I Don't Want You Back)", "Eamon"),
        ("mmm bop", "MMMBop", "Hanson"),
        ("seven rings", "7 Rings", "Ariana Grande"),
        ("living on a prayer bon jovy", "Livin' On A Prayer", "Bon Jovi"),
    ],
)
def test_one_song(songs, query, title, credit):
    assert [(song.title, song.credit) for song in songs.find(query)] == [(title, credit)]


def test_a_shared_title_gives_each_song_with_the_best_known_first(songs):
    found = songs.find("hold on")
    assert sum(song.title == "Hold On" for song in found) == 18
    assert found[0].credit == "Wilson Phillips"
    assert songs.find("satisfaction")[0].credit == "The Rolling Stones"


@pytest.mark.parametrize(
    ("query", "key"),
    [("beatels", "beatles"), ("Beyoncé", "beyonce"), ("kesha", "kesha"), ("springsteen", "brucespringsteen")],
)
def test_one_artist(artists, query, key):
    assert [artist.key for artist in artists.find(query)] == [key]


def test_former_names_and_shared_names(artists):
    assert artists.find("puff daddy") == artists.find("P. Diddy") != []
    assert {artist.name for artist in artists.find("the dream")} == {"Dream", "The-Dream"}
    assert artists.find("elvis")[0].name == "Elvis Presley"


def test_every_song_and_act_is_found_by_its_own_name(built_in, songs, artists):
    assert [song for song in built_in.charted if song not in songs.find(song.title)] == []
    assert [
        act.name for act in built_in.artists.values() if act.key not in {a.key for a in artists.find(act.name)}
    ] == []


def test_a_slip_of_the_finger_is_forgiven(built_in, songs):
    rng = Random(1)
    sample = rng.sample([song for song in built_in.charted if len(song.title) >= 10], 200)
    found = 0
    for song in sample:
        at = rng.randrange(len(song.title))
        found += song in songs.find(song.title[:at] + rng.choice("abcdefghijklmnopqrstuvwxyz") + song.title[at + 1 :])
    assert found >= 194


@pytest.mark.parametrize(
    "typed", ["bohem", "Bohemian Rh", "bohemain rh", "queen bohe", "rhapsody qu", "bohemain rhapsody qu"]
)
def test_suggestions(songs, typed):
    assert ("Bohemian Rhapsody", "Queen") in [(song.title, song.credit) for song in songs.suggest(typed)[:3]]


def test_nothing_typed_suggests_the_best_known_and_nonsense_nothing(songs, artists):
    assert len(songs.suggest("")) == len(artists.suggest(" ")) == MOST_MATCHES
    assert songs.find("") == songs.find("zqzqzqzq") == songs.suggest("love " * 100) == []


@given(st.text())
def test_any_text_gives_a_short_list_without_repeats(songs, text):
    for found in (songs.find(text), songs.suggest(text)):
        assert len(found) == len(set(found)) <= MOST_MATCHES
