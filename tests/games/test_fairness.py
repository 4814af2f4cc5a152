"""Many generated rounds, checked by plainer code than that which makes them."""

import re
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

from whosang.chat.play.round_cards import reveal_card, round_card
from whosang.classify import Classifier
from whosang.games.dealer import Dealer, History
from whosang.games.guard import is_in_play
from whosang.games.match import Match, Round
from whosang.games.options import Options
from whosang.games.pool import pool
from whosang.games.song_question import song_question
from whosang.library.search import find_song
from whosang.text.explicit import is_clean, mask
from whosang.text.names import main_title
from whosang.text.words import words


def spaced(text):
    return f" {' '.join(words(text))} "


def shown(card):
    embed = card["embed"]
    fields = [text for field in embed.fields for text in (field.name, field.value)]
    return "\n".join([embed.title, embed.description, *fields, *(item.label for item in card["view"].children)])


def check_rounds(library, classifier, count):
    """Check this many rounds, and return how often each cheap strategy won for each thing asked."""
    rng, dealer = Random(count), Dealer(library, classifier)
    acts, titles = {}, {}
    for act in library.artists.values():
        acts.setdefault(act.name, []).append(act)
    for song in library.charted:
        titles.setdefault(main_title(song.title), []).append(song)
    fame = {
        "artist": lambda name: max(act.points for act in acts[name]),
        "title": lambda title: max(song.points for song in titles[title]),
        "genre": Counter(song.family.replace("rnb", "r&b") for song in library.charted).get,
        "decade": str,
    }
    asked, wins = Counter(), Counter()
    for _ in range(count):
        ask = rng.choice(["artist"] * 5 + ["title"] * 3 + ["genre", "decade"])
        options = Options(ask=ask, difficulty=rng.choice(["easy", "normal", "hard"]))
        question = dealer.deal(options, History(), rng).question
        song, clue = library.songs[question.song_id], spaced(question.clue)
        wrong = [choice for choice in question.choices if choice != question.solution]
        assert len({tuple(words(choice)) for choice in question.choices}) == 4, question
        assert is_clean(question.clue) and (question.is_words or 2 <= len(question.clue.splitlines()) <= 4), question
        assert spaced(question.solution.removeprefix("The ")) not in clue + spaced(" ".join(question.hints[:-1])), (
            question
        )
        if ask == "artist":
            assert not any(spaced(library.artists[key].name) in clue for key in song.artists), question
            rivals = [other for name in wrong for act in acts[name] for other in act.songs]
        else:
            rivals = [other for title in wrong for other in titles.get(title, ())] if ask == "title" else []
        assert not any(other.text_group == song.text_group or other.title == song.title for other in rivals), question
        assert not any(clue in sung(library, other) for other in rivals), question
        match = Match(1, 2, 3, 4, options, True, [Round(1, question, 0, 20, 20)])
        card = round_card(match, explicit=False, reads_chat=True)
        assert [item.custom_id for item in card["view"].children][:4] == [f"pick:1:1:{index}" for index in range(4)]
        assert all(re.fullmatch(r"(pick|hint|skip):1:1(:\d)?", item.custom_id) for item in card["view"].children)
        text = shown(card) + shown(reveal_card(match, None, explicit=False))
        assert mask(text) == text, text
        asked[ask] += 1
        wins[ask, "longest"] += max(question.choices, key=len) == question.solution and ask != "decade"
        wins[ask, "famous"] += (
            max(question.choices, key=lambda c: fame[ask](c.lower() if ask == "genre" else c)) == question.solution
        )
        wins[ask, "obscure"] += (
            min(question.choices, key=lambda c: fame[ask](c.lower() if ask == "genre" else c)) == question.solution
        )
        wins[ask, "first"] += question.answer == 0
    return {key: won / asked[key[0]] for key, won in wins.items()}


_SUNG = {}


def sung(library, song):
    if song.has_lyrics and song.id not in _SUNG:
        _SUNG[song.id] = spaced(library.lyrics(song))
    return _SUNG[song.id] if song.has_lyrics else ""


@pytest.fixture
def classifier(settings):
    return Classifier.load(settings)


def test_rounds_on_the_built_in_library(built_in, classifier):
    assert max(check_rounds(built_in, classifier, 1500).values()) < 0.36  # few rounds, so a wider margin


def test_ten_thousand_rounds_on_the_real_library(real_library, classifier):
    shares = check_rounds(real_library, classifier, 10_000)
    print(shares)
    assert max(shares.values()) < 0.30, shares


def test_the_bot_plays_only_on_songs_that_it_never_trained_on(real_library, classifier):
    rng, dealer = Random(2), Dealer(real_library, classifier)
    questions = [dealer.deal(Options(), History(), rng).question for _ in range(500)]
    played = {question.song_id for question in questions if question.bot_pick is not None}
    assert played and played <= classifier.unseen_songs
    versus = Options(versus=True)
    songs = pool(real_library, versus, classifier.unseen_songs)
    playable = [q for song in songs if (q := song_question(real_library, classifier, song, versus, rng))]
    print(len(playable), sum(question.bot_pick == question.answer for question in playable) / len(playable))
    assert len(playable) >= 1500 and {question.song_id for question in playable} <= classifier.unseen_songs


def test_the_daily_is_seeded_and_seldom_repeats_a_song(built_in, classifier):
    dealer = Dealer(built_in, classifier)
    puzzles = [dealer.daily(str(date(2027, 1, 1) + timedelta(days))) for days in range(60)]
    assert dealer.daily("2027-01-01") == puzzles[0]
    assert len({question.song_id for puzzle in puzzles for question in puzzle}) >= 290  # of 300


def test_the_guard_stops_any_line_of_a_clue_and_seldom_other_songs(real_library, classifier):
    rng, dealer = Random(4), Dealer(real_library, classifier)
    live = [dealer.deal(Options(), History(), rng).question for _ in range(200)]
    for question in live:
        for line in question.clue.splitlines():
            song = find_song(real_library, line)
            assert len(set(words(line))) < 4 or is_in_play(real_library, live, line, song), line
    groups = {real_library.songs[question.song_id].text_group for question in live}
    others = rng.sample(
        [song for song in real_library.charted if song.has_lyrics and song.text_group not in groups], 300
    )
    verses = ["\n".join(real_library.lyrics(song).splitlines()[:4]) for song in others]
    assert sum(is_in_play(real_library, live, verse, song) for verse, song in zip(verses, others, strict=True)) <= 6
