import json
import sqlite3
from dataclasses import replace
from functools import partial
from hashlib import sha256
from http.server import SimpleHTTPRequestHandler

import pytest

from tests.ingest.upstream import CHARTS, COMMIT, WEEKS, publish, publish_weeks, put, week_of, write_csv
from whosang.errors import WhoSangError
from whosang.ingest import download
from whosang.ingest.build import build_library, downloaded_sources
from whosang.ingest.install import refresh_library
from whosang.library import Library
from whosang.settings import Settings

KAGGLE = ["date", "rank", "song", "artist", "last-week", "peak-rank", "weeks-on-board"]


def contents(path):
    """A digest of every table but the build's notes on itself."""
    db = sqlite3.connect(path)
    tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'meta'")]
    return {name: sha256(repr(db.execute(f"SELECT * FROM {name}").fetchall()).encode()).hexdigest() for name in tables}


def kaggle_rows(weeks, spell=str):
    return [
        [spell(day), row["this_week"], row["song"], row["artist"], "", 1, 1]
        for day in reversed(weeks)
        for row in week_of(day)["data"]
    ]


@pytest.mark.parametrize(("branch", "over_http"), [("main", True), (COMMIT, True), ("main", False), (COMMIT, False)])
def test_update_equals_a_full_build(settings, installed, data, serve, monkeypatch, tmp_path, branch, over_http):
    publish_weeks(settings.mirror, branch)
    if over_http:
        monkeypatch.setenv("WHOSANG_MIRROR", serve(partial(SimpleHTTPRequestHandler, directory=settings.mirror)))
    assert data("update") == "Added 4 weeks, up to 2026-01-24.\n"
    version = installed().version
    assert data("update") == "The charts are up to date.\n"
    assert installed().version == version

    full = Settings(home=tmp_path / "full", mirror=str(tmp_path / "later"))
    monkeypatch.setattr(download, "manifest", partial(list, publish(full.mirror, WEEKS)))
    download.download(download.manifest(), full)
    build_library(downloaded_sources(full), full.library_path)
    assert contents(settings.library_path) == contents(full.library_path)


def test_a_real_library_of_2025_updates_to_the_full_one(settings, real_settings, mirror, data, monkeypatch):
    (archive,) = download.files_of("charts")
    weeks = [week for week in json.loads(archive.local(real_settings).read_bytes()) if week["date"] < "2026"]
    short = put(settings.downloads, "", "charts", "all.json", weeks).read_bytes()
    del weeks
    files = [replace(archive, sha256=sha256(short).hexdigest()), *download.files_of("genius", "spotify", "wikipedia")]
    for source in "genius", "spotify", "wikipedia":
        (settings.downloads / source).symlink_to(real_settings.downloads / source)
    monkeypatch.setattr(download, "manifest", lambda: files)
    monkeypatch.setenv("WHOSANG_MIRROR", str(mirror))
    # The first build leaves out the lyrics, which an update reads afresh and which would double this test's time.
    build_library(replace(downloaded_sources(settings), pages=(), spotify=(), wikipedia=()), settings.library_path)
    assert data("update") == "Added 32 weeks, up to 2026-08-08.\n"
    assert contents(settings.library_path) == contents(real_settings.library_path)


def _with_rows(change):
    return week_of(WEEKS[6]) | {"data": change(week_of(WEEKS[6])["data"])}


@pytest.mark.parametrize(
    ("week", "reason"),
    [
        ("<html>Busy</html>", "not JSON"),
        ([1, 2], "wrong type"),
        (week_of(WEEKS[5]), "another week"),
        (_with_rows(lambda rows: rows[:40]), "40 rows"),
        (_with_rows(lambda rows: [*rows[:99], rows[0]]), "once each"),
        (_with_rows(lambda rows: [row | {"this_week": str(row["this_week"])} for row in rows]), "once each"),
        (_with_rows(lambda rows: [*rows[:99], rows[99] | {"artist": " "}]), "empty"),
        (_with_rows(lambda rows: [*rows[:99], rows[99] | {"song": None}]), "wrong type"),
    ],
)
def test_a_faulty_week_stops_the_update_after_the_good_ones(settings, installed, data, week, reason):
    publish_weeks(settings.mirror)
    put(settings.mirror, CHARTS, "main", f"date/{WEEKS[6]}.json", week)
    with pytest.raises(WhoSangError, match=f"{WEEKS[6]}.json.*{reason}.*ends on {WEEKS[5]}"):
        data("update")
    assert installed().weeks == WEEKS[:6]


def test_update_needs_the_download_and_never_makes_one(settings, manifest, data):
    publish_weeks(settings.mirror)
    with pytest.raises(WhoSangError, match="data fetch"):
        data("update")
    data("fetch")
    manifest[1].local(settings).unlink()
    with pytest.raises(WhoSangError, match=r"first\.json.*data fetch"):
        data("update")
    assert Library.open(settings.library_path).weeks == WEEKS[:4]
    data("fetch")
    assert Library.open(settings.library_path).weeks == WEEKS


@pytest.mark.parametrize("form", ["{0}-{1}-{2}", "{2}/{1}/{0}", "{1}/{2}/{0}", "{2}.{1}.{0}", "{0}-{1}-{2} 00:00:00"])
def test_a_chart_file_adds_the_weeks_that_are_new(settings, installed, data, form):
    file = write_csv("charts.csv", kaggle_rows(WEEKS[2:7], lambda day: form.format(*day.split("-"))), KAGGLE)
    assert data("import", file) == "Read 5 weeks; added the 3 that the library lacked.\n"
    assert installed().weeks == WEEKS[:7]
    assert "added the 0" in data("import", file)
    assert not refresh_library(settings)


def test_a_chart_file_reports_what_it_skips(installed, data):
    rows = kaggle_rows(WEEKS[4:6])[3:]
    rows += [["2026-01-14", 1, "Midweek", "Mara Vell"], ["soon", 1, "A", "B"], [WEEKS[4], "top", "A", "B"]]
    said = data("import", write_csv("charts.csv", rows, KAGGLE))
    assert "line 199: '2026-01-14' is not a Saturday" in said
    assert "line 200: 'soon' is not a date" in said
    assert "line 201: its rank is not a number" in said
    assert "line 2: the whole week of 2026-01-10, since it has 97 rows" in said
    assert installed().weeks == WEEKS[:5]
