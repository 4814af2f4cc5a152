"""Lay the operator's additions over a library that is being written."""

import sqlite3
from collections import defaultdict
from functools import lru_cache
from itertools import count

from whosang.ingest.draft import insert
from whosang.ingest.genres import label_song, main_genre
from whosang.ingest.pages import page_lyrics
from whosang.library import song_id
from whosang.text.credits import SPELLINGS, CreditParser, act_key
from whosang.text.genres import FAMILY_OF
from whosang.text.names import title_key

# Numbers run from 0 without a gap, as the look-up's index needs.
_ADD_LYRICS = "INSERT OR IGNORE INTO lyrics VALUES ((SELECT coalesce(max(number) + 1, 0) FROM lyrics), ?, ?)"


def pack_song_id(pack: str, title: str, credit: str) -> int:
    """A pack's song is never the charted one of that name. Stored guesses hold these ids, so this may never change."""
    return song_id(title, f"{credit}\n{pack}")


def remove_added_lyrics(db: sqlite3.Connection, source_lyrics: int) -> None:
    """Undo `add_lyrics`, given how many lyrics came from the pinned sources."""
    db.execute("DELETE FROM lyrics WHERE number >= ?", (source_lyrics,))
    db.execute("DELETE FROM genre_labels WHERE source = 'pack'")
    db.execute("DELETE FROM songs WHERE pack != ''")
    db.execute("UPDATE songs SET text_group = 0")
    charted = {key for (keys,) in db.execute("SELECT artists FROM songs") for key in keys.split()}
    gone = [row for row in db.execute("SELECT key FROM artists") if row[0] not in charted]
    db.executemany("DELETE FROM artists WHERE key = ?", gone)


def add_lyrics(db: sqlite3.Connection, additions: sqlite3.Connection) -> None:
    """Add the filled lyrics and the packs."""
    if not additions.execute("SELECT 1 FROM filled UNION ALL SELECT 1 FROM pack_songs").fetchone():
        return
    parser = CreditParser(db.execute("SELECT credit, year FROM songs"))
    for title, credit, text in additions.execute("SELECT * FROM filled ORDER BY title, credit"):
        if db.execute("SELECT 1 FROM songs WHERE id = ?", (song := song_id(title, credit),)).fetchone():
            db.execute(_ADD_LYRICS, (song, page_lyrics(text, title, [credit, *parser.acts(credit)])))
    for pack, title, credit, year, tag, text in additions.execute("SELECT * FROM pack_songs ORDER BY 1, 2, 3"):
        song = pack_song_id(pack, title, credit)
        acts = {act_key(name, year): name for name in parser.acts(credit, year, uncharted=True)}
        genre = genre_named(tag)
        row = (song, title, credit, " ".join(acts), year, "", "", 0, 0, 0, 0, genre, 0, 0, "", pack, False)
        insert(db, "songs", [row])
        insert(db, "genre_labels", [(song, "pack", genre, 1.0)] if genre else [])
        named = ((key, name, "|".join(SPELLINGS.get(key, ()))) for key, name in acts.items())
        db.executemany("INSERT OR IGNORE INTO artists VALUES (?, ?, ?)", named)
        db.execute(_ADD_LYRICS, (song, page_lyrics(text, title, [credit, *acts.values()])))


@lru_cache
def genre_named(text: str) -> str:
    """The genre that a pack's cell means, or ""."""
    tag = text.lower().strip(" .")
    return tag if tag in FAMILY_OF else main_genre(label_song("", {"wikipedia": tag.replace(";", ",").split(",")}))


def group_texts(db: sqlite3.Connection) -> None:
    """Give each song with lyrics its text group, joining one that the built-in facts name where it can."""
    from whosang.text.duplicates import duplicate_groups  # SciPy takes longer to import than a block takes to apply

    found = duplicate_groups(text for (text,) in db.execute("SELECT text FROM lyrics ORDER BY number")).tolist()
    songs = db.execute("SELECT id, text_group FROM lyrics JOIN songs ON id = song_id ORDER BY number").fetchall()
    unused = count(db.execute("SELECT coalesce(max(text_group), 0) + 1 FROM songs").fetchone()[0])
    numbers = defaultdict(unused.__next__, {new: old for new, (_, old) in zip(found, songs, strict=True) if old})
    changes = ((old or numbers[new], song) for new, (song, old) in zip(found, songs, strict=True))
    db.executemany("UPDATE songs SET text_group = ? WHERE id = ?", changes)


def apply_blocks(db: sqlite3.Connection, additions: sqlite3.Connection) -> None:
    """Mark every song of a blocked act, guest spots included, and every issue of a blocked song by its act."""
    db.execute("UPDATE songs SET blocked = 0 WHERE blocked")
    if not (blocks := additions.execute("SELECT title, credit FROM blocks").fetchall()):
        return
    names = {key: act_key(name) for key, name in db.execute("SELECT key, name FROM artists")}  # namesakes are one here
    acts = {act_key(credit) for title, credit in blocks if not title}
    titles = defaultdict(set)
    for title, act in blocks:
        if title:
            titles[act_key(act)].add(title_key(title))
    blocked = []
    for song, title, keys in db.execute("SELECT id, title, artists FROM songs"):
        own = [names[key] for key in keys.split()]
        if acts.intersection(own) or (own[0] in titles and title_key(title) in titles[own[0]]):
            blocked.append((song,))
    db.executemany("UPDATE songs SET blocked = 1 WHERE id = ?", blocked)
