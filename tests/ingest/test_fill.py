"""`data fill` against a loopback server that answers as LRCLIB's source code does."""

import json
import re
import time
from email.utils import formatdate
from functools import partial
from http.server import BaseHTTPRequestHandler
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.ingest.upstream import SONGS, invented_lyrics
from whosang.errors import WhoSangError
from whosang.ingest import lrclib as client
from whosang.library import song_id
from whosang.library.search import find_song

BIGGEST = SONGS[40:]  # without lyrics, by chart points
WORDS = invented_lyrics("filled")


def error(status, name, **headers):
    return status, json.dumps({"message": "No", "name": name, "statusCode": status}), headers


def track(title, artist, text=WORDS, instrumental=False):
    return {"trackName": title, "artistName": artist, "instrumental": instrumental, "plainLyrics": text}


def normal(name):
    return re.sub(r"\W+", " ", name.lower().replace("'", "")).split()


@pytest.fixture
def lrclib(installed, serve, monkeypatch):
    state = SimpleNamespace(tracks=[], faults=[], asked=[], waits=[])

    def answer(route, query):
        if route == "/api/search":
            found = [
                t for t in state.tracks if {*normal(query["q"])} <= {*normal(f"{t['trackName']} {t['artistName']}")}
            ]
            return 200, json.dumps(found[:20]), {}
        names = normal(query["track_name"]), normal(query["artist_name"])
        found = [t for t in state.tracks if (normal(t["trackName"]), normal(t["artistName"])) == names]
        return (200, json.dumps(found[0]), {}) if found else error(404, "TrackNotFound")

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            state.asked.append(query := dict(parse_qsl(url.query)))
            reply = state.faults.pop(0) if state.faults else answer(url.path, query)
            if not self.headers["User-Agent"].startswith("WhoSang/"):
                reply = 403, "<html>Forbidden</html>", {}
            if reply == "silence":
                return self.rfile.read(1)  # until the client gives up
            self.send_response(reply[0])
            for name, value in reply[2].items():
                self.send_header(name.replace("_", "-"), value)
            self.end_headers()
            self.wfile.write(reply[1].encode())

    monkeypatch.setenv("WHOSANG_LRCLIB_URL", serve(Handler))
    monkeypatch.setattr(client, "Lrclib", partial(client.Lrclib, timeout=1, sleep=state.waits.append))
    return state


def test_fill_takes_the_biggest_hits_first_and_remembers_its_answers(lrclib, installed, data):
    lrclib.tracks = [track(*BIGGEST[0]), track(*BIGGEST[1], None, instrumental=True)]
    assert data("fill", "--limit", 3) == "1 filled, 1 not on LRCLIB, 1 instrumental, 0 unanswered.\n"
    assert find_song(installed(), WORDS[:90]).id == song_id(*BIGGEST[0])
    assert min(lrclib.waits[1:]) >= 0.5
    lrclib.asked.clear()
    data("fill", "--limit", 1)
    assert lrclib.asked[0]["track_name"] == BIGGEST[3][0]
    lrclib.tracks.append(track(*BIGGEST[2]))
    assert data("fill", "--limit", 2, "--retry-misses").startswith("1 filled")


def test_a_featuring_credit_is_tried_with_its_lead_and_then_by_search(lrclib, data):
    featuring = [title for title, credit in BIGGEST if "Featuring" in credit]
    lrclib.tracks = [
        track(featuring[0], "Juno Harrow"),
        track(f"{featuring[1]} (Remastered)", "Juno Harrow; Oswin Pike"),
    ]
    assert data("fill", "--limit", 10).startswith("2 filled")


def test_another_song_is_never_taken(lrclib, installed, data):
    title, credit = BIGGEST[0]
    lrclib.faults = [(200, json.dumps(track("Something Else", credit)), {})]
    lrclib.tracks = [
        track(title, f"{credit} Junior"),
        track(f"{title} Again", credit),
        track(f"{title} (Karaoke)", credit),
        track(f"{title} (Live)", credit, "Too short"),
        track(f"{title} (Demo)", credit, None),
    ]
    assert data("fill", "--limit", 1).startswith("0 filled, 1 not on")
    assert not installed().songs[song_id(title, credit)].has_lyrics


@pytest.mark.parametrize(
    ("fault", "least_wait"),
    [
        (lambda: (429, "", {"Retry_After": "40"}), 40),
        (lambda: (429, "", {"Retry_After": formatdate(time.time() + 90, usegmt=True)}), 60),
        (lambda: error(503, "ServerOverloaded", Retry_After="1"), 2),
        (lambda: error(500, "UnknownError"), 2),
        (lambda: (200, "<html>Just a moment</html>", {}), 2),
        (lambda: (404, "<html>No such page</html>", {}), 2),
        (lambda: "silence", 2),
    ],
)
def test_a_passing_fault_is_waited_out(lrclib, data, fault, least_wait):
    lrclib.tracks, lrclib.faults = [track(*BIGGEST[0])], [fault()]
    assert data("fill", "--limit", 1).startswith("1 filled")
    assert lrclib.waits[1] >= least_wait


@pytest.mark.parametrize(
    ("faults", "reason"),
    [([(502, "<html>Bad gateway</html>", {})] * 9, "status 502"), ([(429, "", {"Retry_After": "3600"})], "60 minutes")],
)
def test_a_lasting_fault_stops_the_run_keeps_its_gains_and_marks_no_miss(lrclib, installed, data, faults, reason):
    lrclib.faults = [(200, json.dumps(track(*BIGGEST[0])), {}), *faults]
    with pytest.raises(WhoSangError, match=reason):
        data("fill")
    assert len(lrclib.asked) == 1 + len(faults)
    assert installed().songs[song_id(*BIGGEST[0])].has_lyrics
    assert "From LRCLIB: 1 song; it lacks 0" in data("status")
