"""A decade's leaders."""

from whosang.chat.buttons import button
from whosang.chat.charts.page import Page, Reader
from whosang.library import Library
from whosang.library.decades import decades, song_lengths
from whosang.plots.charts import lengths_picture
from whosang.plots.style import Picture
from whosang.text.counts import counted
from whosang.text.genres import genre_label

_ARTISTS = 5
_MEASURES = "A week scores 101 minus its rank. Average rank counts 101 for each week of the decade off the chart."


def decade_page(reader: Reader, start: str) -> Page:
    """Its top songs, acts and genres, and the lengths of its songs."""
    library = reader.library
    known = library.derived(decades)
    decade = known[int(start)]
    songs = (
        f"`{place:>2}` {reader.song(score.song)}"
        f" · {score.points:,}\u00a0points, average\u00a0rank\u00a0{decade.average_rank(score):.1f}"
        for place, score in enumerate(decade.top_songs, 1)
    )
    title = f"The {decade.start}s" + ("" if decade.over else " so far")
    summary = f"{counted(decade.entries, 'new song')} on {counted(len(decade.weeks), 'weekly chart')}."
    embed = reader.embed(title, "\n".join([summary, "", "**Top songs**", *songs]), _MEASURES)
    acts = (
        f"`{place:>2}` {reader.safe(artist.name, 60)} · {points:,}"
        for place, (artist, points) in enumerate(decade.top_artists[:_ARTISTS], 1)
    )
    embed.add_field(name="Top artists, by points", value="\n".join(acts))
    if tagged := sum(count for _, count in decade.genres):
        genres = [f"{genre_label(genre)} · {count / tagged:.0%}" for genre, count in decade.genres[:3]]
        embed.add_field(name="Top genres", value="\n".join([*genres, f"of the {tagged:,} songs with a tag"]))
    if reign := decade.longest_at_one[0].weeks_at_one:
        holders = (reader.song(s.song) for s in decade.longest_at_one[:5])
        embed.add_field(name=f"Longest at number one: {counted(reign, 'week')}", value="\n".join(holders), inline=False)
    others = [other for other in (decade.start - 10, decade.start + 10) if other in known]
    items = [button(f"{other}s", "decade", reader.user, other) for other in others]
    return Page(embed, items, _picture(library, decade.start))


def _drawn(_: Library) -> dict[int, Picture]:
    return {}


def _picture(library: Library, decade: int) -> Picture | None:
    drawn = library.derived(_drawn)
    if decade not in drawn and decade in (lengths := song_lengths(library)):
        drawn[decade] = lengths_picture(decade, lengths)
    return drawn.get(decade)
