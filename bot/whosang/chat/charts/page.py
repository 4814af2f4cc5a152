"""What a page is, and how one reaches a channel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import discord
from discord import ui

from whosang.chat import render
from whosang.chat.buttons import Action, view
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.library import Library, Song
from whosang.library.charts import reach
from whosang.plots.style import Picture

_FILE = "picture.png"
_DOWNLOAD_ADDS = "The download (whosang data fetch) adds each week's full chart and each song's run."


@dataclass(frozen=True)
class Reader:
    """Who a page is for. Its buttons' first argument is `user`."""

    library: Library
    user: int
    explicit: bool

    @classmethod
    def of(cls, bot: WhoSang, user: discord.abc.User, guild: discord.Guild | None) -> "Reader":
        """A user in a server, or in DMs."""
        return cls(bot.library, user.id, bot.preferences(guild.id if guild else None).explicit)

    def safe(self, text: str, limit: int = 80) -> str:
        """A title or name for an embed."""
        return render.safe(text, limit, explicit=self.explicit)

    def song(self, song: Song) -> str:
        """A title in bold, and its credit."""
        return f"**{self.safe(song.title)}** – {self.safe(song.credit)}"

    def label(self, text: str, limit: int = render.LABEL_LIMIT) -> str:
        """A title or name for a button or a menu."""
        return render.label(text, limit, explicit=self.explicit)

    def embed(self, title: str, description: str = "", note: str = "") -> discord.Embed:
        """An embed whose footer says how far the data reaches, and what it lacks."""
        lines = [note, f"Billboard Hot 100, {reach(self.library)}."]
        if not self.library.has_weekly_rows:
            lines.append(_DOWNLOAD_ADDS)
        embed = discord.Embed(title=title, description=description, colour=render.PURPLE)
        return embed.set_footer(text="\n".join(filter(None, lines)))


@dataclass(frozen=True)
class Page:
    """One message."""

    embed: discord.Embed
    items: Sequence[ui.Item[Any]] = ()
    picture: Picture | None = None

    def message(self, files: str = "files") -> dict[str, Any]:
        """The arguments that send it. An edit knows its files as `attachments`."""
        attached = []
        if self.picture:
            self.embed.set_image(url=f"attachment://{_FILE}")
            attached.append(discord.File(BytesIO(self.picture.png), _FILE, description=self.picture.alt))
        return {"embed": self.embed, "view": view(self.items), files: attached}


async def send_page(context: Context, build: Callable[..., Page], *arguments: object) -> None:
    """Answer a command with `build(reader, *arguments)`."""
    reader = Reader.of(context.bot, context.author, context.guild)
    await context.defer()
    page = await context.bot.work(build, reader, *arguments)
    await context.send(**page.message())


def turn_to(build: Callable[..., Page]) -> Action:
    """The action that shows a page: in place for the one who asked, and as a private copy for anyone else."""

    async def turn(interaction: Interaction, owner: str, *arguments: str) -> None:
        bot, data = interaction.client, dict(interaction.data or {})
        bot.gate.throttle(interaction.user.id)
        reader = Reader.of(bot, interaction.user, interaction.guild)
        is_owner = owner == str(reader.user)
        await interaction.response.defer(ephemeral=not is_owner, thinking=not is_owner)
        picked: Any = data.get("values", ())
        page = await bot.work(build, reader, *arguments, *picked)
        await interaction.edit_original_response(**page.message("attachments"))

    return turn
