from datetime import date

import pytest

from whosang.errors import WhoSangError
from whosang.library import song_id
from whosang.library.charts import positions, run_of, week_after, week_on
from whosang.library.decades import decades, scores


@pytest.fixture(params=["built_in", "real_library"])
def library(request):
    return request.getfixturevalue(request.param)


def leaders(items, measure):
    most = max(map(measure, items))
    return most, [item for item in items if measure(item) == most]


@pytest.mark.parametrize(
    ("day", "title", "credit"),
    [
        ("1958-08-04", "Poor Little Fool", "Ricky Nelson"),
        ("1964-04-04", "Can't Buy Me Love", "The Beatles"),
        ("1985-07-10", "A View To A Kill", "Duran Duran"),
        ("1999-12-31", "Smooth", "Santana Featuring Rob Thomas"),
    ],
)
def test_number_one_on(library, day, title, credit):
    top = positions(library, week_on(library, date.fromisoformat(day)))[0]
    assert (top.rank, top.song.title, top.song.credit) == (1, title, credit)


@pytest.mark.parametrize(
    ("decade", "title", "credit", "points"),
    [
        (1960, "The Twist", "Chubby Checker", 3363),
        (1980, "Gloria", "Laura Branigan", 2327),
        (2010, "Radioactive", "Imagine Dragons", 5932),
    ],
)
def test_most_points(library, decade, title, credit, points):
    best = library.derived(decades)[decade].top_songs[0]
    assert (best.song.title, best.song.credit, best.points) == (title, credit, points)


@pytest.mark.parametrize(
    ("decade", "songs", "weeks"),
    [
        (1970, {("You Light Up My Life", "Debby Boone")}, 10),
        (1980, {("Physical", "Olivia Newton-John")}, 10),
        (2000, {("We Belong Together", "Mariah Carey"), ("I Gotta Feeling", "The Black Eyed Peas")}, 14),
        (2010, {("Old Town Road", "Lil Nas X Featuring Billy Ray Cyrus")}, 19),
    ],
)
def test_most_weeks_at_number_one(library, decade, songs, weeks):
    longest = library.derived(decades)[decade].longest_at_one
    assert {(score.song.title, score.song.credit) for score in longest} == songs
    assert {score.weeks_at_one for score in longest} == {weeks}


def test_all_time_records(library):
    assert library.weeks[-1] == "2026-08-08"
    christmas = library.songs[song_id("All I Want For Christmas Is You", "Mariah Carey")]
    assert leaders(library.charted, lambda song: song.weeks_at_one) == (22, [christmas])
    lose_control = library.songs[song_id("Lose Control", "Teddy Swims")]
    assert leaders(library.charted, lambda song: song.weeks) == (112, [lose_control])


def test_the_ends_of_the_range(library):
    assert week_on(library, date(1958, 7, 29)) == week_on(library, date(1958, 1, 1), date(1958, 12, 31)) == "1958-08-04"
    assert week_on(library, date(1961, 12, 26)) == "1962-01-06"
    assert week_after(library, library.weeks[0], -1) is week_after(library, library.weeks[-1]) is None
    for day in (date(1958, 7, 28), date(2026, 8, 9), date(1, 1, 1)):
        with pytest.raises(WhoSangError, match="4 August 1958 to 8 August 2026"):
            week_on(library, day)


def test_average_rank_charges_101_for_a_week_off_the_chart(real_library):
    eighties = real_library.derived(decades)[1980]
    gloria = eighties.top_songs[0]
    run = run_of(real_library, gloria.song)
    by_hand = sum(run.get(week, 101) for week in eighties.weeks) / len(eighties.weeks)
    assert eighties.average_rank(gloria) == pytest.approx(by_hand)


def test_a_song_that_spans_two_decades_scores_in_each(library):
    smooth = song_id("Smooth", "Santana Featuring Rob Thomas")
    parts = [next(s for s in scores(library, decade) if s.song.id == smooth) for decade in (1990, 2000)]
    assert [part.weeks_at_one for part in parts] == [10, 2]
    assert sum(part.points for part in parts) == library.songs[smooth].points


def test_movement(real_library):
    top = positions(real_library, "1964-04-04")[0]
    assert (top.last_rank, top.weeks) == (27, 2)
    assert len(positions(real_library, "1977-01-01")) == 99
    assert {position.last_rank for position in positions(real_library, "1958-08-04")} == {None}


def test_two_versions_in_one_week_each_keep_their_own_movement(real_library):
    def versions(week):
        return [p for p in positions(real_library, week) if p.song.title == "Unchained Melody"]

    assert [p.last_rank for p in versions("1990-10-13")] == [p.rank for p in versions("1990-10-06")]
