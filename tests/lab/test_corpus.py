from tests.classify.verses import COUNTRY, METAL, RAP
from whosang.ingest.sources import Page
from whosang.lab.corpus import build_corpus


def test_tagged_pages_are_cleaned_merged_and_grouped_and_wrong_ones_dropped(built_in):
    pages = [
        Page("Red Dirt", "The Haybales", f"Red Dirt Lyrics[Verse 1]\n{COUNTRY}7Embed", "country"),
        Page("Red Dirt", "Haybales", f"Red Dirt Lyrics{COUNTRY}", "acoustic"),
        Page("Red Dirt - Live", "The Anvils", f"Red Dirt Lyrics{COUNTRY}\n{METAL}", "metal"),
        Page("Duffle", "Lil Kettle", f"This Week's Releases Lyrics{RAP}", "rap"),
        Page("Hum", "Lil Kettle", "Hum Lyrics[Instrumental]", "rap"),
    ]
    cover, original = sorted(build_corpus(built_in, pages), key=lambda song: song.artist)
    assert (original.text, original.genre, original.charted) == (COUNTRY, "country", False)
    assert "folk" in original.labels["lastfm"]
    assert (cover.genre, cover.group) == ("metal", original.group)
