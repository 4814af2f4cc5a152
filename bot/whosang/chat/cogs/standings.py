"""`leaderboard` and `stats`."""

import io
from datetime import UTC, datetime
from typing import Literal, NamedTuple, cast
from zoneinfo import ZoneInfo

import discord
from discord import app_commands
from discord.ext import commands

from whosang.chat.buttons import button, pager, view, whisper
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.chat.play.players import User, name_of, place_of
from whosang.chat.play.round_cards import MEDALS, Card
from whosang.chat.render import GOLD, PURPLE, safe
from whosang.errors import WhoSangError
from whosang.plots.stats import accuracy_picture
from whosang.store.scores import EVERYWHERE, Period, Standing, period_key
from whosang.text.counts import counted
from whosang.text.genres import genre_label
from whosang.text.words import words

_PERIODS: dict[Period, str] = {"week": "This week", "month": "This month", "all": "All time"}
_WORDS = {
    **{word: ("period", period) for period in ("week", "month") for word in (period, f"{period}ly")},
    **dict.fromkeys(("all", "alltime", "ever"), ("period", "all")),
    **{game: ("game", game) for game in ("whosang", "trivia", "daily")},
    **{scope: ("scope", scope) for scope in ("server", "global")},
}


class Wanted(NamedTuple):
    """Which board to show."""

    scope: str = "server"
    period: str = "all"
    game: str = "all"


class Standings(commands.Cog):
    """Names come from the store, so no board asks Discord for a user."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        bot.actions |= {"standings": self.show, "board": self.turn, "listed": self.toggle_listing}

    @commands.hybrid_command(aliases=["lb", "top"], usage="[period] [game] [global]")  # type: ignore[arg-type]
    @app_commands.describe(
        period="All time if you don't say", game="All games if you don't say", scope="This server, or all who opt in"
    )
    @app_commands.choices(period=[app_commands.Choice(name=name, value=str(key)) for key, name in _PERIODS.items()])
    async def leaderboard(
        self,
        ctx: Context,
        *,
        period: str = "",
        game: Literal["whosang", "trivia", "daily"] | None = None,
        scope: Literal["server", "global"] | None = None,
    ) -> None:
        """See who has the most points.

        Such as `leaderboard week trivia`. The global board lists only those who join it with its button.
        """
        typed = [word for word in words(f"{period[:100]} {game or ''} {scope or ''}") if word not in ("this", "time")]
        if not all(word in _WORDS for word in typed):
            raise WhoSangError(
                "I have boards for `week`, `month` and `all`; `whosang`, `trivia` and `daily`; and `global`."
            )
        wanted = Wanted(**dict(_WORDS[word] for word in typed))
        await ctx.send(**await self._card(ctx.guild.id if ctx.guild else None, ctx.author, wanted, 0))

    async def show(self, interaction: Interaction) -> None:
        """The podium's button."""
        await whisper(interaction, **await self._card(interaction.guild_id, interaction.user, Wanted(), 0))

    async def turn(self, interaction: Interaction, scope: str, period: str, game: str, page: str) -> None:
        """Go to another page or period."""
        card = await self._card(interaction.guild_id, interaction.user, Wanted(scope, period, game), int(page or 0))
        await interaction.response.edit_message(**card)

    async def toggle_listing(self, interaction: Interaction) -> None:
        """Join or leave the global board."""
        user, scores = interaction.user, self.bot.store.scores
        self.bot.gate.throttle(user.id)
        listed = not await scores.is_global(user.id)
        await scores.set_global(user.id, name_of(user), listed)
        joined = "You're on the global board: every server can see your name and points. Press again to leave it."
        await whisper(interaction, joined if listed else "You're off the global board.")

    async def _card(self, guild_id: int | None, user: User, wanted: Wanted, page: int) -> Card:
        everywhere, period = wanted.scope == "global", cast(Period, wanted.period)
        today = datetime.fromtimestamp(
            self.bot.now(), UTC if everywhere else ZoneInfo(self.bot.preferences(guild_id).time_zone)
        )
        place = EVERYWHERE if everywhere else place_of(guild_id, user)
        board = await self.bot.store.scores.board(place, period_key(period, today.date()), wanted.game, page, user.id)
        title = ["Global leaderboard" if everywhere else "Leaderboard", _PERIODS[period], wanted.game.capitalize()]
        embed = discord.Embed(
            title="🏆 " + " · ".join(title[:2] if wanted.game == "all" else title),
            description="\n".join(map(_line, board.lines)) or "No points here yet. `/whosang` starts a game.",
            colour=GOLD,
        )
        own = (
            f"No. {board.own.rank:,} with {counted(board.own.points, 'point')}"
            if board.own
            else "Not on this board yet"
        )
        embed.add_field(name=safe(name_of(user), 70), value=own)
        if not everywhere and any(versus := await self.bot.store.scores.versus(place)):
            embed.add_field(name="Humans vs. bot", value=f"{versus[0]:,} : {versus[1]:,}")
        # A period's button has an empty page, since no two buttons of a message may have one id.
        items = [
            button(name, "board", wanted.scope, key, wanted.game, "", disabled=key == period)
            for key, name in _PERIODS.items()
        ]
        if page or board.has_more:
            items += pager("board", *wanted, page=page, has_more=board.has_more)
        return {"embed": embed, "view": view([*items, *[button("Join or leave", "listed", row=1)] * everywhere])}

    @commands.hybrid_command(usage="[member]")  # type: ignore[arg-type]
    @app_commands.describe(member="Whose record to show (yours if you don't say)")
    async def stats(self, ctx: Context, *, member: discord.Member | None = None) -> None:
        """See a player's accuracy by decade and genre.

        In a server it covers that server's games; in a DM, all of yours.
        """
        user = member if member and ctx.guild else ctx.author
        record = await self.bot.store.scores.record(user.id, ctx.guild.id if ctx.guild else None)
        right, answered = record.overall
        if not answered:
            raise WhoSangError(f"{safe(name_of(user), 70)} hasn't finished a round here yet. `/whosang` starts a game.")
        await ctx.defer()
        summary = f"{counted(record.points, 'point')} · {right:,} of {answered:,} right ({right / answered:.0%})"
        streak = await self.bot.store.dailies.streak(user.id, self.bot.daily.today)
        embed = discord.Embed(
            title=safe(name_of(user), 70),
            description=summary + f" · 🔥 daily streak {streak}" * (streak > 0),
            colour=PURPLE,
        )
        by_decade = {f"{decade}s": tally for decade, tally in record.by_decade.items()}
        by_genre = {genre_label(family): tally for family, tally in record.by_family.items()}
        picture = await self.bot.work(accuracy_picture, by_decade, by_genre)
        file = discord.File(io.BytesIO(picture.png), "stats.png", description=picture.alt[:1024])
        await ctx.send(embed=embed.set_image(url="attachment://stats.png"), file=file)


def _line(standing: Standing) -> str:
    return f"{MEDALS.get(standing.rank, f'`{standing.rank:>2}.`')} **{safe(standing.name, 70)}** · {standing.points:,}"


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(Standings(bot))
