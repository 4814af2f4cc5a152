"""Questions about a whole decade."""

from whosang.games.trivia.deal import WRONG_CHOICES, Deal, Draft, among_songs
from whosang.games.trivia.stock import is_fit
from whosang.games.trivia.wording import POINTS, named
from whosang.text.counts import counted
from whosang.text.genres import FAMILY_OF, genre_label


def biggest_song(deal: Deal) -> Draft | None:
    """The song with the decade's best popularity score."""
    decade = deal.stock.decade
    best, *others = decade.top_songs
    if not (others and best.points > others[0].points and is_fit(best.song)):
        return None
    close = [score.song for score in others if is_fit(score.song)]
    return among_songs(
        f"What was the biggest song of {deal.span}, at {POINTS}?",
        best.song,
        deal.rivals(best.song, lambda _: True, deal.level(deal.stock.subjects["easy"], deal.stock.toppers, close)),
        f"{named(best.song)} scored {counted(best.points, 'point')} in {counted(best.weeks, 'week')}.",
        about=decade.start,
    )


def leading_genre(deal: Deal) -> Draft | None:
    """The genre with the most new entries. No wrong choice is of its family, as rap is of hip-hop's."""
    decade = deal.stock.decade
    if len(decade.genres) < 2 or decade.genres[0][1] == decade.genres[1][1]:
        return None
    (genre, songs), *others = decade.genres
    rivals = [other for other, _ in others if FAMILY_OF[other] != FAMILY_OF[genre]][: deal.level(9, 6, 3)]
    tagged = sum(count for _, count in decade.genres)
    return Draft(
        decade.start,
        f"Among songs with a genre tag, which genre had the most new entries on the Hot 100 in {deal.span}?",
        genre_label(genre),
        [genre_label(rival) for rival in deal.some(rivals, WRONG_CHOICES)],
        f"{genre_label(genre)} had {songs:,} of the {tagged:,} tagged songs, out of {decade.entries:,} new entries.",
    )
