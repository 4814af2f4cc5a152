"""What the bot says about pasted lyrics."""

import discord

from whosang.chat.client import WhoSang
from whosang.chat.render import GREEN, PURPLE, bar, safe
from whosang.classify import MAX_CHARS, Reading
from whosang.errors import WhoSangError
from whosang.games.guard import is_in_play
from whosang.games.song_question import chart_fact, song_name
from whosang.library import Song
from whosang.library.search import find_song
from whosang.text.genres import FAMILY_OF, genre_label

_SURE_GENRE = 0.5  # of its family's probability, for a finer genre to be named


async def examine(bot: WhoSang, text: str) -> tuple[Reading, Song | None]:
    """The classifiers' reading of a text and the hit that it is from, unless it is part of a game."""
    if len(text) > MAX_CHARS:
        raise WhoSangError(f"That's longer than any song. I read up to {MAX_CHARS:,} characters.")
    library, in_play = bot.library, await bot.daily.in_play()

    def job() -> tuple[Reading, Song | None]:
        song = find_song(library, text)
        if is_in_play(library, in_play, text, song):
            raise WhoSangError("Nice try! Those words are in a round that's being played, or in today's daily.")
        return bot.classifier.read(text), song

    return await bot.work(job)


def genre_card(reading: Reading, song: Song | None, *, explicit: bool) -> discord.Embed:
    """The top three families, and what else the words suggest."""
    if reading.abstained:
        embed = discord.Embed(title="I can't tell", description=reading.abstained, colour=PURPLE)
    else:
        top = list(reading.families.items())[:3]
        family, p = top[0]
        finer = next(genre for genre in reading.genres if FAMILY_OF[genre] == family)
        is_finer = finer not in (family, "disco", "rap") and reading.genres[finer] >= _SURE_GENRE * p
        verb = "Sounds like" if p >= 0.5 else "Probably" if p >= 0.35 else "Hard to say. Maybe"
        embed = discord.Embed(
            title=f"{verb} {genre_label(family)}" + (f" ({finer})" if is_finer else ""),
            description=_bars([(genre_label(name), share) for name, share in top]),
            colour=PURPLE,
        )
        if reading.words:
            telling = ", ".join(safe(word, 40, explicit=explicit) for word in reading.words[:8])
            embed.add_field(name="Because of", value=telling, inline=False)
        decade, share = next(iter(reading.decades.items()))
        embed.add_field(name="Likely decade", value=f"{decade} ({share:.0%})")
        embed.add_field(name="In the style of", value=", ".join(safe(guess.name, 60) for guess in reading.artists[:3]))
    if song:
        known = f"{safe(song_name(song), 300, explicit=explicit)}\n{safe(chart_fact(song))}"
        embed.add_field(name="I know this one", value=known, inline=False)
    return embed


def singer_card(reading: Reading, song: Song | None, *, explicit: bool, has_lyrics: bool) -> discord.Embed:
    """The hit that the words are from or, failing that, whose style they are."""
    if song:
        return discord.Embed(
            title=safe(song_name(song), 250, explicit=explicit), description=safe(chart_fact(song)), colour=GREEN
        )
    if reading.abstained:
        embed = discord.Embed(title="I can't tell", description=reading.abstained, colour=PURPLE)
    else:
        bars = _bars([(safe(guess.name, 60), guess.p) for guess in reading.artists])
        found = "I didn't find it among the hits, so this" if has_lyrics else "This"
        embed = discord.Embed(
            title="It sounds like…", description=f"{bars}\n\n{found} is a guess from style.", colour=PURPLE
        )
    if not has_lyrics:
        embed.set_footer(
            text="Looking up the song itself needs the lyrics: the bot's operator can run whosang data fetch."
        )
    return embed


def _bars(shares: list[tuple[str, float]]) -> str:
    return "\n".join(f"`{bar(share)} {share:4.0%}` {name}" for name, share in shares)
