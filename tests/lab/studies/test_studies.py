import csv
import random
from collections import Counter
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from tests.lab.studies.invented import ACTS, SONGS_EACH, invented_corpus
from whosang.cli import app, study
from whosang.errors import WhoSangError
from whosang.lab.studies.charts import average_rank, paper_decade, popularity, study_charts
from whosang.lab.studies.features import draw
from whosang.lab.studies.findings import Findings
from whosang.lab.studies.protocol import ACT, GENRE, by_act
from whosang.lab.studies.recognisability import OneAgainstTheRest, balanced_sample
from whosang.lab.studies.telling import TellingWords
from whosang.library import styles
from whosang.library.charts import run_of


@pytest.fixture(scope="module")
def corpus(built_in):
    return invented_corpus(built_in)


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def run(corpus, built_in, monkeypatch, tmp_path):
    """Run a study's quick form on the invented corpus, and return its tables."""
    monkeypatch.setattr(study, "load_songs", lambda: corpus)
    monkeypatch.setattr(study, "_library", lambda: built_in)

    def run(*arguments, out=tmp_path / "out"):
        result = CliRunner().invoke(app, ["study", *arguments, "--quick", "--out", str(out)], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        assert str(out) in result.output
        return {path.stem: read(path) for path in out.glob("*.csv")}

    return run


def test_the_papers_rank_formulas_by_hand():
    # Three weeks of a five-week span, at 1, 10 and 100.
    assert popularity([1, 10, 100]) == 100 + 91 + 1
    assert average_rank([1, 10, 100], weeks=5) == (1 + 10 + 100 + 101 + 101) / 5 == 62.6
    assert (popularity([]), average_rank([], weeks=5)) == (0, 101)


def test_the_paper_folds_the_first_and_last_years():
    assert [paper_decade(year) for year in (1958, 1969, 1970, 2021)] == ["1960s", "1960s", "1970s", "2010s"]


def test_charts_study(real_library):
    song = real_library.artists["beatles"].songs[0]
    assert popularity(run_of(real_library, song).values()) == song.points
    findings = study_charts(real_library)
    overall = findings.tables["correlations"][0]
    assert overall["with popularity"] == pytest.approx(0.11, abs=0.01)
    assert overall["with average rank"] == pytest.approx(-overall["with popularity"])
    commonest = {row["decade"]: row["minutes"] for row in findings.tables["durations"] if row["normalised"] == 1}
    assert commonest == {"1960s": "2", "1970s": "3", "1980s": "4", "1990s": "4", "2000s": "3", "2010s": "3"}
    assert len(findings.tables["genres"]) == 6 * 3


@pytest.mark.parametrize("name", ["blog", "features", "recognisability", "charts", "map", "styles"])
def test_without_the_data_a_study_says_how_to_get_it(name):
    with pytest.raises(WhoSangError, match="whosang data fetch"):
        CliRunner().invoke(app, ["study", name], catch_exceptions=False)


def test_blog_study(run, tmp_path):
    tables = run("blog")
    shares = {(row["topic"], row["family"]): float(row["share"]) for row in tables["topics"]}
    assert {key for key, share in shares.items() if share} == {
        ("trucks", "Country"),
        ("beer", "Country"),
        ("swearing", "Hip-hop"),
    }
    words = {row["genre"]: row["words"].split(", ") for row in tables["words"]}
    assert set(words["Country"][:2]) == {"truck", "beer"}
    assert set(words["Rap"]) == {"subway", "concrete", "sneaker"}
    # Country's two acts share words. An act that is its genre's only one is never learnt from when it is tested.
    assert all(float(row["Country"]) > 0.4 and float(row["Rap"]) == 0 for row in tables["classifiers"][:3])
    assert (tmp_path / "out" / "topics.png").read_bytes().startswith(b"\x89PNG")


def test_features_study(run):
    scores = run("features")["scores"]
    assert Counter(row["method"] for row in scores) == dict.fromkeys(
        ["char", "word", "phonetic", "authorial", "all", "ours"], 2
    )
    assert all(float(row["macro-F1"]) > 0.9 for row in scores if row["method"] in ("all", "ours"))


def test_a_draw_has_five_acts_and_no_class_too_small_for_the_folds(corpus):
    acts = by_act([replace(corpus[0], genre="jazz"), *corpus[1:]])
    for seed in range(10):
        songs = draw(acts, GENRE, random.Random(seed))
        assert len({song.artist for song in songs}) == 5
        assert "jazz" not in {song.genre for song in songs}
    with pytest.raises(WhoSangError, match="five acts"):
        draw(by_act(corpus[:30]), ACT, random.Random(0))


def test_recognisability_study_is_seeded(run, tmp_path):
    tables = run("recognisability")
    assert [int(row["rank"]) for row in tables["artists"]] == [1, 2, 3, 4, 5, 6]
    assert all(float(row["F1"]) > 0.8 for row in tables["artists"] + tables["genres"])
    assert "teapot" in next(row["words"] for row in tables["artists"] if row["name"] == "The Beatles")
    assert run("recognisability", out=tmp_path / "again") == tables


def test_with_words_dealt_at_random_nobody_is_recognisable(corpus):
    texts = random.Random(0).sample([song.text for song in corpus], len(corpus))
    dealt = [replace(song, text=text) for song, text in zip(corpus, texts, strict=True)]
    ranking = OneAgainstTheRest(dealt, repeats=2).ranking(ACT, "")
    assert sum(map(sum, ranking.values())) / (2 * len(ACTS)) < 0.62


def test_a_sample_is_balanced_and_never_has_a_text_twice(corpus):
    own = corpus[:SONGS_EACH]
    covers = [replace(song, artist="coveract", id=-song.id) for song in corpus]
    for seed in range(10):
        sample = balanced_sample(corpus + covers, own, ACT, random.Random(seed))
        assert len({song.group for song in sample}) == len(sample) == 2 * SONGS_EACH
        assert sum(song.artist == "beatles" for song in sample) == SONGS_EACH


def test_one_songs_chorus_is_not_a_telling_word(corpus):
    songs = [replace(corpus[0], text="zeppelin " * 99), *corpus[1:]]
    assert set(TellingWords(songs).of(songs[:SONGS_EACH])) == set(ACTS["beatles"][1].split())


def test_map_study(run):
    tables = run("map")
    assert len(tables["clusters"]) == 4
    assert len(tables["songs"]) == sum(int(row["songs"]) for row in tables["clusters"]) == SONGS_EACH
    tables = run("map", "brad", "paisly", "--clusters", "2")
    assert len(tables["clusters"]) == 2
    assert tables["closest"][0]["artist"] == "Brad Paisley"
    assert tables["closest"][0]["closest"].startswith("Jason Aldean;")


def test_a_glove_file_decides_who_is_close(run, tmp_path):
    (tmp_path / "glove.txt").write_text("teapot 1 0 0\nsubway 1 0.1 0\ntruck 0 1 0\ncomet 0 0 1\ngravel 0 1 1\n")
    assert run("map", "--vectors", "glove.txt")["closest"][0]["closest"].startswith("Eminem;")


@pytest.mark.parametrize(("name", "message"), [("Qqqq Zzzz", "No charted artist"), ("Madonna", "has 0 songs")])
def test_an_artist_who_cannot_be_mapped(run, name, message):
    with pytest.raises(WhoSangError, match=message):
        run("map", name)


def test_a_folder_that_cannot_be_made_is_refused(run, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(WhoSangError, match="Cannot use"):
        run("blog", out=tmp_path / "file" / "out")


def test_styles_are_deterministic_and_read_back(run, tmp_path, monkeypatch):
    run("styles")
    run("styles", out=tmp_path / "again")
    assert (tmp_path / "out/artists.json").read_bytes() == (tmp_path / "again/artists.json").read_bytes()
    rows = styles._rows(tmp_path / "out/artists.json")
    monkeypatch.setattr(styles, "_rows", lambda: rows)
    style = styles.artist_style("jasonaldean")
    assert (style.ranked, style.closest[0], len(style.song_map.points)) == (6, "bradpaisley", SONGS_EACH)
    assert set(style.words[:2]) == {"saddle", "lasso"}


def test_a_title_is_never_a_formula(tmp_path):
    Findings({"songs": [{"title": "=1+1", "r": -0.123456}]}).save(tmp_path)
    assert read(tmp_path / "songs.csv") == [{"title": "'=1+1", "r": "-0.1235"}]
