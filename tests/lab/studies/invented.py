"""A small corpus: real titles from the built-in library, with invented words that give each act away."""

import random

from whosang.lab.corpus import Lyric

COMMON = [
    "the",
    "and",
    "you",
    "we",
    "never",
    "morning",
    "window",
    "kettle",
    "ladder",
    "pocket",
    "yellow",
    "carry",
    "borrow",
    "under",
    "over",
    "slowly",
]
ACTS = {
    "beatles": ("easy listening", "teapot saucer crumpet marmalade"),
    "bradpaisley": ("country", "truck beer tractor haystack"),
    "jasonaldean": ("country", "truck beer saddle lasso"),
    "eminem": ("rap", "subway concrete sneaker shit"),
    "coldplay": ("rock", "comet planet orbit galaxy"),
    "nickelback": ("rock", "gravel piston diesel wrench"),
}
SONGS_EACH = 12


def invented_corpus(library):
    rng = random.Random(0)
    corpus = []
    for key, (genre, own) in ACTS.items():
        act = library.artists[key]
        for song in [song for song in act.songs if song.lead == key][:SONGS_EACH]:
            lines = [" ".join(rng.choices(COMMON, k=4) + rng.choices(own.split(), k=2)) for _ in range(10)]
            text = "\n".join([*lines, own])
            corpus.append(Lyric(song.id, song.title, key, act.name, text, song.year, genre=genre, group=song.id))
    return corpus
