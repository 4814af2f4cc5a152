"""Build library.sqlite from the downloaded sources."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from whosang.ingest import sources
from whosang.ingest.charts import by_decade, chart_runs, standings, totals
from whosang.ingest.clue_words import WordPicker
from whosang.ingest.download import SERVING, download_with_progress, files_of
from whosang.ingest.draft import insert, record, replacing
from whosang.ingest.genres import label_song, main_genre, with_act_labels
from whosang.ingest.matching import SongMatcher
from whosang.ingest.overlay import group_texts
from whosang.ingest.pages import WORDS_IN_A_SONG, page_lyrics
from whosang.ingest.sources import ChartRow, Page, Tagged
from whosang.library import WELL_KNOWN, song_id
from whosang.library.facts import SCHEMA, export_facts
from whosang.library.phrase_index import write_index
from whosang.settings import Settings
from whosang.text.credits import SPELLINGS, CreditParser, act_key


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
        (row for path in paths("spotify") for row in sources.read_spotify(path)),
        sources.read_wikipedia(*paths("wikipedia")),
    )


def build_library(given: Sources, path: Path) -> None:
    """Write a library of these sources alone, without an operator's additions, replacing any at this path."""
    with replacing(path) as db:
        write_charted(db, given)
        group_texts(db)
        write_index(db)


def write_facts(settings: Settings, folder: Path) -> None:
    """Write the built-in library's files. The same sources always give the same bytes."""
    download_with_progress(files_of(*SERVING), settings)
    with closing(sqlite3.connect(":memory:")) as db:
        write_charted(db, downloaded_sources(settings))
        group_texts(db)
        export_facts(db, folder)


def write_charted(db: sqlite3.Connection, given: Sources) -> None:
    """Fill an empty database with the charted songs, all but their text groups and the look-up's index."""
    db.executescript(SCHEMA)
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
        record(self.db, dropped=+self.dropped)

    def write_chart(self) -> None:
        runs = self.runs.items()
        insert(self.db, "chart", sorted((week, rank, song) for song, run in runs for week, rank in run.ranks))
        insert(
            self.db,
            "song_decades",
            ((decade, song, *totals(ranks)) for song, run in runs for decade, ranks in by_decade(run).items()),
        )

    def write_artists(self) -> None:
        printed: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for song, names in self.acts.items():
            for key, name in zip(self.keys[song], names, strict=True):
                printed[key][name] += 1
        insert(
            self.db,
            "artists",
            ((key, n.most_common(1)[0][0], "|".join(SPELLINGS.get(key, ()))) for key, n in printed.items()),
        )

    def write_durations(self, seconds: dict[int, int]) -> None:
        insert(self.db, "durations", seconds.items())
        counts = Counter((self.runs[song].year // 10 * 10, length // 30 * 30) for song, length in seconds.items())
        insert(self.db, "duration_counts", ((*bucket, songs) for bucket, songs in counts.items()))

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
        insert(
            self.db,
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
        insert(self.db, "lyrics", ((number, *row) for number, row in enumerate(lyrics.items())))
        record(self.db, source_lyrics=len(lyrics))
        return lyrics

    def cleaned(self, page: Page, songs: Iterable[int]) -> str:
        names = [name for song in songs for name in (self.runs[song].credit, *self.acts[song])]
        return page_lyrics(page.text, page.title, [page.artist, *names])

    def names(self, song: int) -> str:
        others = (name for key in self.keys[song] for name in SPELLINGS.get(key, ()))
        return " ".join([self.runs[song].credit, *self.acts[song], *others])

    def write_songs(self, lyrics: dict[int, str], genres: dict[int, str], standing: dict[int, int]) -> None:
        picker = WordPicker(lyrics.values())
        rows = []
        for song, run in self.runs.items():
            points, weeks, weeks_at_one = totals(run.ranks)
            clue = (
                picker.pick(lyrics[song], self.names(song)) if song in lyrics and standing[song] <= WELL_KNOWN else []
            )
            names = (song, run.title, run.credit, " ".join(self.keys[song]))
            chart = (run.year, run.ranks[0][0], run.ranks[-1][0], min(rank for _, rank in run.ranks), weeks)
            rest = (weeks_at_one, points, genres[song], standing[song], 0, " ".join(clue), "", False)
            rows.append(names + chart + rest)
        insert(self.db, "songs", rows)
