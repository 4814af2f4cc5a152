"""The shipped weights against the real corpus."""

from collections import Counter
from random import Random

import numpy as np
import pytest

from whosang.lab.corpus import known_acts, load_corpus
from whosang.lab.excerpts import FORMS
from whosang.lab.splits import artist_split, genre_split


@pytest.fixture(scope="module")
def corpus(real_settings):
    return load_corpus(real_settings)


def test_the_artist_model_was_fitted_on_no_unseen_song_or_version_of_one(shipped, corpus):
    split = artist_split(corpus)
    assert shipped.artist_keys == known_acts(corpus)
    assert shipped.unseen_songs == {song.id for song in split.test}
    assert not {song.group for song in split.test} & {song.group for song in split.train}
    # The model keeps a point for each song that it learned, so it can be asked how many there were.
    neighbours = shipped.weights.artist.evidence.neighbours
    learned = np.diff([*neighbours.starts, neighbours.songs.shape[1]])
    allowed = Counter(song.artist for song in split.train)
    assert learned.tolist() == [allowed[act] for act in shipped.weights.artist_keys]


def test_no_act_and_no_text_is_on_both_sides_of_the_genre_split(corpus):
    split = genre_split(corpus)
    assert not {song.artist for song in split.test} & {song.artist for song in split.train}
    assert not {song.group for song in split.test} & {song.group for song in split.train}


@pytest.mark.parametrize(("form", "least"), [("whole song", 0.2), ("four lines", 0.05)])
def test_it_names_the_acts_of_unseen_songs_about_as_often_as_it_says(shipped, corpus, form, least):
    songs = [song for song in corpus if song.id in shipped.unseen_songs]
    readings = [(song, shipped.read(FORMS[form](song.text, Random(song.id)))) for song in songs]
    guesses = [(own.artists[0].key == song.artist, own.artists[0].p) for song, own in readings if own.artists]
    right, claimed = np.mean(guesses, axis=0)
    assert len(guesses) > 0.97 * len(songs)
    assert right > least
    assert claimed == pytest.approx(right, abs=0.03)


@pytest.mark.parametrize(
    ("act", "family"),
    [
        ("metallica", "metal"),
        ("georgestrait", "country"),
        ("eminem", "hip-hop"),
        ("arethafranklin", "rnb"),
        ("donnasummer", "dance"),
        ("joanbaez", "folk"),
        ("bbking", "blues"),
        ("franksinatra", "easy listening"),
        ("billieholiday", "jazz"),
        ("rollingstones", "rock"),
        ("ladygaga", "pop"),
    ],
)
def test_well_known_acts_are_labelled_with_their_family(corpus, act, family):
    assert Counter(song.family for song in corpus if song.artist == act).most_common(1)[0][0] == family
