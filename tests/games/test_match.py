"""The rules of a round."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.errors import WhoSangError
from whosang.games import scoring
from whosang.games.match import GRACE, JOIN_WINDOW, Match, Round
from whosang.games.options import Options
from whosang.games.question import Question

QUESTION = Question("k", "artist", "Who?", ("A", "B", "C", "D"), 0, 1980, hints=("one", "two"), bot_pick=1)


def start(*, in_server=True, **options):
    match = Match(1, 10, 20, starter=1, options=Options(rounds=9, **options), in_server=in_server)
    return next_round(match, 0)


def next_round(match, now):
    if match.rounds:
        match.round.settled = True
    match.rounds.append(Round(len(match.rounds) + 1, QUESTION, now, now + 20, now + 20))
    return match


def guess(match, player, right, now):
    return match.guess(match.round.number, player, "A" if right else "B", right, now)


def test_points_for_speed_and_streaks():
    match = start()
    assert [guess(match, player, True, now).points for player, now in ((1, 0), (2, 5))] == [100, 90]
    assert guess(match, 3, False, 6).points == 0
    next_round(match, 30)
    assert [guess(match, player, True, 30).points for player in (1, 3)] == [110, 100]


def test_hints_cost_only_their_taker():
    match = start()
    assert [match.hint(1, 2, 0), match.hint(1, 2, 0)] == ["one", "two"]
    with pytest.raises(WhoSangError, match="no more hints"):
        match.hint(1, 2, 0)
    assert [guess(match, player, True, 0).points for player in (2, 1)] == [40, 100]


def test_a_servers_first_round_waits_for_others_to_join():
    shared, private = start(), start(in_server=False)
    guess(shared, 1, True, 2)
    guess(private, 1, True, 2)
    assert (shared.round.closes_at, private.round.closes_at) == (JOIN_WINDOW, 2)


def test_a_round_ends_once_the_active_players_have_answered():
    match = start()
    guess(match, 1, True, 1)
    guess(match, 2, True, 1)
    with pytest.raises(WhoSangError, match="over"):
        guess(match, 3, True, 19)
    next_round(match, 30)
    guess(match, 1, False, 31)
    guess(match, 2, False, 32)
    assert match.round.closes_at == 50  # the latecomer is waited for
    guess(match, 3, False, 33)
    assert match.round.closes_at == 33


def test_typed_runners_up_have_a_short_grace_at_half_points():
    match = start(typed=True)
    guess(match, 2, True, 10)
    assert match.round.closes_at == 10 + GRACE
    assert guess(match, 3, True, 10).points == 40
    with pytest.raises(WhoSangError, match="over"):
        guess(match, 4, True, 10 + GRACE)


def test_humans_beat_the_bot_when_half_are_right():
    match = start()
    assert match.round.duel is None
    guess(match, 2, True, 1)
    guess(match, 3, False, 1)
    assert match.round.duel == (1, 0)
    guess(match, 4, False, 1)
    assert match.round.duel == (0, 0)


@given(
    st.booleans(), st.lists(st.tuples(st.integers(1, 4), st.booleans(), st.floats(0, 3), st.booleans()), max_size=40)
)
def test_nobody_scores_twice_or_late_or_past_their_tries(typed, moves):
    match, now = start(typed=typed), 0.0
    for player, right, wait, hint in moves:
        now += wait
        with suppress(WhoSangError):
            match.hint(1, player, now) if hint else guess(match, player, right, now)
    for own in match.round.guesses.values():
        assert [one.attempt for one in own] == list(range(1, len(own) + 1))
        assert len(own) <= match.tries
        assert not any(one.is_right or one.points for one in own[:-1])
        assert (own[-1].points > 0) == own[-1].is_right
        assert own[-1].points <= scoring.BASE + scoring.SPEED
        assert own[-1].at <= match.round.closes_at <= match.round.deadline
