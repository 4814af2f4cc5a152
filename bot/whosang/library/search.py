"""Find the song that some half-remembered words come from.

The index picks a few candidates. Each is then scored by how much likelier the words are as a faulty copy of that song
than as any lyric at all, so a rare turn of phrase counts for much and "I love you baby" for next to nothing.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from whosang.library.core import Library
from whosang.library.model import COVER_ACTS, Song
from whosang.library.phrase_index import heard_codes, lyrics_with, phrase_keys
from whosang.text.clean import clean_lyrics
from whosang.text.phrases import Codes

_LONGEST_TEXT = 20_000  # characters; the rest of a longer text is not read
_FEWEST_WORDS = 4
_PASSAGES, _PASSAGE_WORDS = 4, 16  # a long text is judged by this many passages, spread over it
_CANDIDATES = 16

# Scores are in nats. All were set on the half of the songs that `python -m benchmarks.lookup --tune` reads.
_WRONG_WORD, _MISSING_WORD, _EXTRA_WORD, _JUMP = 3.0, 3.0, 5.0, 14.0
_ENOUGH = 11.5
_ENOUGH_SHARE = 0.2  # of a perfect copy's score, so that quoting one line of a hit does not make a song that hit
_PER_LEAD = 0.2  # credit for each nat by which the best song beats the best with other words
_BY_CHANCE, _BY_CHANCE_WORDS = 0.8, 20  # what each word of any lyric scores against some song, up to this many words
_SAME_WORDS = 0.7  # a cover with this share of the best score differs only in its transcription
_FAME = 1.0  # how much likelier people are to ask for a song that they know

_MOST_PER_WORD = 7.0
_WORDS_IN_A_SONG = 100  # distinct ones
_SMALLEST_CORPUS = 2000  # in a small library, phrases would otherwise all look common
_SMOOTHING = 30.0

Postings = dict[int, NDArray[np.uint32]]


@dataclass(frozen=True)
class Evidence:
    """The likeliest song for a text, and how much speaks for it."""

    song: Song
    strength: float
    share: float


class _Texts:
    """The songs with lyrics, by the numbers that the index uses."""

    def __init__(self, library: Library) -> None:
        ids = library.db.execute("SELECT song_id FROM lyrics ORDER BY +number")  # + reads the index, not the texts
        self.songs = [library.songs[id_] for (id_,) in ids]
        self.groups = np.array([song.text_group for song in self.songs], np.int32)


def find_song(library: Library, text: str) -> Song | None:
    """The song with these words, the best known if it was covered; None when unsure. Any thread may call it."""
    found = weigh(library, text)
    return found.song if found and found.strength >= _ENOUGH and found.share >= _ENOUGH_SHARE else None


def weigh(library: Library, text: str) -> Evidence | None:
    """The likeliest song, however weak the evidence."""
    if not library.has_lyrics or len(query := _passages(text)) < _FEWEST_WORDS:
        return None
    texts = library.derived(_Texts)
    keys = [phrase_keys(query, length) for length in (1, 2, 3)]
    postings = lyrics_with(library.db, (key for own in keys for key in own))
    if not (numbers := _candidates(postings, len(texts.songs))):
        return None
    songs = [texts.songs[number] for number in numbers]
    surprises = _surprises(keys, postings, texts.groups)
    scores = _align(query, surprises, [heard_codes(library.lyrics(song)) for song in songs])
    scores = [score + _fame(song) for song, score in zip(songs, scores, strict=True)]
    best, group = max(zip(scores, (song.text_group for song in songs), strict=True))
    scored = list(zip(songs, scores, strict=True))
    rival = max((score for song, score in scored if song.text_group != group), default=0)
    covers = [song for song, score in scored if song.text_group == group and score >= min(best, best * _SAME_WORDS)]
    strength = best + _PER_LEAD * (best - max(rival, 0)) - _BY_CHANCE * min(len(query), _BY_CHANCE_WORDS)
    return Evidence(min(covers, key=_obscurity), strength, best / max(1, sum(surprises)))


def _fame(song: Song) -> float:
    return _FAME * math.log(150 / (song.standing + 10)) if song.weeks else 0


def _obscurity(song: Song) -> tuple[bool, bool, int, int, int]:
    return not song.weeks, song.lead in COVER_ACTS, song.standing, -song.points, song.id


def _passages(text: str) -> Codes:
    codes = heard_codes(clean_lyrics(text[:_LONGEST_TEXT]))
    if len(codes) <= _PASSAGES * _PASSAGE_WORDS:
        return codes
    parts = np.array_split(codes, _PASSAGES)
    return np.concatenate([part[(len(part) - _PASSAGE_WORDS) // 2 :][:_PASSAGE_WORDS] for part in parts])


def _candidates(postings: Postings, count: int) -> list[int]:
    """The lyrics that have the most of the rarest phrases."""
    corpus = max(count, _SMALLEST_CORPUS)
    rare = [numbers for numbers in postings.values() if 0 < len(numbers) < corpus / 8]
    if not rare:
        return []
    sizes = np.array([len(numbers) for numbers in rare])
    votes = np.bincount(np.concatenate(rare), np.repeat(np.log(corpus / 4 / sizes), sizes))
    top = np.argpartition(votes, -min(_CANDIDATES, len(votes)))[-_CANDIDATES:]
    return [number for number in top.tolist() if votes[number]]


def _surprises(keys: list[list[int]], postings: Postings, groups: NDArray[np.int32]) -> list[float]:
    """How unlikely each word is after the two before it, going by all songs but the one that it may come from."""
    others = {
        key: max(0, (len(numbers) if len(numbers) > 30 else len({*groups[numbers].tolist()})) - 1)
        for key, numbers in postings.items()
    }
    words, pairs, triples = keys
    surprises, seen = [], set()
    for place, word in enumerate(words):
        chance = (others[word] + 1) / (max(len(groups), _SMALLEST_CORPUS) * _WORDS_IN_A_SONG)
        if place >= 1:
            pair = pairs[place - 1]
            chance = (others[pair] + _SMOOTHING * chance) / (others[words[place - 1]] + _SMOOTHING)
            if place >= 2:
                chance = (others[triples[place - 2]] + _SMOOTHING * chance) / (others[pairs[place - 2]] + _SMOOTHING)
            chance = max(chance, 0.5 if pair in seen else 0.02 if word in seen else 0)  # songs repeat themselves
            seen.add(pair)
        seen.add(word)
        surprises.append(min(_MOST_PER_WORD, max(0, -math.log(chance))))
    return surprises


def _align(query: Codes, surprises: list[float], lyrics: list[Codes]) -> list[float]:
    """For each lyric, the score of the best way to read the query off it, with slips and jumps."""
    margin = 3
    grid = np.zeros((len(lyrics), max(map(len, lyrics)) + margin), np.uint32)
    for row, codes in zip(grid, lyrics, strict=True):
        row[margin : margin + len(codes)] = codes
    ending = np.zeros(grid.shape, np.float32)  # the best score so far, by the word of the lyric at which it ends
    best = np.zeros((len(lyrics), 1), np.float32)
    for code, surprise in zip(query.tolist(), surprises, strict=True):
        step = np.maximum(ending[:, 1:-2], ending[:, :-3] - _MISSING_WORD) - _MISSING_WORD
        step = np.maximum(np.maximum(step, ending[:, 2:-1]), best - _JUMP) - _WRONG_WORD
        step[grid[:, margin:] == code] += surprise + _WRONG_WORD
        ending -= _EXTRA_WORD
        np.maximum(ending[:, margin:], step, out=ending[:, margin:])
        best = ending.max(axis=1, keepdims=True)
    return [float(score) for score in best[:, 0]]
