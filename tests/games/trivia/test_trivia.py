from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from scipy.stats import chisquare

from tests.games.trivia.referee import Referee
from whosang.errors import WhoSangError
from whosang.games.trivia import KINDS, ask
from whosang.games.trivia.stock import stocks
from whosang.library import WELL_KNOWN, Library, song_id
from whosang.library.facts import load_facts
from whosang.text.explicit import is_clean
from whosang.text.genres import genre_label

DECADES = range(1950, 2030, 10)
LEVELS = ("easy", "normal", "hard")


def generate(library, count, seed):
    rng = Random(seed)
    return [ask(library, rng, DECADES[n % 8], LEVELS[n % 3]) for n in range(count)]


@pytest.fixture(scope="module")
def questions(built_in):
    return generate(built_in, 24_000, seed=1)


@pytest.fixture(scope="module")
def referee(mirror, real_library):
    genres = {(song.title, song.credit): genre_label(song.genre) for song in real_library.charted}
    return Referee(next(mirror.glob("mhollingshead/*/*/all.json")), genres)


def test_exactly_one_choice_is_right_by_the_raw_chart_file(real_library, referee):
    asked = generate(real_library, 20_000, seed=2)
    wrong = [q for q in asked if referee.right_choices(q.prompt, q.choices) != [q.choices[q.answer]]]
    assert wrong == []
    assert {q.kind for q in asked} == {kind.__name__ for kind in KINDS}

    songs = {real_library.songs[q.song_id] for q in asked if q.song_id}
    titles = Counter(title for title, _ in referee.runs)
    place = {week: n for n, week in enumerate(referee.weeks)}
    runs = [[place[week] for week in referee.runs[song.title, song.credit]] for song in songs]
    assert sum(any(after - before > 1 for before, after in pairwise(run)) for run in runs) > 100  # re-entries
    assert sum(titles[song.title] > 1 for song in songs) > 100
    assert sum(len(song.artists) > 1 for song in songs) > 100
    assert sum(song.debut[:3] != song.last_week[:3] for song in songs) > 100


def test_built_in_questions_are_right_too(questions, referee):
    for question in questions[:3000]:
        if question.kind != "leading_genre":
            assert referee.right_choices(question.prompt, question.choices) == [question.choices[question.answer]]


def test_the_referee_sees_a_tie_and_a_shared_title(referee):
    tied = ("We Belong Together – Mariah Carey", "I Gotta Feeling – The Black Eyed Peas")
    assert len(referee.right_choices("Which of these spent the most weeks at number one in the 2000s?", tied)) == 2
    both = ("Adele", "Adele Featuring Nobody", "Madonna")
    assert referee.right_choices("Who entered the Hot 100 in 2015 with “Hello”?", both) == ["Adele"]


def test_songs_tied_for_a_record_are_never_rivals(built_in):
    rng = Random(3)
    asked = [ask(built_in, rng, 2000, "normal") for _ in range(20_000)]
    tied = {"We Belong Together – Mariah Carey", "I Gotta Feeling – The Black Eyed Peas"}
    offered = [tied & set(q.choices) for q in asked if q.kind == "longest_at_one"]
    assert set().union(*offered) == tied
    assert tied not in offered


@pytest.mark.parametrize("decade", DECADES)
def test_a_decade_has_many_kinds_and_questions(built_in, decade):
    rng, asked = Random(decade), {}
    for _ in range(500 if decade == 1950 else 2000):
        question = ask(built_in, rng, decade, "normal", asked)
        assert question.key not in asked and question.decade == decade
        asked[question.key] = question
    assert len({question.kind for question in asked.values()}) >= 16


def test_the_right_answer_is_in_every_position_equally_often(questions):
    for size in (2, 3, 4):
        positions = Counter(q.answer for q in questions if len(q.choices) == size)
        assert chisquare([positions[n] for n in range(size)]).pvalue > 0.001


def test_questions_are_fit_to_show(questions, built_in):
    assert sum(len(q.choices) == 4 for q in questions) > 0.9 * len(questions)
    for question in questions:
        assert 2 <= len(question.choices) == len({choice.casefold() for choice in question.choices}) <= 4
        assert max(map(len, question.choices)) <= 80
        assert question.fact and "\n" not in question.fact
        assert is_clean(" ".join((question.prompt, question.fact, *question.choices)))
        if question.song_id and question.kind != "biggest_song":
            assert built_in.songs[question.song_id].standing <= WELL_KNOWN


def test_harder_questions_are_about_lesser_hits(questions, built_in):
    def typical_standing(level):
        standings = sorted(built_in.songs[q.song_id].standing for q in questions[level::3] if q.song_id)
        return standings[len(standings) // 2]

    assert typical_standing(0) < typical_standing(1) < typical_standing(2)


def test_only_a_running_decade_is_dated(questions):
    for question in questions:
        if question.kind in ("most_points", "longest_at_one", "most_number_ones", "biggest_song", "leading_genre"):
            assert ("(to " in question.prompt) == (question.decade == 2020)


def test_blocked_songs_are_never_named():
    db = load_facts()
    db.execute("UPDATE songs SET blocked = 1 WHERE credit = 'The Beatles' OR title = 'The Twist'")
    library, rng = Library(db), Random(4)
    blocked = [song for song in library.charted if song.blocked and song.credit == "The Beatles"]
    for _ in range(3000):
        question = ask(library, rng, 1960, "easy")
        text = " ".join((question.prompt, question.fact, *question.choices))
        assert "The Twist – " not in text and "“The Twist”" not in text
        assert not any(f"{song.title} – The Beatles" in question.choices for song in blocked)
        assert "” by The Beatles " not in text


def test_a_star_under_a_band_name_is_no_one_hit_wonder_and_no_wrong_choice(built_in):
    seventies = built_in.derived(stocks)[1970]
    freedom = built_in.songs[song_id("Philadelphia Freedom", "The Elton John Band")]
    assert freedom in seventies.known and freedom not in seventies.one_hit_wonders
    assert "eltonjohn" in seventies.singers[freedom.id]


def test_a_question_comes_even_when_all_were_asked(built_in):
    class Everything:
        def __contains__(self, key):
            return True

    assert ask(built_in, Random(5), 1950, "hard", Everything()).decade == 1950


def test_the_same_seed_gives_the_same_question(built_in):
    assert ask(built_in, Random(6), None, "easy") == ask(built_in, Random(6), None, "easy")


def test_a_decade_without_charts_names_the_range(built_in):
    with pytest.raises(WhoSangError, match="4 August 1958 to"):
        ask(built_in, Random(7), 1940, "easy")
