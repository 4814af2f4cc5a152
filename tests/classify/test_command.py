import json

import pytest
from typer.testing import CliRunner

from tests.classify.verses import COUNTRY, RAP
from whosang.classify import MAX_CHARS
from whosang.cli import app
from whosang.errors import WhoSangError


def classify(*arguments, given=None):
    return CliRunner().invoke(app, ["classify", *map(str, arguments)], input=given, catch_exceptions=False).stdout


def line(lyrics):
    return json.dumps({"lyrics": lyrics}).encode()


def test_an_argument_a_pipe_and_a_file_from_notepad_give_the_same_answer(tmp_path):
    (path := tmp_path / "song.txt").write_bytes(COUNTRY.replace("\n", "\r\n").encode("utf-8-sig"))
    answer = classify(COUNTRY)
    assert answer.startswith("Country")
    assert "tailgate" in answer
    assert "guess from style" in answer
    assert "data fetch" in answer
    assert classify(given=COUNTRY) == classify("--file", path) == answer


def test_too_little_gets_a_plain_answer():
    assert classify("oh", "yeah").startswith("Can't tell. That is too short")


def test_a_file_in_another_encoding_is_refused_by_name(tmp_path):
    (path := tmp_path / "song.txt").write_text(COUNTRY, encoding="utf-16")
    with pytest.raises(WhoSangError, match="UTF-8"):
        classify("--file", path)


def test_jsonl_answers_every_line_in_order_whatever_the_others_hold():
    bad = [
        b"{",
        b"",
        b"[1]",
        b'{"lyrics": 3}',
        b"\xff",
        b"[" * 10**5,
        line("x" * (MAX_CHARS + 1)),
        line("x" * 3 * 10**6),
    ]
    given = b"\n".join([b"\xef\xbb\xbf" + line(COUNTRY), *bad, line("oh"), line(f"\ud800{RAP}")])
    country, *errors, short, rap = map(json.loads, classify("--jsonl", given=given).splitlines())
    assert [list(error) for error in errors] == [["error"]] * len(bad)
    assert list(country) == ["families", "genres", "decades", "artists", "match", "abstained"]
    assert [len(country[key]) for key in ("families", "genres", "decades", "artists")] == [12, 18, 8, 5]
    assert list(country["artists"][0]) == ["name", "p"]
    assert (country["match"], country["abstained"]) == (None, None)
    assert "too short" in short.pop("abstained")
    assert short == {"families": {}, "genres": {}, "decades": {}, "artists": [], "match": None}
    assert [next(iter(row["families"])) for row in (country, rap)] == ["country", "hip-hop"]


def test_a_hit_is_matched_without_changing_the_classifiers_answer(real_settings, real_library, monkeypatch):
    song = next(song for song in real_library.charted if song.title == "Piano Man" and song.credit == "Billy Joel")
    given = line(real_library.lyrics(song))
    alone = json.loads(classify("--jsonl", given=given))
    monkeypatch.setenv("WHOSANG_HOME", str(real_settings.home))
    matched = json.loads(classify("--jsonl", given=given))
    assert matched == alone | {"match": {"title": "Piano Man", "artist": "Billy Joel"}}
