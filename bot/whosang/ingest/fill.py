"""Fetch the lyrics that the library lacks, biggest hits first."""

from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from enum import StrEnum
from functools import partial

from whosang.errors import WhoSangError
from whosang.ingest.additions import changing, open_additions
from whosang.ingest.lrclib import INSTRUMENTAL, Lrclib, NoAnswer
from whosang.ingest.matching import SURE, SongMatcher
from whosang.ingest.pages import WORDS_IN_A_SONG
from whosang.library import Library, Song
from whosang.settings import Settings
from whosang.text.clean import clean_lyrics
from whosang.text.credits import CreditParser
from whosang.text.names import main_title

_MISS_LASTS = timedelta(days=90)  # LRCLIB's users keep adding songs
_MOST_FAILURES_IN_A_ROW = 3


class Outcome(StrEnum):
    """What asking for one song came to."""

    FILLED = "filled"
    MISSING = "not on LRCLIB"
    INSTRUMENTAL = "instrumental"
    FAILED = "unanswered"


def wanted_songs(library: Library, settings: Settings, *, retry_misses: bool = False) -> list[Song]:
    """The charted songs without lyrics that have not been asked for lately, by chart points."""
    since = date.max if retry_misses else date.today() - _MISS_LASTS
    with open_additions(settings) as additions:
        query = "SELECT title, credit FROM filled UNION SELECT title, credit FROM misses WHERE day > ?"
        asked = set(additions.execute(query, (since.isoformat(),)))
    songs = (song for song in library.charted if not song.has_lyrics and (song.title, song.credit) not in asked)
    return sorted(songs, key=lambda song: -song.points)


def fill_songs(songs: Iterable[Song], library: Library, settings: Settings, lrclib: Lrclib) -> Iterator[Outcome]:
    """Ask for each song, and save its answer before asking for the next."""
    parser = CreditParser((song.credit, song.year) for song in library.charted)
    failures = 0
    with open_additions(settings) as additions:
        for song in songs:
            try:
                outcome, text = _look_up(song, parser, lrclib)
            except NoAnswer as error:
                yield Outcome.FAILED
                if (failures := failures + 1) == _MOST_FAILURES_IN_A_ROW:
                    raise WhoSangError(f"LRCLIB is not answering ({error}).") from error
                continue
            failures = 0
            with changing(additions) if text else additions:
                table, value = ("filled", text) if text else ("misses", date.today().isoformat())
                additions.execute(f"REPLACE INTO {table} VALUES (?, ?, ?)", (song.title, song.credit, value))
            yield outcome


def _look_up(song: Song, parser: CreditParser, lrclib: Lrclib) -> tuple[Outcome, str]:
    acts = parser.acts(song.credit, song.year)
    matcher = SongMatcher(parser)
    matcher.add(song.id, song.title, song.credit, acts)
    asks = [partial(lrclib.get, song.title, artist) for artist in dict.fromkeys((song.credit, acts[0]))]
    for ask in (*asks, partial(lrclib.search, f"{main_title(song.title)} {acts[0]}")):
        pages = [(matcher.match(page.title, page.artist.replace(";", ",")).get(song.id, 0), page) for page in ask()]
        right = [page for fit, page in sorted(pages, key=lambda pair: -pair[0]) if fit >= SURE]
        for page in right:
            if len(clean_lyrics(page.text).split()) in WORDS_IN_A_SONG:
                return Outcome.FILLED, page.text.encode(errors="replace").decode()
        if any(page.tag == INSTRUMENTAL for page in right):
            return Outcome.INSTRUMENTAL, ""
    return Outcome.MISSING, ""
