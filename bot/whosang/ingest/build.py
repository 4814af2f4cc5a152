"""Build library.sqlite from the downloaded sources."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from whosang.errors import WhoSangError
from whosang.ingest import sources
from whosang.ingest.charts import by_decade, chart_runs, standings, totals
from whosang.ingest.clue_words import WordPicker
from whosang.ingest.download import files_of
from whosang.ingest.genres import label_song, main_genre, with_act_labels
from whosang.ingest.matching import SongMatcher
from whosang.ingest.pages import page_lyrics
from whosang.ingest.sources import ChartRow, Page, Tagged
from whosang.library import WELL_KNOWN, song_id
from whosang.library.core import FORMAT
from whosang.library.facts import SCHEMA
from whosang.settings import Settings
from whosang.text.credits import SPELLINGS, CreditParser, act_key
from whosang.text.duplicates import duplicate_groups

WORDS_IN_A_SONG = range(30, 2001)


@dataclass(frozen=True)
class Sources:
    """Everything that a library is made from."""

    chart: Iterable[ChartRow]
    pages: Iterable[Page] = ()
    spotify: Iterable[Tagged] = ()
    wikipedia: Iterable[Tagged] = ()


def downloaded_sources(settings: Settings) -> Sources:
    """Readers over the pinned files, which must have been downloaded."""

    def paths(source: str) -> list[Path]:
        return [file.local(settings) for file in files_of(source)]

    return Sources(
        sources.read_charts(*paths("charts")),
        sources.read_genius(paths("genius")),
        sources.read_spotify(*paths("spotify")),
        sources.read_wikipedia(*paths("wikipedia")),
    )


@contextmanager
def replacing(path: Path) -> Iterator[sqlite3.Connection]:
    """A new, empty database that takes this path in one step, and only if the block finishes."""
    draft = path.with_suffix(".building")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            draft.unlink(missing_ok=True)
            with closing(sqlite3.connect(draft)) as db:
                db.execute("PRAGMA journal_mode = OFF")
                yield db
                db.commit()
            draft.replace(path)
    except (OSError, sqlite3.OperationalError) as error:
        raise WhoSangError(f"Could not write {path}: {error}. The previous library is unchanged.") from error


def build_library(given: Sources, path: Path) -> None:
    """Write a library at this path, replacing any that is there."""
    with replacing(path) as db:
        db.executescript(f"{SCHEMA}; PRAGMA user_version = {FORMAT}")
        _Build(db, given).run()


class _Build:
    def __init__(self, db: sqlite3.Connection, given: Sources) -> None:
        self.db = db
        self.given = given
        self.runs = chart_runs(given.chart)
        self.parser = CreditParser((run.credit, run.year) for run in self.runs.values())
        self.acts = {song: self.parser.acts(run.credit, run.year) for song, run in self.runs.items()}
        self.keys = {song: [act_key(name, self.runs[song].year) for name in names] for song, names in self.acts.items()}
        self.matcher = SongMatcher(self.parser)
        for song, run in self.runs.items():
            self.matcher.add(song, run.title, run.credit, self.acts[song])
        self.dropped: Counter[str] = Counter()

    def run(self) -> None:
        spotify = {song: row for row in self.given.spotify if (song := song_id(row.title, row.artist)) in self.runs}
        self.write_chart()
        self.write_artists()
        self.write_durations({song: row.seconds for song, row in spotify.items() if row.seconds})
        popularity = {song: row.popularity for song, row in spotify.items() if row.popularity}
        self.write_songs(self.write_lyrics(), self.write_labels(spotify), standings(self.runs, popularity))
        self.insert("meta", [("dropped", json.dumps(self.dropped))])

    def insert(self, table: str, rows: Iterable[tuple[object, ...]]) -> None:
        columns = self.db.execute(f"SELECT * FROM {table}").description
        self.db.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(columns))})", rows)

    def write_chart(self) -> None:
        runs = self.runs.items()
        self.insert("chart", sorted((week, rank, song) for song, run in runs for week, rank in run.ranks))
        self.insert(
            "song_decades",
            ((decade, song, *totals(ranks)) for song, run in runs for decade, ranks in by_decade(run).items()),
        )

    def write_artists(self) -> None:
        printed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for song, names in self.acts.items():
            for key, name in zip(self.keys[song], names, strict=True):
                printed[key][name] += 1
        self.insert(
            "artists", ((key, n.most_common(1)[0][0], "|".join(SPELLINGS.get(key, ()))) for key, n in printed.items())
        )

    def write_durations(self, seconds: dict[int, int]) -> None:
        self.insert("durations", seconds.items())
        counts = Counter((self.runs[song].year // 10 * 10, length // 30 * 30) for song, length in seconds.items())
        self.insert("duration_counts", ((*bucket, songs) for bucket, songs in counts.items()))

    def write_labels(self, spotify: dict[int, Tagged]) -> dict[int, str]:
        tags: defaultdict[int, dict[str, tuple[str, ...]]] = defaultdict(dict)
        for row in self.given.wikipedia:
            matches = self.matcher.match(row.title, row.artist)
            self.dropped["Wikipedia rows that match no charted song"] += not matches
            for song in matches:
                tags[song]["wikipedia"] = row.tags
        for song, row in spotify.items():
            tags[song]["spotify"] = row.tags
        labels = {song: label_song(run.title, tags[song]) for song, run in self.runs.items()}
        acts = ((self.keys[song][0], self.runs[song].year, own) for song, own in labels.items())
        labels = dict(zip(labels, with_act_labels(acts), strict=True))
        self.insert(
            "genre_labels",
            (
                (song, source, *share)
                for song in labels
                for source, own in labels[song].items()
                for share in own.items()
            ),
        )
        return {song: main_genre(own) for song, own in labels.items()}

    def write_lyrics(self) -> dict[int, str]:
        best: dict[int, tuple[float, str]] = {}
        for page in self.given.pages:
            if not page.text:
                self.dropped["lyrics pages with no text"] += 1
            elif not (matches := self.matcher.match(page.title, page.artist)):
                self.dropped["lyrics pages that match no charted song"] += 1
            elif len((text := self.cleaned(page, matches)).split()) not in WORDS_IN_A_SONG:
                self.dropped["lyrics pages with under 30 or over 2,000 words"] += 1
            else:
                better = {song: (fit, text) for song, fit in matches.items() if fit > best.get(song, (0, ""))[0]}
                self.dropped["lyrics pages for a song that has one already"] += not better
                best |= better
        lyrics = {song: best[song][1] for song in self.runs if song in best}
        self.insert("lyrics", ((number, *row) for number, row in enumerate(lyrics.items())))
        return lyrics

    def cleaned(self, page: Page, songs: Iterable[int]) -> str:
        names = [name for song in songs for name in (self.runs[song].credit, *self.acts[song])]
        return page_lyrics(page.text, page.title, [page.artist, *names])

    def write_songs(self, lyrics: dict[int, str], genres: dict[int, str], standing: dict[int, int]) -> None:
        groups = dict(zip(lyrics, (duplicate_groups(lyrics.values()) + 1).tolist(), strict=True))
        picker = WordPicker(lyrics.values())
        rows = []
        for song, run in self.runs.items():
            points, weeks, weeks_at_one = totals(run.ranks)
            clue = picker.pick(lyrics[song], run.credit) if song in lyrics and standing[song] <= WELL_KNOWN else []
            names = (song, run.title, run.credit, " ".join(self.keys[song]))
            chart = (run.year, run.ranks[0][0], run.ranks[-1][0], min(rank for _, rank in run.ranks), weeks)
            rest = (weeks_at_one, points, genres[song], standing[song], groups.get(song, 0), " ".join(clue), "", False)
            rows.append(names + chart + rest)
        self.insert("songs", rows)
