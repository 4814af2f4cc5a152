"""The built-in library: the computed facts of a full one, as text files that ship with the package."""

import csv
import sqlite3
from pathlib import Path
from typing import Any

from whosang.library.model import song_id
from whosang.settings import SHIPPED_DATA

SCHEMA = (Path(__file__).parent / "schema.sql").read_text(encoding="utf-8")
SHIPPED_FACTS = SHIPPED_DATA / "facts"
# Threads that share a cached statement get each other's rows on Python 3.12 and later.
SHARED_BY_THREADS: dict[str, Any] = {"check_same_thread": False, "cached_statements": 0}

# Songs are referred to by their line in songs.tsv, which is far shorter than an id.
_EXPORTS = {
    "songs": """SELECT title, credit, artists, year, debut, last_week, peak, weeks, weeks_at_one, points, genre,
                standing, text_group, clue_words FROM lines JOIN songs USING (id) ORDER BY line""",
    "artists": "SELECT * FROM artists ORDER BY key",
    "song_decades": """SELECT line, decade, points, weeks, weeks_at_one
                       FROM song_decades JOIN lines ON id = song_id ORDER BY line, decade""",
    "chart": "SELECT line, week, rank FROM chart JOIN lines ON id = song_id WHERE rank = 1 ORDER BY week",
    "duration_counts": "SELECT * FROM duration_counts ORDER BY decade, seconds",
}
_LINES = "WITH lines AS (SELECT id, row_number() OVER (ORDER BY debut, title, credit) - 1 AS line FROM songs) "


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
    db = sqlite3.connect(":memory:", **SHARED_BY_THREADS)
    db.executescript(SCHEMA)
    ids: list[int] = []
    for table in _EXPORTS:
        with (folder / f"{table}.tsv").open(encoding="utf-8", newline="") as file:
            reader = csv.reader(file, delimiter="\t")
            columns = next(reader)
            rows: list[list[str]] | list[list[str | int]] = list(reader)
        if table == "songs":
            ids = [song_id(str(row[0]), str(row[1])) for row in rows]
            columns, rows = ["id", *columns], [[id_, *row] for id_, row in zip(ids, rows, strict=True)]
        elif columns[0] == "line":
            columns, rows = ["song_id", *columns[1:]], [[ids[int(row[0])], *row[1:]] for row in rows]
        db.executemany(f"INSERT INTO {table} ({','.join(columns)}) VALUES ({','.join('?' * len(columns))})", rows)
    db.commit()
    return db
