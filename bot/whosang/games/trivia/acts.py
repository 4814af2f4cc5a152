"""Questions about an act's career."""

from whosang.games.trivia.deal import WRONG_CHOICES, Deal, Draft, distinct
from whosang.games.trivia.wording import named, story


def most_number_ones(deal: Deal) -> Draft | None:
    """Who had the most songs at number one within the decade?"""
    counts = deal.stock.number_one_counts
    leads = list(dict.fromkeys(s.lead for s in deal.stock.toppers if s.lead in counts and deal.is_known(s)))
    leaders = [key for key in leads if counts[key] > 1]
    if not leaders:
        return None
    act = deal.rng.choice(leaders)
    bar = max(1, counts[act] - deal.level(3, 2, 1))
    artists = deal.library.artists
    # Acts with long careers are the believable wrong choices.
    trailing = deal.some([key for key in leads if counts[key] <= bar], deal.level(5, 10, 20))
    rivals = sorted(trailing, key=lambda key: -artists[key].points)[:WRONG_CHOICES]
    return Draft(
        f"{deal.stock.decade.start}:{act}",
        f"Which of these acts had the most songs at number one in {deal.span}, joint and guest credits included?",
        artists[act].name,
        [artists[key].name for key in rivals],
        "Number ones: " + "; ".join(f"{artists[key].name}, {counts[key]}" for key in (act, *rivals)) + ".",
    )


def one_hit_wonder(deal: Deal) -> Draft | None:
    """Who charted once only? The wrong choices did so several times under the very same credit."""
    if not (song := deal.subject(among=deal.stock.one_hit_wonders)):
        return None
    entries = deal.level(range(6, 999), range(3, 15), range(2, 7))
    artists = deal.library.artists
    rivals = deal.rivals(
        song,
        lambda other: (
            other.credit == artists[other.lead].name
            and sum(hit.credit == other.credit and hit.weeks > 0 for hit in artists[other.lead].songs) in entries
        ),
    )
    prompt = f"{deal.as_of}, which of these names has been on the Hot 100 with one song only?"
    return Draft(song.id, prompt, song.credit, [rival.credit for rival in rivals], story(song), song)


def best_of_act(deal: Deal) -> Draft | None:
    """Which of one act's hits peaked highest?"""
    known = deal.stock.singers
    for song in deal.some(deal.stock.subjects[deal.difficulty], 10):
        bar = song.peak + deal.level(3, 2, 1)
        hits = deal.library.artists[song.lead].songs
        lower = [hit for hit in hits if hit.credit == song.credit and hit.id in known and hit.peak >= bar]
        rivals = distinct(song, deal.some(lower), same_act=True)
        if len(rivals) >= WRONG_CHOICES - 1:
            second = min(rivals, key=lambda rival: rival.peak)
            return Draft(
                song.id,
                f"{deal.as_of}, which of these has peaked highest on the Hot 100 for {song.credit}?",
                song.title,
                [rival.title for rival in rivals],
                f"{named(song)} reached number {song.peak}; “{second.title}” reached number {second.peak}.",
                song,
            )
    return None
