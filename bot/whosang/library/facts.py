"""The built-in library: the computed facts of a full one, as text files that ship with the package."""

import csv
import sqlite3
from operator import itemgetter
from pathlib import Path
from typing import Any

from whosang.library.model import song_id
from whosang.settings import SHIPPED_DATA

SCHEMA = (Path(__file__).parent / "schema.sql").read_text(encoding="utf-8")
SHIPPED_FACTS = SHIPPED_DATA / "facts"

_IN_ONE_DECADE = "substr(debut, 1, 3) = substr(last_week, 1, 3)"  # such a song's row in song_decades repeats its own
# Songs are referred to by their line in songs.tsv, which is far shorter than an id.
_EXPORTS = {
    "songs": """SELECT title, credit, artists, year, debut, last_week, peak, weeks, weeks_at_one, points, genre,
                standing, text_group, clue_words FROM lines JOIN songs USING (id) ORDER BY line""",
    "artists": "SELECT * FROM artists ORDER BY key",
    "song_decades": f"""SELECT line, decade, points, weeks, weeks_at_one FROM song_decades JOIN lines ON id = song_id
                        WHERE id NOT IN (SELECT id FROM songs WHERE {_IN_ONE_DECADE}) ORDER BY line, decade""",
    "chart": "SELECT line, week, rank FROM chart JOIN lines ON id = song_id WHERE rank = 1 ORDER BY week",
    "duration_counts": "SELECT * FROM duration_counts ORDER BY decade, seconds",
}
_LINES = "WITH lines AS (SELECT id, row_number() OVER (ORDER BY debut, title, credit) - 1 AS line FROM songs) "


def shared_connection(uri: str) -> sqlite3.Connection:
    """A connection for all threads. It caches no statement: two threads that run the same one would mix their rows."""
    return sqlite3.connect(uri, uri=True, check_same_thread=False, cached_statements=0)


def export_facts(db: sqlite3.Connection, folder: Path) -> None:
    """Write the facts of a library that was built from the pinned sources alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for table, query in _EXPORTS.items():
        rows = db.execute(_LINES + query)
        with (folder / f"{table}.tsv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, delimiter="\t", lineterminator="\n")
            writer.writerow(column[0] for column in rows.description)
            writer.writerows(rows)


def load_facts(folder: Path = SHIPPED_FACTS) -> sqlite3.Connection:
    """A library database in memory, filled from exported facts."""
    db = shared_connection("file::memory:")
    db.executescript(SCHEMA)
    ids: list[int] = []
    for table in _EXPORTS:
        with (folder / f"{table}.tsv").open(encoding="utf-8", newline="") as file:
            rows: list[list[Any]] = list(csv.reader(file, delimiter="\t"))
        columns = rows.pop(0)
        if table == "songs":
            columns.append("id")
            for row in rows:
                row.append(song_id(row[0], row[1]))
                ids.append(row[-1])
            rows.sort(key=itemgetter(-1))  # SQLite appends faster than it inserts
        elif columns[0] == "line":
            columns[0] = "song_id"
            for row in rows:
                row[0] = ids[int(row[0])]
        db.executemany(f"INSERT INTO {table} ({','.join(columns)}) VALUES ({','.join('?' * len(columns))})", rows)
    db.execute(
        f"""INSERT INTO song_decades SELECT year / 10 * 10, id, points, weeks, weeks_at_one
            FROM songs WHERE {_IN_ONE_DECADE} ORDER BY 1, 2"""
    )
    db.commit()
    return db
