"""`chart`, `decade`, `song` and `artist`: the Hot 100, to explore."""

from collections.abc import Callable, Iterable

from discord import app_commands
from discord.ext import commands

from whosang.chat.charts.artist import artist_page, map_page
from whosang.chat.charts.choice import OPTION_LIMIT, Option, artist_option, choice_page, song_option
from whosang.chat.charts.decade import decade_page
from whosang.chat.charts.page import Page, Reader, send_page, turn_to
from whosang.chat.charts.song import song_page
from whosang.chat.charts.week import week_page, which_day_page
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.errors import WhoSangError
from whosang.games.options import parse_decade
from whosang.library.charts import reach, week_on
from whosang.library.decades import decades
from whosang.library.finder import artist_finder, song_finder
from whosang.text.dates import read_date

_PAGES: dict[str, Callable[..., Page]] = {
    "chart": week_page,
    "decade": decade_page,
    "song": song_page,
    "artist": artist_page,
    "songmap": map_page,
}
_LATEST = {"", "today", "now", "latest", "this week"}
_PICKED = "id:"  # how an autocomplete value starts, so that it names one song or act exactly
_installable = app_commands.allowed_installs(guilds=True, users=True)
_anywhere = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)


class Charts(commands.Cog):
    """Explore the Hot 100."""

    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(date="13 July 1985, 1985-07-13, July 1985 or 1985; leave it out for the latest")
    @_installable
    @_anywhere
    async def chart(self, context: Context, *, date: str = "") -> None:
        """The Hot 100 of any week, such as `chart 13 July 1985`."""
        library = context.bot.library
        if date.strip().lower() in _LATEST:
            return await send_page(context, week_page, library.weeks[-1])
        spans = read_date(date, context.message.created_at.year)
        week = week_on(library, spans[0].first, spans[-1].last)
        if len(spans) > 1:
            return await send_page(context, which_day_page, [span.first for span in spans])
        await send_page(context, week_page, week)

    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(decade="80s, 1980s or eighties")
    @_installable
    @_anywhere
    async def decade(self, context: Context, *, decade: str) -> None:
        """A decade's top songs, artists and genres, such as `decade 80s`."""
        library = context.bot.library
        if (start := parse_decade(decade)) not in library.derived(decades):
            raise WhoSangError(f"Name a decade, such as `80s` or `2010s`. My charts run from {reach(library)}.")
        await send_page(context, decade_page, str(start))

    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(title="Its title; add the artist if the title is a common one")
    @_installable
    @_anywhere
    async def song(self, context: Context, *, title: str) -> None:
        """A song's run on the Hot 100, such as `song hello by adele`."""
        library, picked = context.bot.library, title.removeprefix(_PICKED)
        song = library.songs.get(int(picked)) if picked.isdecimal() and len(picked) < 20 else None
        found = [song] if song and song.weeks else library.derived(song_finder).find(title)
        await _offer(context, "song", list(map(song_option, found)))

    @commands.hybrid_command()  # type: ignore[arg-type]
    @app_commands.describe(name="A singer or a band")
    @_installable
    @_anywhere
    async def artist(self, context: Context, *, name: str) -> None:
        """An act's hits, career and signature words, such as `artist madonna`."""
        library = context.bot.library
        artist = library.artists.get(name.removeprefix(_PICKED)) if name.startswith(_PICKED) else None
        found = [artist] if artist and artist.weeks else library.derived(artist_finder).find(name)
        await _offer(context, "artist", list(map(artist_option, found)))

    @decade.autocomplete("decade")
    async def _decades(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        names = [f"{start}s" for start in interaction.client.library.derived(decades)]
        return [app_commands.Choice(name=n, value=n) for n in [n for n in names if typed.strip() in n] or names]

    @song.autocomplete("title")
    async def _songs(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = interaction.client.library.derived(song_finder).suggest(typed)
        return _choices(interaction, map(song_option, found))

    @artist.autocomplete("name")
    async def _artists(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        found = interaction.client.library.derived(artist_finder).suggest(typed)
        return _choices(interaction, map(artist_option, found))


async def _offer(context: Context, kind: str, options: list[Option]) -> None:
    """Show the one match, or a choice of several."""
    if not options:
        span = reach(context.bot.library)
        raise WhoSangError(f"I found no such {kind} on the Hot 100 from {span}. Try fewer words, or another spelling.")
    if len(options) == 1:
        await send_page(context, _PAGES[kind], options[0].value)
    else:
        await send_page(context, choice_page, kind, options)


def _choices(interaction: Interaction, options: Iterable[Option]) -> list[app_commands.Choice[str]]:
    reader = Reader.of(interaction.client, interaction.user, interaction.guild)
    return [
        app_commands.Choice(name=reader.label(f"{name} – {detail}", OPTION_LIMIT), value=_PICKED + value)
        for value, name, detail in options
    ]


async def setup(bot: WhoSang) -> None:
    """Add the commands, their buttons and their indexes."""
    bot.indexes += [decades, song_finder, artist_finder]
    bot.actions |= {name: turn_to(page) for name, page in _PAGES.items()}
    await bot.add_cog(Charts())
