from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import pytest

from tests.ingest.upstream import COMMIT, LYRICS, SONGS, invented_lyrics
from whosang.errors import WhoSangError
from whosang.library import Library, song_id


def test_fetch_builds_a_library_and_says_what_it_dropped(settings, manifest, data):
    said = data("fetch")
    library = Library.open(settings.library_path)
    song = library.songs[song_id(*SONGS[0])]
    assert library.lyrics(song) == invented_lyrics(song.title)
    assert (song.peak, song.weeks, song.genre) == (1, 1, "country")
    assert "4 weeks, 2025-12-06 to 2025-12-27, 400 rows" in said
    assert "1 lyrics pages that match no charted song" in said


def test_status_describes_the_built_in_library(data):
    said = data("status")
    assert "built in" in said and "32,654" in said


@pytest.mark.parametrize("damage", [Path.unlink, lambda file: file.write_text("[]")])
def test_a_bad_download_is_named_and_leaves_the_library(settings, manifest, installed, data, damage):
    before = settings.library_path.read_bytes()
    manifest[2].local(settings).unlink()
    damage(Path(settings.mirror, LYRICS, COMMIT, "second.json"))
    with pytest.raises(WhoSangError, match=r"second\.json"):
        data("fetch")
    assert settings.library_path.read_bytes() == before


def test_a_download_that_is_cut_off_resumes_at_that_file(settings, manifest, data, serve, monkeypatch):
    asked = []

    class Flaky(SimpleHTTPRequestHandler):
        def copyfile(self, source, target):
            asked.append(Path(self.path).name)
            target.write(source.read(100 if len(asked) == 3 else None))

    monkeypatch.setenv("WHOSANG_MIRROR", serve(partial(Flaky, directory=settings.mirror)))
    with pytest.raises(WhoSangError, match=r"second\.json"):
        data("fetch")
    assert not settings.library_path.exists()
    data("fetch")
    assert asked == ["all.json", "first.json", "second.json", "second.json", "genres.csv"]


def test_fetch_mends_a_damaged_download_and_a_damaged_library(settings, manifest, installed, data):
    manifest[0].local(settings).write_text("rot")
    settings.library_path.write_bytes(b"rot" * 1000)
    with pytest.raises(WhoSangError, match="whosang data fetch"):
        installed()
    data("fetch")
    assert installed().has_lyrics


def test_an_open_library_outlives_its_file(installed, data):
    old = installed()
    data("block", "Mara Vell")
    song = old.songs[song_id(*SONGS[0])]
    assert old.lyrics(song) == invented_lyrics(song.title)
    assert old.version != installed().version
