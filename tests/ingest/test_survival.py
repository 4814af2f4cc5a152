"""What the operator adds outlives rebuilds, upgrades and kills."""

import pickle
import signal
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from tests.ingest.upstream import PACK, SONGS, WEEKS, invented_lyrics, publish, publish_weeks, write_csv
from whosang.errors import WhoSangError
from whosang.ingest.additions import changing, open_additions
from whosang.ingest.overlay import pack_song_id
from whosang.library import Library, song_id
from whosang.text import credits

# Runs a command, and dies without warning when the named function is called for the given time.
KILLER = """
import os, pickle, pkgutil, signal, sys
from whosang.cli import app
from whosang.ingest import download
download.manifest = lambda: pickle.load(open("manifest", "rb"))
module, name, calls = pkgutil.resolve_name(sys.argv[1]), sys.argv[2], iter(range(int(sys.argv[3]), 0, -1))
real = getattr(module, name)
setattr(module, name, lambda *a, **k: os.kill(os.getpid(), signal.SIGKILL) if next(calls) == 1 else real(*a, **k))
app(["data", *sys.argv[4:]])
"""


def test_ids_never_change():
    assert song_id("Paper Kites", "Mara Vell") == 2237072782760949302
    assert pack_song_id("ours", "Paper Kites", "Mara Vell") == 936105893026535986


def test_additions_survive_a_rebuild_and_an_upgrade(settings, manifest, installed, data, monkeypatch):
    publish_weeks(settings.mirror)
    with open_additions(settings) as additions, changing(additions):
        additions.execute("INSERT INTO filled VALUES (?, ?, ?)", (*SONGS[50], invented_lyrics("filled")))
    data("import", write_csv("ours.csv", PACK))
    data("block", "Oswin Pike")
    data("block", *reversed(SONGS[0]))
    data("update")

    def state():
        library = installed()
        return library.weeks, {
            s.id: (s.title, s.credit, s.pack, s.blocked, library.lyrics(s)) for s in library.songs.values()
        }

    before = state()
    assert before[0] == WEEKS and before[1][song_id(*SONGS[50])][4] == invented_lyrics("filled")
    settings.library_path.unlink()
    data("fetch")
    assert state() == before

    # A later release: another library format, newer pinned charts, and an act that has a new name.
    sqlite3.connect(settings.library_path).execute("PRAGMA user_version = 0")
    manifest[:] = publish(settings.mirror, WEEKS[:6])
    monkeypatch.setitem(credits._NAMES, "oswinpike", "Sir Oswin")
    with pytest.raises(WhoSangError, match="data fetch"):
        installed()
    data("fetch")
    assert state() == before and "siroswin" in installed().artists


def test_rebuild_needs_no_download_and_never_drops_the_lyrics(settings, manifest, data):
    data("import", write_csv("ours.csv", PACK))
    settings.library_path.write_bytes(b"rot" * 1000)
    data("rebuild")
    assert Library.open(settings.library_path).packs == ["ours"]
    assert data("fetch") == data("rebuild")
    manifest[1].local(settings).unlink()
    with pytest.raises(WhoSangError, match=r"first\.json"):
        data("rebuild")
    assert Library.open(settings.library_path).has_weekly_rows


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
@pytest.mark.parametrize(
    ("command", "moment", "outcome"),
    [
        (["import", "ours.csv"], ["whosang.ingest.packs", "_year", "3"], lambda library: library.packs),
        (["import", "ours.csv"], ["whosang.ingest.install", "write_index", "1"], lambda library: library.packs),
        (["update"], ["whosang.ingest.weeks", "save_week", "3"], lambda library: library.weeks == WEEKS),
        (["update"], ["whosang.ingest.install", "record", "1"], lambda library: library.weeks == WEEKS),
        (
            ["block", "Mara Vell"],
            ["whosang.ingest.install", "record", "1"],
            lambda library: library.artists["maravell"].songs[0].blocked,
        ),
    ],
)
def test_a_killed_command_leaves_the_library_and_can_be_run_again(
    settings, manifest, installed, data, command, moment, outcome
):
    publish_weeks(settings.mirror)
    write_csv("ours.csv", PACK)
    Path("manifest").write_bytes(pickle.dumps(manifest))
    before = settings.library_path.read_bytes()
    assert subprocess.run([sys.executable, "-c", KILLER, *moment, *command], check=False).returncode == -signal.SIGKILL
    assert settings.library_path.read_bytes() == before
    data(*command)
    assert outcome(installed())
