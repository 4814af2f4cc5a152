"""Questions about the top of the chart."""

from datetime import date

from whosang.games.trivia.comparisons import contest
from whosang.games.trivia.deal import Deal, Draft, among_songs, distinct
from whosang.games.trivia.stock import is_fit
from whosang.games.trivia.wording import named, story
from whosang.library import Song
from whosang.library.charts import week_after
from whosang.text.counts import counted
from whosang.text.dates import long_date


def number_one_on(deal: Deal) -> Draft | None:
    """What topped one week's chart?"""
    week = deal.rng.choice(deal.stock.decade.weeks)
    return _top_of(deal, week, f"What was number one on the Hot 100 dated {long_date(week)}?")


def replaced_at_one(deal: Deal) -> Draft | None:
    """What ended this reign? A song can reign twice, so the question gives the date."""
    ones = deal.stock.number_ones
    for week in deal.some(deal.stock.decade.weeks, 10):
        before = ones.get(week_after(deal.library, week, -1) or "")
        if before and before is not ones[week] and is_fit(before) and deal.is_known(before):
            prompt = f"What replaced {named(before)} at number one on the Hot 100 dated {long_date(week)}?"
            return _top_of(deal, week, prompt, before)
    return None


def kept_at_two(deal: Deal) -> Draft | None:
    """What stood in this song's way? No wrong choice did so in another week."""
    twos = deal.stock.number_twos
    for week in deal.some(list(twos), 5):
        if deal.is_known(song := twos[week]):
            blockers = [deal.stock.number_ones[other] for other in twos if twos[other] is song]
            prompt = f"What kept {named(song)} at number two on the Hot 100 dated {long_date(week)}?"
            return _top_of(deal, week, prompt, song, *blockers)
    return None


def never_number_one(deal: Deal) -> Draft | None:
    """The big hit among three number ones that fell short."""
    if not (song := deal.subject(lambda song: 1 < song.peak <= deal.level(100, 20, 10))):
        return None
    toppers = [other for other in deal.stock.toppers if other.id in deal.stock.singers]
    prompt = f"{deal.as_of}, which of these has never reached number one on the Hot 100?"
    return among_songs(prompt, song, deal.rivals(song, lambda _: True, toppers), story(song))


def only_number_one(deal: Deal) -> Draft | None:
    """The number one among three that fell short."""
    if not (song := deal.subject(lambda song: song.peak == 1)):
        return None
    peaks = deal.level(range(4, 101), range(2, 21), range(2, 8))
    prompt = f"{deal.as_of}, which of these has reached number one on the Hot 100?"
    return among_songs(prompt, song, deal.rivals(song, lambda other: other.peak in peaks), story(song))


def longest_at_one(deal: Deal) -> Draft | None:
    """The most weeks at number one within the decade."""
    scores = deal.stock.scores
    return contest(
        deal,
        f"Which of these spent the most weeks at number one in {deal.span}?",
        lambda song: scores[song.id].weeks_at_one,
        margin=deal.level(3, 2, 1),
        result=lambda song: f"had {counted(scores[song.id].weeks_at_one, 'week')} on top",
        among=deal.stock.toppers,
    )


def _top_of(deal: Deal, week: str, prompt: str, *unwanted: Song) -> Draft | None:
    """A week's number one against those of other weeks: nearer ones in a harder game."""
    ones, weeks = deal.stock.number_ones, deal.stock.decade.weeks
    song = ones[week]
    if not (is_fit(song) and deal.is_known(song)):
        return None
    day = date.fromisoformat(week)
    ideal = 7 * len(weeks) * deal.level(0.4, 0.2, 0.06)
    nearby = sorted(deal.some(weeks), key=lambda w: abs(abs((date.fromisoformat(w) - day).days) - ideal))
    others = (ones[other] for other in nearby)
    rivals = distinct(song, (s for s in others if s not in unwanted and deal.is_known(s) and is_fit(s)))
    return among_songs(prompt, song, rivals, story(song), about=week)
