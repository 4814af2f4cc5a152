"""`genre`, its form and its entry in a message's menu."""

import discord
from discord import app_commands
from discord.ext import commands

from whosang.chat.buttons import answer, button, form, form_text, view
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.chat.lyrics.cards import examine, genre_card
from whosang.chat.lyrics.pasting import message_text, pasted
from whosang.errors import WhoSangError

_ANYWHERE = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
_FOR_ANYONE = app_commands.AppInstallationType(guild=True, user=True)


class Genre(commands.Cog):
    """Reads lyrics for their genre. They are never stored or logged."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        bot.actions |= {"paste": self.open_form, "pasted": self.read_form}
        bot.tree.add_command(
            app_commands.ContextMenu(
                name="What genre is this?",
                callback=self.read_message,
                allowed_contexts=_ANYWHERE,
                allowed_installs=_FOR_ANYONE,
            )
        )

    @commands.hybrid_command(usage="<lyrics>")  # type: ignore[arg-type]
    @app_commands.describe(lyrics="A line, a verse or a whole song", file="Or a text file of them")
    @app_commands.allowed_installs(guilds=True, users=True)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    async def genre(self, ctx: Context, *, lyrics: str = "", file: discord.Attachment | None = None) -> None:
        """Tell the genre of some lyrics, and which words gave it away.

        Paste the lyrics, attach a text file, or reply to a message that has them. With nothing, I open a form.
        """
        if text := await pasted(ctx, lyrics):
            await self.bot.defer_if_slow(ctx.interaction)
            await ctx.send(embed=await self._card(text, ctx.guild.id if ctx.guild else None))
        elif ctx.interaction:
            await self.open_form(ctx.interaction)
        else:
            await ctx.send("Give me some lyrics!", view=view([button("Paste lyrics", "paste")]))

    async def open_form(self, interaction: Interaction) -> None:
        """Show the form, which keeps the line breaks that a slash option loses."""
        await interaction.response.send_modal(form("What genre is this?", "Lyrics", "pasted", limit=4000, long=True))

    async def read_form(self, interaction: Interaction) -> None:
        """Answer the form."""
        await self._answer(interaction, form_text(interaction))

    async def read_message(self, interaction: Interaction, message: discord.Message) -> None:
        """Answer the menu entry."""
        if not (text := await message_text(message)):
            raise WhoSangError("That message has no words to read.")
        await self._answer(interaction, text)

    async def _answer(self, interaction: Interaction, text: str) -> None:
        self.bot.gate.admit_interaction(interaction)
        await self.bot.defer_if_slow(interaction)
        await answer(interaction, embed=await self._card(text, interaction.guild_id))

    async def _card(self, text: str, guild_id: int | None) -> discord.Embed:
        return genre_card(*await examine(self.bot, text), explicit=self.bot.preferences(guild_id).explicit)


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(Genre(bot))
