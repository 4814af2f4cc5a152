"""The lyric look-up beside FTS5's BM25 over word trigrams. `--tune` searches the thresholds on the other half."""

import random
import sqlite3
import sys
import time
from collections import defaultdict
from itertools import chain, product

from benchmarks.report import percentile, print_table
from whosang.ingest.download import TRAINING, download, files_of
from whosang.ingest.sources import read_lastfm
from whosang.library import Library, song_id
from whosang.library.search import find_song, weigh
from whosang.settings import Settings
from whosang.text.clean import clean_lyrics, plain
from whosang.text.credits import act_key
from whosang.text.duplicates import duplicate_groups
from whosang.text.names import title_key
from whosang.text.words import words


class TrigramPeer:
    """Any run of three words, ranked by BM25. It always answers if one run matches."""

    def __init__(self, library):
        self.songs = library.songs
        self.db = sqlite3.connect(":memory:")
        self.db.execute("CREATE VIRTUAL TABLE texts USING fts5(text, content='')")
        rows = library.db.execute("SELECT song_id, replace(text, '''', '') FROM lyrics")
        self.db.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", rows)
        self.db.execute("INSERT INTO texts (texts) VALUES ('optimize')")

    def find(self, text):
        own = words(text)
        runs = {f'"{" ".join(own[start : start + 3])}"' for start in range(max(1, len(own) - 2))}
        row = self.db.execute(
            "SELECT rowid FROM texts(?) ORDER BY rank LIMIT 1", (" OR ".join(sorted(runs)),)
        ).fetchone()
        return row and self.songs[row[0]]


class Cases:
    """Queries from one half of the songs: the tuning half or the test half."""

    def __init__(self, library, settings, half):
        self.rng = random.Random(half)
        songs = [song for song in library.charted if song.has_lyrics]
        own = self.rng.sample([song for song in songs if song.text_group % 2 == half], 2000)
        self.inside = [(library.lyrics(song), song) for song in own]
        self.vocabulary = [word for text, _ in self.inside for word in words(text)]
        titled = defaultdict(list)
        for song in songs:
            titled[title_key(song.title)].append(song)
        files = files_of(*TRAINING)
        download(files, settings)
        pages = {(page.title, page.artist): page for page in read_lastfm(file.local(settings) for file in files)}
        self.rescraped, self.outside = [], []
        for page in pages.values():
            title = title_key(page.title.split(" - ")[0])
            heading = plain(page.text[:700]).partition(" Lyrics")[0]
            if not title or not title_key(heading).endswith(title) or not 60 < len(page.text.split()) < 2000:
                continue
            same = next((song for song in titled[title] if song.lead == act_key(page.artist)), None)
            if same and same.text_group % 2 == half:
                self.rescraped.append((clean_lyrics(page.text), same))
            elif not titled[title] and song_id(page.title, page.artist) % 2 == half:
                self.outside.append((clean_lyrics(page.text), None))
        # Some are in the library under another title.
        groups = duplicate_groups(chain(map(library.lyrics, songs), (text for text, _ in self.outside))).tolist()
        known = set(groups[: len(songs)])
        self.outside = [case for case, own in zip(self.outside, groups[len(songs) :], strict=True) if own not in known]
        self.rng.shuffle(self.outside)

    def queries(self, texts, lines, count, *, faulty=True):
        """Consecutive lines from anywhere in each text, however short or wordless; 0 lines is the whole text."""
        made = []
        for text, song in texts[:count]:
            own = [line for line in text.splitlines() if line]
            start = self.rng.randrange(max(1, len(own) - lines + 1))
            excerpt = " ".join(own[start : start + lines] if lines else own)
            made.append((self.misremembered(excerpt) if faulty else excerpt, song))
        return made

    def misremembered(self, text):
        """Each word has one chance in ten of going missing, and one in ten of becoming another."""
        draws = ((word, self.rng.random()) for word in text.split())
        return " ".join(self.rng.choice(self.vocabulary) if draw < 0.2 else word for word, draw in draws if draw >= 0.1)

    def every_fifth(self, text):
        """The same rate of faults, evenly spread."""
        own = text.split()
        for place in range(self.rng.randrange(5), len(own), 5):
            own[place] = self.rng.choice(["", self.rng.choice(self.vocabulary)])
        return " ".join(own)


def measure(find, queries):
    """Shares that get the very song, the same words, another song and none; then milliseconds."""
    outcomes, times = [], []
    for text, song in queries:
        start = time.perf_counter()
        found = find(text)
        times.append((time.perf_counter() - start) * 1000)
        same = bool(found and song) and found.text_group == song.text_group
        outcomes.append((same and found.id == song.id, same, bool(found) and not same, not found))
    shares = (f"{sum(column) / len(queries):.1%}" for column in zip(*outcomes, strict=True))
    return len(queries), *shares, percentile(times, 0.5), percentile(times, 0.99)


def compare(library, cases):
    peer = TrigramPeer(library)
    find_song(library, cases.inside[0][0])
    two_lines = cases.queries(cases.inside, 2, 2000)
    kinds = {
        "two lines, faulty": two_lines,
        "the same, 10 words or more": [query for query in two_lines if len(query[0].split()) >= 10],
        "two lines, every fifth word faulty": [
            (cases.every_fifth(text), song) for text, song in cases.queries(cases.inside, 2, 1000, faulty=False)
        ],
        "two lines, exact": cases.queries(cases.inside, 2, 500, faulty=False),
        "one line, faulty": cases.queries(cases.inside, 1, 500),
        "whole song, faulty": cases.queries(cases.inside, 0, 200),
        "two lines of a Last.fm copy, faulty": cases.queries(cases.rescraped, 2, 300),
        "outside, two lines, faulty": cases.queries(cases.outside, 2, 2000),
        "outside, two lines, exact": cases.queries(cases.outside, 2, 1000, faulty=False),
        "outside, whole song": cases.queries(cases.outside, 0, 300, faulty=False),
    }
    rows = []
    for kind, queries in kinds.items():
        rows.append((kind, "WhoSang", *measure(lambda text: find_song(library, text), queries)))
        if queries is two_lines or "Last.fm" in kind:
            rows.append((kind, "FTS5", *measure(peer.find, queries)))
    header = ["query", "method", "queries", "that song", "its words", "other song", "none", "median ms", "p99 ms"]
    print_table(header, rows)


def tune(library, cases):
    def weighed(queries):
        return [(weigh(library, text), song) for text, song in queries]

    inside = weighed(cases.queries(cases.inside, 2, 2000))
    right = [found for found, song in inside if found and found.song.text_group == song.text_group]
    outside = [weighed(cases.queries(cases.outside, 2, 2000, faulty=faulty)) for faulty in (True, False)]
    rows = []
    for strength, share in product([half / 2 for half in range(18, 28)], (0.2, 0.3)):
        sure = [
            sum(bool(one) and one.strength >= strength and one.share >= share for one in found)
            for found in (right, *([one for one, _ in own] for own in outside))
        ]
        claims = (100 * count / len(own) for count, own in zip(sure[1:], outside, strict=True))
        rows.append((strength, share, 100 * sure[0] / len(inside), *claims))
    print_table(["strength", "share", "right, %", "claims outside, faulty, %", "claims outside, exact, %"], rows)
    print(f"With no thresholds, the first song is right for {len(right) / len(inside):.1%}.")


if __name__ == "__main__":
    settings = Settings()
    library = Library.open(settings.library_path)
    tuning = "--tune" in sys.argv
    (tune if tuning else compare)(library, Cases(library, settings, half=int(tuning)))
