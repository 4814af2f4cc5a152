"""Keep a song or an act out of the games."""

import sqlite3
from collections.abc import Iterable

from rapidfuzz import process, utils

from whosang.errors import WhoSangError
from whosang.library import Artist, Library, Song
from whosang.text.credits import act_key
from whosang.text.names import title_key


def block(additions: sqlite3.Connection, library: Library, artist: str, title: str = "") -> str:
    """Block an act, or one of its songs, and say which. A near miss is an error, so that a typo blocks nobody."""
    if title:
        songs = [song for song in library.songs.values() if title_key(song.title) == title_key(title)]
        own = [song for song in songs if act_key(artist) in _keys(library, song)]
        if not own:
            act = _act(library, artist)
            raise WhoSangError(f"{act.name} has no song called {title}.{_nearest(title, (s.title for s in act.songs))}")
        title, artist = own[0].title, library.artists[own[0].lead].name
    else:
        artist = _act(library, artist).name
    additions.execute("INSERT OR IGNORE INTO blocks VALUES (?, ?)", (title, artist))
    return _describe(title, artist)


def unblock(additions: sqlite3.Connection, artist: str, title: str = "") -> str:
    """Lift a block, and say which."""
    for row in additions.execute("SELECT title, credit FROM blocks").fetchall():
        if title_key(row[0]) == title_key(title) and act_key(row[1]) == act_key(artist):
            additions.execute("DELETE FROM blocks WHERE (title, credit) = (?, ?)", row)
            return _describe(*row)
    blocks = "; ".join(blocked(additions)) or "nothing"
    raise WhoSangError(f"{_describe(title, artist)} is not blocked. Blocked: {blocks}.")


def blocked(additions: sqlite3.Connection) -> list[str]:
    """Every block, in words."""
    return [_describe(*row) for row in additions.execute("SELECT title, credit FROM blocks ORDER BY credit, title")]


def _keys(library: Library, song: Song) -> set[str]:
    return {act_key(song.credit), *(act_key(library.artists[key].name) for key in song.artists)}


def _act(library: Library, name: str) -> Artist:
    if act := library.artists.get(act_key(name)):
        return act
    acts = sorted(library.artists.values(), key=lambda act: -act.points)
    raise WhoSangError(f"No act is called {name}.{_nearest(name, (act.name for act in acts))}")


def _nearest(text: str, options: Iterable[str]) -> str:
    best = process.extractOne(text, list(options), processor=utils.default_process, score_cutoff=70)
    return f" Did you mean {best[0]}?" if best else ""


def _describe(title: str, artist: str) -> str:
    return f'"{title}" by {artist}' if title else artist
