"""Which of four songs leads by some measure? The leader's margin is wider in an easier game, and never zero."""

from collections.abc import Callable
from datetime import date

from whosang.games.trivia.deal import Deal, Draft, among_songs
from whosang.games.trivia.wording import POINTS, named
from whosang.library import Song
from whosang.text.counts import counted
from whosang.text.dates import long_date


def contest(
    deal: Deal,
    prompt: str,
    measure: Callable[[Song], float],
    margin: float,
    result: Callable[[Song], str],
    among: list[Song] | None = None,
) -> Draft | None:
    """A song and three that trail it by the margin. The fact gives the result of the best two."""
    if not (song := deal.subject(among=among)):
        return None
    bar = measure(song) - margin
    rivals = deal.rivals(song, lambda other: measure(other) <= bar, among)
    if not rivals:
        return None
    second = max(rivals, key=measure)
    return among_songs(prompt, song, rivals, f"{named(song)} {result(song)}; “{second.title}” {result(second)}.")


def peaked_highest(deal: Deal) -> Draft | None:
    """The best peak."""
    prompt = f"{deal.as_of}, which of these has peaked highest on the Hot 100?"
    return contest(deal, prompt, lambda s: -s.peak, deal.level(4, 2, 1), lambda s: f"reached number {s.peak}")


def stayed_longest(deal: Deal) -> Draft | None:
    """The most weeks, over all its runs."""
    prompt = f"{deal.as_of}, which of these has spent the most weeks on the Hot 100, returns included?"
    return contest(deal, prompt, lambda s: s.weeks, deal.level(5, 3, 2), lambda s: f"had {counted(s.weeks, 'week')}")


def came_first(deal: Deal) -> Draft | None:
    """The earliest debut."""
    return contest(
        deal,
        "Which of these entered the Hot 100 first?",
        lambda song: -date.fromisoformat(song.debut).toordinal(),
        margin=7 * len(deal.stock.decade.weeks) * deal.level(0.25, 0.12, 0.05),
        result=lambda song: f"entered on {long_date(song.debut)}",
    )


def most_points(deal: Deal) -> Draft | None:
    """The best popularity score within the decade."""
    scores = deal.stock.scores
    return contest(
        deal,
        f"Which of these scored the most chart points in {deal.span}, at {POINTS}?",
        lambda song: scores[song.id].points,
        margin=deal.level(400, 250, 100),
        result=lambda song: f"scored {counted(scores[song.id].points, 'point')}",
    )
