"""One act's career, and its style."""

from collections import Counter

import discord

from whosang.chat.buttons import button, pager
from whosang.chat.charts.page import Page, Reader
from whosang.errors import WhoSangError
from whosang.library import COVER_ACTS, Artist, Song
from whosang.library.styles import Style, artist_style
from whosang.plots.charts import career_picture
from whosang.plots.song_map import song_map_picture
from whosang.text.counts import counted
from whosang.text.explicit import is_clean

ROWS = 10
_WORDS = 8
_CLOSEST = 3


def artist_page(reader: Reader, key: str, page: str = "0") -> Page:
    """A page of its hits, biggest first, with its career plot."""
    artist, number = _artist(reader, key), int(page)
    hits = [song for song in artist.songs if song.weeks]
    biggest = sorted(hits, key=lambda song: -song.points)[number * ROWS :][:ROWS]
    lines = [_summary(hits), "", *(_row(reader, artist, song) for song in biggest)]
    note = "Hits are in order of chart points. Joint and guest credits count."
    embed = reader.embed(reader.safe(artist.name, 200), "\n".join(lines), note)
    items = []
    if len(hits) > ROWS:
        items += pager("artist", reader.user, key, page=number, has_more=len(hits) > (number + 1) * ROWS)
    if style := artist_style(key):
        _add_style(embed, reader, style)
        items.append(button("Song map", "songmap", reader.user, key))
    elif words := _clue_words(artist):
        embed.add_field(name="Signature words", value=reader.safe(", ".join(words), 300))
    return Page(embed, items, career_picture(artist, hits))


def map_page(reader: Reader, key: str) -> Page:
    """Its songs, laid out by their words."""
    artist = _artist(reader, key)
    if (style := artist_style(key)) is None:
        return artist_page(reader, key)
    embed = reader.embed(reader.safe(artist.name, 200), "Songs with like words lie close together.")
    _add_style(embed, reader, style)
    picture = song_map_picture(reader.library, key, style.song_map)
    return Page(embed, [button("Hits", "artist", reader.user, key, 0)], picture)


def _artist(reader: Reader, key: str) -> Artist:
    artist = reader.library.artists.get(key)
    if artist is None or not artist.weeks:
        raise WhoSangError("That act is no longer in my library.")
    return artist


def years_active(hits: list[Song]) -> str:
    """The years of the first and the last new entry."""
    return f"{hits[0].year}–{hits[-1].year}" if hits[0].year < hits[-1].year else str(hits[0].year)


def _summary(hits: list[Song]) -> str:
    parts = [f"**{counted(len(hits), 'hit')}**, {years_active(hits)}"]
    if top_tens := sum(song.peak <= 10 for song in hits):
        parts.append(f"{top_tens} in the top ten")
    if number_ones := sum(song.peak == 1 for song in hits):
        parts.append(counted(number_ones, "number one"))
    return " · ".join(parts)


def _row(reader: Reader, artist: Artist, song: Song) -> str:
    credit = f" – {reader.safe(song.credit)}" if song.artists != (artist.key,) else ""
    return f"`{song.year}` **{reader.safe(song.title)}**{credit} · peak\u00a0{song.peak}, {song.weeks}\u00a0wk"


def _add_style(embed: discord.Embed, reader: Reader, style: Style) -> None:
    artists = reader.library.artists
    closest = [artists[key].name for key in style.closest if key in artists][:_CLOSEST]
    fields = {
        "Signature words": reader.safe(", ".join(style.words[:_WORDS]), 300),
        "Recognisable by its words": f"Number {style.rank} of {style.ranked} acts: it scores "
        f"{style.recognisability:.2f}, where guessing scores 0.50",
        "Closest in its words": " · ".join(map(reader.safe, closest)),
    }
    for name, value in fields.items():
        if value:
            embed.add_field(name=name, value=value, inline=False)


def _clue_words(artist: Artist) -> list[str]:
    """For an act with too few songs to have a style: the clue words of its own hits, weighted by their points."""
    weights: Counter[str] = Counter()
    for song in artist.songs:
        if song.lead == artist.key and song.lead not in COVER_ACTS and not song.blocked:
            weights.update(dict.fromkeys(filter(is_clean, song.clue_words.split()), song.points))
    return [word for word, _ in weights.most_common(_WORDS)]
