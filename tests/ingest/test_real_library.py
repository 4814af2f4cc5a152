"""The library that the pinned sources give, and the facts that ship from it."""

import re

from whosang.library import WELL_KNOWN
from whosang.library.facts import SHIPPED_FACTS, export_facts
from whosang.text.explicit import is_clean
from whosang.text.names import name_key, title_key

JUNK = re.compile(
    r"Embed$|might also like|tickets as low|[][{}\u200b]|\bLyrics(?:[A-Z]| courtesy| are copyright|$)|©|â€|Top40db"
    r"|personal use|songbooks or"
    r"|^\W*(?:Written|Produced|Music|Words) [bB]y:? [A-Z]|^\W*(?:Songwriters?|Artist|Album) ?:"
    r"|(?i:^\W*(?:repeat )?(?:pre-?)?(?:chorus|verse|bridge|intro|outro|hook|refrain|instrumental)"
    r"(?:\W*(?:\d|x|repeats?|again|break))*\W*$|^\W*(?:chorus|verse ?\d|bridge|intro|outro) ?:|\(chorus\b)",
    re.MULTILINE,
)


def test_the_built_in_library_knows_every_song_and_has_clean_clues(built_in):
    assert len(built_in.charted) == 32_654
    clued = [song for song in built_in.charted if song.clue_words]
    assert len(clued) >= 5000 and all(song.standing <= WELL_KNOWN for song in clued)
    assert not any({*song.clue_words.split()} & {*song.credit.lower().split()} for song in clued)
    vocabulary = {word for song in clued for word in song.clue_words.split()}
    assert all(map(is_clean, vocabulary))
    assert not vocabulary & {"ooh", "yeah", "whoa", "gonna", "lalala", "doo", "lovin", "ove", "mmm"}
    assert {"sea", "eye", "mama", "woman"} <= vocabulary


def test_no_act_is_a_scrap_of_a_credit(built_in):
    scrap = re.compile(r"^(?:his|her|their) (?:orch|band)|^(?:&|and) |(?: &| or|,)$|\bfeaturing\b", re.IGNORECASE)
    assert [act.name for act in built_in.artists.values() if scrap.search(act.name)] == []
    assert min(song.year for song in built_in.artists["band"].songs) == 1968


def test_it_holds_every_row_and_most_lyrics(real_library):
    assert real_library.db.execute("SELECT count(*) FROM chart").fetchone() == (354_887,)
    assert sum(song.has_lyrics for song in real_library.charted) >= 23_000


def test_no_junk_is_left_in_any_lyric(real_library):
    found = []
    for song in real_library.charted:
        text = real_library.lyrics(song)
        top = text.split("\n", 2)[:2]
        heading = top[1:] and title_key(top[0]) == title_key(song.title) != name_key(top[1]) == name_key(song.credit)
        if junk := JUNK.search(text) or heading:
            found.append((song.title, junk))
    assert found == []


def test_the_shipped_facts_are_those_of_a_fresh_build(real_library, built_in, tmp_path):
    export_facts(real_library.db, tmp_path)
    stale = [
        file.name for file in tmp_path.glob("*.tsv") if file.read_bytes() != (SHIPPED_FACTS / file.name).read_bytes()
    ]
    assert stale == [], "run `whosang data facts data/facts`"
    query = "SELECT * FROM song_decades"
    assert built_in.db.execute(query).fetchall() == real_library.db.execute(query).fetchall()
