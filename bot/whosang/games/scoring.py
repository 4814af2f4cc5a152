"""Points for speed and streaks, less what hints cost."""

BASE = 60
SPEED = 40  # more for an instant answer, falling to nothing at the deadline
STREAK_STEP = 10
LONGEST_STREAK = 5
HINT_COST = 0.3  # of the round's points, for each hint
RUNNER_UP = 0.5  # in a typed round, where the first right answer is there for all to copy
SOLO_CAP = 2_000  # points a day, UTC, from rounds that one player answered alone


def points(time_left: float, streak: int, hints: int, *, runner_up: bool = False) -> int:
    """The points for a right answer, from the share of the round that was left and the rounds right just before it."""
    earned = BASE + SPEED * min(1.0, max(0.0, time_left)) + STREAK_STEP * min(streak, LONGEST_STREAK)
    return round(earned * (1 - HINT_COST * hints) * (RUNNER_UP if runner_up else 1))
