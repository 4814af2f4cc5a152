"""A small, invented stand-in for the upstream repositories."""

import csv
import hashlib
import json
import random
from datetime import date, timedelta
from pathlib import Path

from whosang.ingest.download import SourceFile

CHARTS, LYRICS, COMMIT = "someone/charts", "someone/lyrics", "c0ffee"
WEEKS = [(date(2025, 12, 6) + timedelta(weeks=number)).isoformat() for number in range(8)]
PINNED_WEEKS = WEEKS[:4]
ACTS = ["Mara Vell", "The Tin Herons", "Oswin Pike", "Dell & The Dunes", "Juno Harrow Featuring Oswin Pike"]
SYLLABLES = ["bar", "ken", "mol", "tis", "run", "vel", "gor", "pam", "dri", "nus", "fen", "lok", "sar", "wix"]


def invented_lyrics(seed, lines=12):
    rng = random.Random(seed)
    return "\n".join(" ".join("".join(rng.sample(SYLLABLES, 2)) for _ in range(7)).capitalize() for _ in range(lines))


SONGS = [(f"{invented_lyrics(-number, 1)[:20].title()}", ACTS[number % len(ACTS)]) for number in range(1, 109)]
WITH_LYRICS = SONGS[:40]


def week_of(day):
    """Each week the number one leaves, and a new song comes in at 100."""
    songs = SONGS[WEEKS.index(day) :][:100]
    rows = [{"song": title, "artist": credit, "this_week": rank} for rank, (title, credit) in enumerate(songs, 1)]
    return {"date": day, "data": rows}


def put(mirror, repository, branch, path, value):
    file = Path(mirror, repository, branch, path)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(value if isinstance(value, str) else json.dumps(value))
    return file


def publish(mirror, weeks=PINNED_WEEKS):
    """Write the pinned files, and return their manifest."""
    pages = [
        {"title": title, "artist": credit, "lyrics": f"{title} Lyrics[Verse 1]\n{invented_lyrics(title)}7Embed"}
        for title, credit in WITH_LYRICS
    ]
    pages.append({"title": "Chapter One", "artist": "A Novelist", "lyrics": invented_lyrics(0)})
    manifest = []
    for source, repository, path, value in (
        ("charts", CHARTS, "all.json", [week_of(day) for day in weeks]),
        ("genius", LYRICS, "first.json", pages[:20]),
        ("genius", LYRICS, "second.json", pages[20:]),
        ("wikipedia", LYRICS, "genres.csv", f"song,band_singer,genre\n{SONGS[0][0]},{SONGS[0][1]},['Country']\n"),
    ):
        data = put(mirror, repository, COMMIT, path, value).read_bytes()
        manifest.append(SourceFile(source, repository, COMMIT, path, len(data), hashlib.sha256(data).hexdigest()))
    return manifest


def publish_weeks(mirror, branch="main"):
    put(mirror, CHARTS, branch, "valid_dates.json", WEEKS)
    for day in WEEKS:
        put(mirror, CHARTS, branch, f"date/{day}.json", week_of(day))


PACK_HEADING = ["artist", "title", "lyrics", "year", "genre"]
PACK = [
    ["Café Lumière", "Paper Kites", invented_lyrics("kites"), 2019, "Indie"],
    ["Iron & Twine", "1999", invented_lyrics("number"), "", ""],
    ["Mara Vell feat. Bo Tansy", 'Say "When", Then', invented_lyrics("when"), 1987, "R&B"],
]


def write_csv(path, rows, heading=PACK_HEADING, **dialect):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, **dialect).writerows([heading, *rows])
    return str(path)
