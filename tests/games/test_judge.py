"""Typed answers."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.games.judge import act_names, judge
from whosang.games.question import Question
from whosang.games.song_question import song_name
from whosang.text.names import main_title, name_key, title_key

ANSWERS = [
    ("Dr. Dre Featuring Snoop Dogg", "dr dre", True),
    ("Dr. Dre Featuring Snoop Dogg", "snoop dogg", True),
    ("Daryl Hall John Oates", "hall and oates", True),
    ("Daryl Hall John Oates", "Hall & Oates", True),
    ("Beyonce", "Beyoncé", True),
    ("Beyonce", "beyonse", True),
    ("The Beatles", "beatles", True),
    ("The Beatles", "  THE BEATLES!! ", True),
    ("Guns N' Roses", "guns and roses", True),
    ("Guns N' Roses", "Guns N’ Roses", True),
    ("P!nk", "pink", True),
    ("Pink Floyd", "pink", False),
    ("Ke$ha", "kesha", True),
    ("AC/DC", "acdc", True),
    ("JAY-Z", "jay z", True),
    ("Earth, Wind & Fire", "earth wind and fire", True),
    ("Earth, Wind & Fire", "fire", False),
    ("Tyler, The Creator", "tyler the creator", True),
    ("Lil Nas X Featuring Billy Ray Cyrus", "lil nas x", True),
    ("Lil Nas X Featuring Billy Ray Cyrus", "nas", False),
    ("Bruce Springsteen", "springsteen", True),
    ("Michael Jackson", "jackson", False),
    ("Michael Jackson", "janet jackson", False),
    ("Elvis Presley With The Jordanaires", "elvis", True),
    ("Prince And The Revolution", "prince", True),
    ("John Cougar", "john mellencamp", True),
    ("Puff Daddy & Faith Evans Featuring 112", "diddy", True),
    ("Lady Antebellum", "lady a", True),
    ("Lady Gaga", "lady a", False),
    ("The Weeknd", "the weekend", True),
    ("Jackson 5", "jackson five", True),
    ("Creedence Clearwater Revival", "ccr", True),
    ("U2", "u2", True),
    ("U2", "ub40", False),
    ("Cher", "chic", False),
    ("Madonna", "madonna cher prince queen abba", False),
    ("Madonna", "not madonna", False),
    ("Queen", "queen latifah", False),
    ("The Who", "who", True),
    ("The Who", "the guess who", False),
    ("Cream", "dream", False),
]
MORE = [
    ("The Rolling Stones", "stones", True),
    ("The Rolling Stones", "rolling stnoes", True),
    ("Huey Lewis & The News", "huey lewis", True),
    ("Bruce Springsteen", "springstein", True),
    ("Dr. Dre Featuring Snoop Dogg", "Dr Dre featuring Snoop Dogg", True),
    ("Dr. Dre Featuring Snoop Dogg", "dr dre ft. snoop dogg", True),
    ("Dr. Dre Featuring Snoop Dogg", "dr dre and snoop dogg", True),
    ("Dr. Dre Featuring Snoop Dogg", "dr dre and eminem", False),
    ("Simon & Garfunkel", "simon and garfunkle", True),
    ("The-Dream", "the dream", True),
    ("The-Dream", "dream", False),
    ("The Beach Boys", "boys", False),
    ("Madonna", "madonna, cher", False),
    ("Madonna", "um, is it Madonna?", True),
    ("Madonna", "maybe not madonna", False),
    ("Gladys Knight And The Pips", "gladys knight", True),
    ("Diana Ross & The Supremes", "diana ross", True),
    ("Justin Bieber", "beiber", True),
    ("'N Sync", "nsync", True),
    ("*NSYNC", "n sync", True),
]


def about(library, song, kind="artist"):
    solution = library.artists[song.lead].name if kind == "artist" else main_title(song.title)
    accepted = song.artists if kind == "artist" else (title_key(song.title),)
    return Question("", kind, "", (solution,), 0, song.decade, song=song_name(song), accepted=accepted)


def by(library, credit):
    songs = [song for song in library.charted if name_key(song.credit) == name_key(credit)]
    return about(library, max(songs, key=lambda song: (song.credit == credit, song.points)))


@pytest.mark.parametrize(("credit", "guess", "right"), ANSWERS + MORE)
def test_names(built_in, credit, guess, right):
    assert (judge(built_in, by(built_in, credit), guess).kind == "right") == right


@pytest.mark.parametrize(
    ("guess", "kind", "answer"),
    [
        ("jackson", "close", ""),
        ("micheal jakcsen", "close", ""),
        ("JANET jackson!", "wrong", "Janet Jackson"),
        ("bruce springstein", "wrong", "Bruce Springsteen"),
        ("no idea, what is for dinner", "chatter", ""),
        ("", "chatter", ""),
    ],
)
def test_a_message_is_a_guess_only_when_it_names_an_act(built_in, guess, kind, answer):
    verdict = judge(built_in, by(built_in, "Michael Jackson"), guess)
    assert (verdict.kind, verdict.answer) == (kind, answer)


@pytest.mark.parametrize(
    ("title", "guess", "right"),
    [
        ("(I Can't Get No) Satisfaction", "satisfaction", True),
        ("(I Can't Get No) Satisfaction", "i cant get no satisfaction", True),
        ("Livin' On A Prayer", "living on a prayer", True),
        ("Bohemian Rhapsody", "bohemian rapsody", True),
        ("Billie Jean", "billy jean", True),
        ("Billie Jean", "beat it", False),
        ("Hello", "halo", False),
    ],
)
def test_titles(built_in, title, guess, right):
    song = next(song for song in built_in.charted if song.title == title)
    assert (judge(built_in, about(built_in, song, "title"), guess).kind == "right") == right


def test_genres_and_decades_are_typed_loosely(built_in):
    genre = replace(by(built_in, "U2"), kind="genre", accepted=("rnb",))
    decade = replace(genre, kind="decade", accepted=("1980",))
    assert [judge(built_in, genre, g).kind for g in ("R&B", "soul", "pop", "hm")] == [
        "right",
        "right",
        "wrong",
        "chatter",
    ]
    assert [judge(built_in, decade, g).kind for g in ("80s", "1984", "90s", "hm")] == [
        "right",
        "right",
        "wrong",
        "chatter",
    ]


def test_every_act_answers_to_its_own_name_and_to_no_other_acts(built_in):
    rng = Random(1)
    for song, other in zip(rng.sample(built_in.charted, 1500), rng.sample(built_in.charted, 1500), strict=True):
        question, names = about(built_in, song), [built_in.artists[key].name for key in song.artists]
        assert all(judge(built_in, question, name.upper()).kind == "right" for name in names), song
        name = built_in.artists[other.lead].name
        if name_key(name) not in map(name_key, names) and name_key(name) not in name_key(song.credit):
            assert judge(built_in, question, name).kind == "wrong", (song, name)


@given(st.text(max_size=120))
def test_only_known_names_are_ever_stored(built_in, text):
    assert judge(built_in, by(built_in, "U2"), text).answer in {"", *built_in.derived(act_names).shown.values()}
