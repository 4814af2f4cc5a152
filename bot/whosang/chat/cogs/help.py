"""`help`, built from the commands' own docstrings."""

from typing import Any

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from whosang.chat.buttons import button, view
from whosang.chat.client import Context, WhoSang
from whosang.chat.render import PURPLE
from whosang.errors import WhoSangError

_SECTIONS = {
    "Play": ("whosang", "trivia", "daily", "skip", "stop"),
    "Explore": ("genre", "decade", "chart", "song", "artist"),
    "Standings": ("leaderboard", "stats"),
    "Housekeeping": ("settings", "mydata", "help"),
}


class Help(commands.Cog):
    """Says what the bot can do."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot

    @commands.hybrid_command(usage="[command]")  # type: ignore[arg-type]
    @app_commands.describe(command="The command to explain")
    async def help(self, ctx: Context, *, command: str = "") -> None:
        """See what I can do, or how one command works."""
        await self._show(ctx, command)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """Answer a bare mention, the one thing that a newcomer can be expected to try."""
        if self.bot.user and message.content.strip() == self.bot.user.mention and not message.author.bot:
            context = await self.bot.get_context(message)
            context.command = self.help
            context.view.read_rest()  # or the mention would be taken for an argument
            await self.bot.invoke(context)

    async def _show(self, ctx: Context, name: str) -> None:
        prefix = self.bot.prefix(ctx.guild) if self.bot.intents.message_content or not ctx.guild else "/"
        if not name.strip():
            embed = discord.Embed(title="WhoSang", description="For people who love song lyrics.", colour=PURPLE)
            for section, names in _SECTIONS.items():
                listed = filter(None, map(self.bot.get_command, names))
                embed.add_field(
                    name=section, value="\n".join(f"`{prefix}{c.name}` {c.short_doc}" for c in listed), inline=False
                )
            embed.set_footer(text=f"Each is a slash command too. {prefix}help whosang tells more of one.")
            play = button("Play", "again", 0, style=ButtonStyle.primary)
            await ctx.send(embed=embed, view=view([play, button("Today's daily", "daily")]))
            return
        if not (
            command := self.bot.get_command(" ".join(name.lower().removeprefix(prefix).lstrip("/").split()) or "help")
        ):
            raise WhoSangError(f"I have no such command. `{prefix}help` lists them.")
        parts = sorted(command.commands, key=lambda part: part.name) if isinstance(command, commands.Group) else []
        text = "\n".join(
            [_usage(prefix, command), command.help or "", "", *(f"{_usage(prefix, p)} {p.short_doc}" for p in parts)]
        )
        await ctx.send(embed=discord.Embed(title=command.qualified_name, description=text, colour=PURPLE))


def _usage(prefix: str, command: commands.Command[Any, ..., Any]) -> str:
    return f"`{f'{prefix}{command.qualified_name} {command.signature}'.strip()}`"


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(Help(bot))
