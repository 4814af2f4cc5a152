import pytest

from whosang.ingest.matching import SongMatcher
from whosang.text.credits import CreditParser

SONGS = [("Crooked Tune", "Mara Vell Featuring Oswin Pike"), ("Gravel", "Dell Harrow"), ("Kettle/Boots", "Dell Harrow")]


@pytest.fixture
def matcher():
    parser = CreditParser((credit, 1990) for _, credit in SONGS)
    matcher = SongMatcher(parser)
    for song, (title, credit) in enumerate(SONGS):
        matcher.add(song, title, credit, parser.acts(credit))
    return matcher


@pytest.mark.parametrize(
    ("title", "artist", "songs"),
    [
        ("crooked tune", "Mara Vell", [0]),
        ("Crooked Tunes", "Mara Vell", [0]),
        ("Gravel", "Dell Harrow & The Dunes", [1]),
        ("Boots", "Dell Harrow", [2]),
        ("Gravel", "Mara Vell", []),
        ("Crooked Tunes", "Marra Vell", []),
        ("Gravel (Traducción al Español)", "Dell Harrow", []),
        ("Gravel", "Dell Harrow Interpretation by A Student", []),
    ],
)
def test_title_and_artist_must_both_agree(matcher, title, artist, songs):
    assert list(matcher.match(title, artist)) == songs


def test_the_songs_own_page_beats_a_remixs(matcher):
    assert matcher.match("Gravel", "Dell Harrow")[1] > matcher.match("Gravel (Remix)", "Dell Harrow")[1]
