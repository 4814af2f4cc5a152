"""Describe a library: what it covers, what was dropped and why, and what the operator has added."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator

from whosang.ingest.additions import revision
from whosang.ingest.blocks import blocked
from whosang.ingest.packs import pack_sizes
from whosang.library import Library, Song
from whosang.text.counts import counted


def describe(library: Library, additions: sqlite3.Connection) -> Iterator[str]:
    """The lines of `whosang data status`."""
    if library.has_weekly_rows:
        yield f"Library: {library.path}"
    else:
        yield "Library: built in, with number ones only. `whosang data fetch` adds the lyrics and every weekly row."
    (rows,) = library.db.execute("SELECT count(*) FROM chart").fetchone()
    yield f"Charts: {counted(len(library.weeks), 'week')}, {library.weeks[0]} to {library.weeks[-1]}, {rows:,} rows"
    yield f"Acts: {sum(act.weeks > 0 for act in library.artists.values()):,}"
    decades = defaultdict(list)
    for song in library.charted:
        decades[f"{song.decade}s"].append(song)
    yield "\n" + "".join(f"{heading:>12}" for heading in ("debut", "songs", "lyrics", "word clues", "genre"))
    for label, songs in (*decades.items(), ("all", library.charted)):
        yield f"{label:>12}" + "".join(f"{count:>12,}" for count in _coverage(songs))
    if dropped := library.meta.get("dropped"):
        yield "\nDropped:"
        yield from (f"{count:>12,} {reason}" for reason, count in dropped.items())
    yield ""
    yield from _additions(library, additions)


def _coverage(songs: list[Song]) -> list[int]:
    return [len(songs), *(sum(bool(getattr(s, part)) for s in songs) for part in ("has_lyrics", "clue_words", "genre"))]


def _additions(library: Library, additions: sqlite3.Connection) -> Iterator[str]:
    weeks, filled, misses = (
        additions.execute(f"SELECT count({what}) FROM {table}").fetchone()[0]
        for what, table in (("DISTINCT week", "weeks"), ("*", "filled"), ("*", "misses"))
    )
    yield f"Added weeks: {weeks:,}"
    yield f"From LRCLIB: {counted(filled, 'song')}; it lacks {misses:,}"
    packs = (f"{pack} ({counted(size, 'song')})" for pack, size in pack_sizes(additions).items())
    yield f"Packs: {', '.join(packs) or 'none'}"
    yield f"Blocked: {'; '.join(blocked(additions)) or 'nothing'}"
    if library.meta.get("additions", "") != revision(additions):
        yield "The library does not have all of these yet. Run `whosang data rebuild`."
