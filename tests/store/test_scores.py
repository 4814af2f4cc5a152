"""Leaderboards, and what settles into them."""

import asyncio
from datetime import UTC, datetime
from random import Random

from tests.store.table import OTHER_SERVER, SERVER
from whosang.games.referee import Referee
from whosang.games.scoring import SOLO_CAP
from whosang.store.scores import EVERYWHERE

DAY = 86_400


async def test_boards_by_period_and_game(table):
    await table.play({1: 0, 2: 0})
    table.now += 7 * DAY
    await table.play({1: 0, 2: 1}, game="trivia")
    assert await table.points() == await table.points(period="month") == {1: 200, 2: 100}
    assert await table.points(period="week") == await table.points(game="trivia") == {1: 100}
    assert await table.points(OTHER_SERVER) == {}
    table.now += 30 * DAY
    assert await table.points(period="month") == {}


async def test_a_week_begins_in_the_servers_time_zone(table):
    await table.store.servers.change(SERVER, time_zone="Pacific/Auckland")
    table.now = datetime(2027, 1, 10, 20, tzinfo=UTC).timestamp()  # Sunday in London, Monday in Auckland
    await table.play({1: 0, 2: 0})
    await table.play({1: 0, 2: 0}, OTHER_SERVER)
    weeks = await table.store.db.read("SELECT DISTINCT place, period FROM totals WHERE length(period) = 10 ORDER BY 1")
    assert weeks == [(SERVER, "2027-01-11"), (OTHER_SERVER, "2027-01-04")]


async def test_ties_share_a_rank_across_pages_and_the_caller_is_always_shown(table):
    await table.play(dict.fromkeys(range(1, 26), 0))
    await table.play(dict.fromkeys(range(1, 14), 0))
    first, second, third = [await table.store.scores.board(SERVER, "all", "all", page, 25) for page in range(3)]
    assert [line.rank for page in (first, second, third) for line in page.lines] == [1] * 13 + [14] * 12
    assert [page.has_more for page in (first, second, third)] == [True, True, False]
    assert first.own == third.own == (14, 25, "player 25", 100)


async def test_one_person_cannot_farm_the_leaderboard_alone(table):
    for _ in range(SOLO_CAP // 100 + 3):
        await table.play({1: 0})
    await table.play({1: 0}, OTHER_SERVER)
    assert (await table.points(), await table.points(OTHER_SERVER)) == ({1: SOLO_CAP}, {})
    await table.play({1: 0, 2: 1})
    assert await table.points() == {1: SOLO_CAP + 100}
    table.now += DAY
    await table.play({1: 0})
    assert await table.points() == {1: SOLO_CAP + 200}


async def test_the_cross_server_board_lists_only_those_who_opt_in(table):
    await table.play({1: 0, 2: 0})
    assert await table.points(EVERYWHERE) == {}
    await table.store.scores.set_global(1, "One", True)
    await table.play({1: 0, 2: 0}, OTHER_SERVER)
    assert await table.points(EVERYWHERE) == {1: 200}
    await table.store.scores.set_global(1, "One", False)
    assert await table.points(EVERYWHERE) == {}


async def test_two_right_guesses_and_the_timeout_together_settle_once(table):
    match = await table.open()
    picks = [table.referee.pick(match, 1, player, "name", 0) for player in (2, 3, 3)]
    outcomes = await asyncio.gather(
        *picks, table.referee.settle(match), table.referee.settle(match), return_exceptions=True
    )
    assert [isinstance(outcome, Exception) for outcome in outcomes] == [False, False, True, False, False]
    assert await table.points() == {2: 100, 3: 100}
    assert await table.store.scores.versus(SERVER) == (1, 1)


async def test_a_restored_match_equals_the_one_that_was_running(table):
    match = await table.open()
    await table.referee.hint(match, 1, 2)
    for player in (2, 1):
        table.now += 1
        await table.referee.pick(match, 1, player, f"player {player}", 0)
    later = Referee(table.store, lambda: table.now)
    await later.restore()
    assert later.matches == {match.id: match}


async def test_records_by_decade_and_genre(table):
    await table.play({1: 0, 2: 0})
    await table.play({1: 2, 2: 0})
    await table.play({1: 0, 2: 0}, OTHER_SERVER)
    here, everywhere = await table.store.scores.record(1, SERVER), await table.store.scores.record(1, None)
    assert (here.points, here.overall, here.by_decade, here.by_family) == (
        100,
        (1, 2),
        {1980: (1, 2)},
        {"rock": (1, 2)},
    )
    assert everywhere.overall == (2, 3)


async def test_totals_equal_a_recount_whatever_happens(table):
    rng = Random(3)
    running = await table.open(channel=5)
    await table.referee.pick(running, 1, 2, "two", 0)
    await table.referee.settle(running)
    for _ in range(150):
        table.now += rng.random() * DAY
        player, place, luck = rng.randint(1, 6), rng.choice([SERVER, OTHER_SERVER]), rng.random()
        if luck < 0.7:
            picks = {one: rng.randint(0, 1) for one in rng.sample(range(1, 7), rng.randint(0, 4))}
            await table.play(picks, place, rng.choice(["whosang", "trivia"]))
        elif luck < 0.9:
            await table.store.scores.set_global(player, "name", rng.random() < 0.7)
        else:
            await (table.referee.forget(player) if luck < 0.95 else table.store.privacy.reset_scores(place))
        await table.assert_totals_equal_a_recount()
