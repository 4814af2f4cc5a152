"""Keep the installed library in step with the downloads and the operator's additions."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import chain
from zlib import crc32

from filelock import FileLock
from rich.console import Console

from whosang.errors import WhoSangError
from whosang.ingest.additions import open_additions, revision
from whosang.ingest.download import SERVING, download_with_progress, files_of, is_intact
from whosang.ingest.draft import record, replacing
from whosang.ingest.overlay import add_lyrics, apply_blocks, group_texts, remove_added_lyrics
from whosang.ingest.sources import ChartRow
from whosang.library.core import connect, read_meta
from whosang.library.facts import load_facts
from whosang.library.phrase_index import write_index
from whosang.settings import Settings


def download_megabytes() -> int:
    """The size of the files that `fetch_library` downloads."""
    return round(sum(file.size for file in files_of(*SERVING)) / 1e6)


def fetch_library(settings: Settings) -> None:
    """Download what is missing and build the library, showing progress on standard error."""
    download_with_progress(files_of(*SERVING), settings)
    with _snapshot(settings) as additions, Console(stderr=True).status("Building the library"):
        _build(settings, additions)


def rebuild_library(settings: Settings) -> None:
    """Build the library afresh with no network: from the downloads, or else from the built-in facts."""
    with _snapshot(settings) as additions:
        if _is_downloaded(settings) or all(is_intact(file, settings) for file in files_of(*SERVING)):
            _check_downloads(settings)
            _build(settings, additions)
            return
        with replacing(settings.library_path) as db:
            load_facts().backup(db)
            _add_and_finish(db, additions)


def refresh_library(settings: Settings) -> bool:
    """Do the least that gives the library all the additions. False if it had them already."""
    with _snapshot(settings) as additions, closing(_installed(settings)) as old:
        meta = read_meta(old)
        if meta.get("additions", "") == revision(additions):
            return False
        downloaded = "source_lyrics" in meta
        if downloaded and _weeks(additions, "weeks") - _weeks(old, "chart"):
            old.close()
            _check_downloads(settings)
            _build(settings, additions)
            return True
        with replacing(settings.library_path) as db:
            same_lyrics = meta.get("added_lyrics") == _lyrics_digest(additions)
            (old if downloaded or same_lyrics else load_facts()).backup(db)
            old.close()
            if same_lyrics:
                _finish(db, additions)
            else:
                if downloaded:
                    remove_added_lyrics(db, meta["source_lyrics"])
                _add_and_finish(db, additions)
    return True


def downloaded_weeks(settings: Settings) -> set[str]:
    """The weeks of the downloaded library. Adding to the charts needs one."""
    if not _is_downloaded(settings):
        raise WhoSangError("New weeks are added to the downloaded charts. Run `whosang data fetch` first.")
    with closing(connect(settings.library_path)) as db:
        return _weeks(db, "chart")


def _is_downloaded(settings: Settings) -> bool:
    with suppress(WhoSangError, sqlite3.DatabaseError), closing(connect(settings.library_path)) as db:
        return "source_lyrics" in read_meta(db)
    return False


def _weeks(db: sqlite3.Connection, table: str) -> set[str]:
    return {week for (week,) in db.execute(f"SELECT DISTINCT week FROM {table}")}


@contextmanager
def _snapshot(settings: Settings) -> Iterator[sqlite3.Connection]:
    """The additions, held still, with no other command writing the library."""
    with open_additions(settings) as additions, FileLock(settings.library_path.with_suffix(".lock")):
        additions.execute("BEGIN")
        yield additions


def _installed(settings: Settings) -> sqlite3.Connection:
    return connect(settings.library_path) if settings.library_path.exists() else load_facts()


def _check_downloads(settings: Settings) -> None:
    for file in files_of(*SERVING):
        if not is_intact(file, settings):
            raise WhoSangError(
                f"Building the library needs {file.local(settings)}, which is missing or damaged. "
                "Run `whosang data fetch`."
            )


def _build(settings: Settings, additions: sqlite3.Connection) -> None:
    from whosang.ingest.build import downloaded_sources, write_charted  # it brings NLTK and scikit-learn

    given = downloaded_sources(settings)
    pinned = list(given.chart)
    weeks = {row.week for row in pinned}
    newer = (ChartRow(*row) for row in additions.execute("SELECT * FROM weeks") if row[0] not in weeks)
    given = replace(given, chart=chain(pinned, newer))
    del pinned  # the chain frees the rows once they are read
    with replacing(settings.library_path) as db:
        write_charted(db, given)
        _add_and_finish(db, additions)


def _add_and_finish(db: sqlite3.Connection, additions: sqlite3.Connection) -> None:
    add_lyrics(db, additions)
    group_texts(db)
    write_index(db)
    _finish(db, additions)


def _finish(db: sqlite3.Connection, additions: sqlite3.Connection) -> None:
    apply_blocks(db, additions)
    record(db, additions=revision(additions), added_lyrics=_lyrics_digest(additions))


def _lyrics_digest(additions: sqlite3.Connection) -> int:
    digest = 0
    for query in ("SELECT * FROM filled ORDER BY 1, 2", "SELECT * FROM pack_songs ORDER BY 1, 2, 3"):
        for row in additions.execute(query):
            digest = crc32(repr(row).encode(), digest)
    return digest
