"""`mydata export` and `mydata delete`."""

import gzip
import io
import json
from typing import Any

import discord
from discord.ext import commands

from whosang.chat.buttons import button, confirmation, require_prompt, view, whisper
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.library import Library

_PLAIN_LIMIT = 8_000_000  # bytes; a bigger export is compressed, to stay under Discord's limit


class MyData(commands.Cog):
    """Answers only through an interaction, where no reply can fall back to a public message."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        bot.actions |= {"export": self.send_export, "delete": self.ask_to_delete, "deleted": self.confirm_delete}

    @commands.hybrid_group(case_insensitive=True)  # type: ignore[arg-type]
    async def mydata(self, ctx: Context) -> None:
        """Get a copy of what I store about you, or delete it."""
        await _offer(ctx, "export", "delete")

    @mydata.command()  # type: ignore[arg-type]
    async def export(self, ctx: Context) -> None:
        """Get all that I store about you, in private."""
        await (self.send_export(ctx.interaction) if ctx.interaction else _offer(ctx, "export"))

    @mydata.command()  # type: ignore[arg-type]
    async def delete(self, ctx: Context) -> None:
        """Delete all that I store about you, in every server."""
        await (self.ask_to_delete(ctx.interaction) if ctx.interaction else _offer(ctx, "delete"))

    async def send_export(self, interaction: Interaction) -> None:
        """Send the presser their own data."""
        self.bot.gate.throttle(interaction.user.id)
        await interaction.response.defer(ephemeral=True, thinking=True)
        stored = await self.bot.store.privacy.export(interaction.user.id)
        file = await self.bot.work(_as_file, stored, self.bot.library)
        await whisper(interaction, "Here is everything that I store about you.", file=file)

    async def ask_to_delete(self, interaction: Interaction) -> None:
        """Ask the presser to confirm."""
        confirm = confirmation("Delete my data", "deleted", self.bot.now())
        warning = "This deletes your guesses, points and streak in every server, for good. To keep them, ignore this."
        await whisper(interaction, warning, view=confirm)

    async def confirm_delete(self, interaction: Interaction, asked_at: str) -> None:
        """Delete the presser's data."""
        require_prompt(asked_at, self.bot.now())
        await interaction.response.defer()
        await self.bot.referee.forget(interaction.user.id)
        await interaction.edit_original_response(content="Done. I hold nothing about you now.", view=None)


async def _offer(ctx: Context, *actions: str) -> None:
    buttons = [button(f"{action.capitalize()} my data…", action) for action in actions]
    await ctx.send("Press the button, and I'll answer so that only you see it.", view=view(buttons))


def _as_file(stored: dict[str, list[dict[str, Any]]], library: Library) -> discord.File:
    for guess in stored["guesses"]:
        song = library.songs.get(guess.pop("song_id") or 0)
        guess["song"] = f"{song.title} by {song.credit}" if song else None
    data = json.dumps(stored, indent=1, ensure_ascii=False).encode()
    if len(data) > _PLAIN_LIMIT:
        return discord.File(io.BytesIO(gzip.compress(data)), "whosang-data.json.gz")
    return discord.File(io.BytesIO(data), "whosang-data.json")


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(MyData(bot))
