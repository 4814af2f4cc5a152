"""Questions about one hit."""

from whosang.games.trivia.deal import WRONG_CHOICES, Deal, Draft
from whosang.games.trivia.wording import named, story


def whose_hit(deal: Deal) -> Draft | None:
    """Who had a hit with this title? No wrong choice ever charted with it."""
    if not (song := deal.subject()):
        return None
    singers = set(deal.stock.singers[song.id])
    rivals = deal.rivals(song, lambda other: singers.isdisjoint(other.artists))
    prompt = f"Who entered the Hot 100 in {song.year} with “{song.title}”?"
    return Draft(song.id, prompt, song.credit, [rival.credit for rival in rivals], story(song), song)


def which_hit(deal: Deal) -> Draft | None:
    """Which title is this act's? The act never charted with a wrong choice."""
    if not (song := deal.subject()):
        return None
    acts = set(song.artists)
    rivals = deal.rivals(song, lambda other: acts.isdisjoint(deal.stock.singers[other.id]))
    prompt = f"Which of these entered the Hot 100 in {song.year} for {song.credit}?"
    return Draft(song.id, prompt, song.title, [rival.title for rival in rivals], story(song), song)


def year_of_hit(deal: Deal) -> Draft | None:
    """When did it enter? All choices are in the decade, which players may have picked."""
    if not (song := deal.subject()):
        return None
    weeks = deal.stock.decade.weeks
    years = range(int(weeks[0][:4]), int(weeks[-1][:4]) + 1)
    step = min(deal.level(3, 2, 1), max(1, len(years) // 3))
    years = years[(song.year - years.start) % step :: step]
    # A window placed at random, so that the answer is not the middle of the choices.
    first = deal.rng.choice([i for i in range(max(1, len(years) - WRONG_CHOICES)) if song.year in years[i : i + 4]])
    wrong = [str(year) for year in years[first : first + 4] if year != song.year]
    prompt = f"In which year did {named(song)} first enter the Hot 100?"
    return Draft(song.id, prompt, str(song.year), wrong, story(song), song)


def peak_of_hit(deal: Deal) -> Draft | None:
    """How high did it get? Wrong choices are like songs' peaks, so the best number is no safe guess."""
    if not (song := deal.subject()):
        return None
    ratio = deal.level(1.9, 1.6, 1.25)
    peaks = [song.peak]
    for peak in (other.peak for other in deal.some(deal.stock.subjects[deal.difficulty])):
        if all(max(peak, other) >= ratio * min(peak, other) for other in peaks):
            peaks.append(peak)
    right, *wrong = (f"Number {peak}" for peak in peaks[: WRONG_CHOICES + 1])
    prompt = f"{deal.as_of}, what is the Hot 100 peak of {named(song)}?"
    return Draft(song.id, prompt, right, wrong, story(song), song)
