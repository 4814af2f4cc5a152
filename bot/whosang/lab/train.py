"""Train the classifiers. The same corpus always gives the same weights."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.sparse import csr_array

from whosang.classify.classifier import Weights
from whosang.errors import WhoSangError
from whosang.lab.corpus import FEWEST_SONGS, Lyric, known_acts
from whosang.lab.fitting.artist import ActSongs, fit_artist_model
from whosang.lab.fitting.examples import WHOLE, views_of
from whosang.lab.fitting.genre import Views, fit_genre_model
from whosang.lab.fitting.network import Task
from whosang.lab.fitting.screen import fit_screen
from whosang.lab.fitting.tasks import genre_targets, year_targets
from whosang.lab.splits import artist_split, genre_split

_FEWEST_ACTS = 20


def train(corpus: Sequence[Lyric], *, validation: bool = False, say: Callable[[str], None] = lambda _: None) -> Weights:
    """Each model learns from the training side of its split only. `say` hears of each stage."""
    acts = sorted(known_acts(corpus))
    if len(acts) < _FEWEST_ACTS:
        raise WhoSangError(
            f"Training needs {_FEWEST_ACTS} acts with the lyrics of {FEWEST_SONGS} songs each, and the library has "
            f"{len(acts)}. Run `whosang data fetch`."
        )
    for_genre, for_artist = genre_split(corpus, validation=validation), artist_split(corpus, validation=validation)
    say(f"Reading {len(corpus):,} songs")
    views = {song.id: views_of(song.text) for song in corpus}
    say(f"Learning genres and decades from {len(for_genre.train):,} songs")
    genre = fit_genre_model(for_genre.train, views)
    say(f"Learning {len(acts):,} acts from {len(for_artist.train):,} songs")
    artist = fit_artist_model(act_songs(for_artist.train, acts, views))
    names = {song.artist: song.name for song in corpus if song.in_library}
    in_both = {song.id for song in for_genre.train} & {song.id for song in for_artist.train}
    return Weights(
        fit_screen([views[song.id][WHOLE] for song in corpus if song.id in in_both]),
        genre,
        artist,
        np.array(acts),
        np.array([names[act] for act in acts]),
        np.array(sorted(song.id for song in for_artist.test), np.int64),
    )


def act_songs(songs: Sequence[Lyric], acts: Sequence[str], views: Views) -> ActSongs:
    """These songs as the artist model learns from them."""
    numbers = {act: number for number, act in enumerate(acts)}
    return ActSongs(
        [views[song.id] for song in songs],
        np.array([numbers.setdefault(song.artist, len(numbers)) for song in songs]),
        len(acts),
        np.array([song.in_library for song in songs]),
        [song.group for song in songs],
        [Task(csr_array(genre_targets(songs)), 2), Task(year_targets(songs), 3)],
    )
