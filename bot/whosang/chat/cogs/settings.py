"""`settings`, for members with Manage Server."""

import asyncio
import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

import discord
from discord import app_commands
from discord.ext import commands

from whosang.chat.buttons import confirmation, require_prompt
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.chat.play.daily_cards import invitation
from whosang.chat.play.players import require_voice
from whosang.chat.render import PURPLE, safe
from whosang.errors import WhoSangError

_ROUND_SECONDS = range(10, 121)
_MOST_CHANNELS = 25


@cache
def _time_zones() -> dict[str, str]:
    """Each zone under its lower-case name, and under its city's."""
    zones = sorted(available_timezones() - {"localtime", "Factory"}, key=lambda zone: (-zone.count("/"), zone))
    return {zone.rpartition("/")[2].lower(): zone for zone in zones if "Etc/" not in zone} | {
        z.lower(): z for z in zones
    }


class ServerSettings(commands.Cog):
    """Each subcommand changes one preference and shows them all."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        bot.actions["reset"] = self.confirm_reset

    async def cog_load(self) -> None:
        """Read the time zones off the event loop."""
        await asyncio.to_thread(_time_zones)

    async def cog_check(self, ctx: commands.Context[Any]) -> bool:
        """Only managers, and only in a server."""
        if ctx.guild is None:
            raise commands.NoPrivateMessage
        _require_manager(ctx.permissions)
        return True

    @commands.hybrid_group(fallback="show", case_insensitive=True, ignore_extra=False)  # type: ignore[arg-type]
    @app_commands.guild_only()
    @app_commands.default_permissions(manage_guild=True)
    async def settings(self, ctx: Context) -> None:
        """See and change this server's settings. Needs Manage Server."""
        await self._change(ctx)

    @settings.command()  # type: ignore[arg-type]
    @app_commands.describe(prefix="One to five characters")
    async def prefix(self, ctx: Context, *, prefix: str) -> None:
        """Set what typed commands start with."""
        if not re.fullmatch(r"[^\s`@#</][^\s`@<]{0,4}", prefix) or not prefix.isprintable():
            raise WhoSangError(
                "A prefix is one to five characters, with no space, backtick, @ or <, and no leading / or #."
            )
        await self._change(ctx, prefix=prefix)

    @settings.command(usage="<#channel ... | all>")  # type: ignore[arg-type]
    @app_commands.describe(channels="Mention the channels, or say all")
    async def channels(self, ctx: Context, *, channels: str) -> None:
        """Keep me to some channels and their threads."""
        named = [] if channels.strip().lower() == "all" else channels.replace("><", "> <").replace(",", " ").split()
        if len(named) > _MOST_CHANNELS:
            raise WhoSangError(f"Name up to {_MOST_CHANNELS} channels, or say `all`.")
        await self._change(ctx, channels=tuple({_channel(ctx, name).id: None for name in named}))

    @settings.command()  # type: ignore[arg-type]
    @app_commands.describe(seconds="10 to 120")
    async def time(self, ctx: Context, *, seconds: str) -> None:
        """Set how many seconds a round lasts."""
        number = re.fullmatch(r"([0-9]{1,3}) ?(?:s|secs?|seconds)?", seconds.strip().lower())
        if not number or int(number[1]) not in _ROUND_SECONDS:
            raise WhoSangError(f"A round lasts {_ROUND_SECONDS[0]} to {_ROUND_SECONDS[-1]} seconds.")
        await self._change(ctx, round_seconds=int(number[1]))

    @settings.command()  # type: ignore[arg-type]
    @app_commands.describe(zone="Such as Europe/Berlin or New York")
    async def timezone(self, ctx: Context, *, zone: str) -> None:
        """Set the time zone in which the leaderboard's weeks and months begin."""
        if not (found := _time_zones().get("_".join(zone.lower().split()))):
            raise WhoSangError("I don't know that time zone. Try one like `Europe/Berlin` or `New York`.")
        await self._change(ctx, time_zone=found)

    @timezone.autocomplete("zone")
    async def suggest_zone(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """The zones whose names hold what was typed."""
        part = "_".join(typed.lower().split())
        zones = sorted({zone for name, zone in _time_zones().items() if part in name})
        return [app_commands.Choice(name=zone, value=zone) for zone in zones[:25]]

    @settings.command(usage="<on | off>")  # type: ignore[arg-type]
    @app_commands.describe(allowed="Slurs stay masked either way")
    async def explicit(self, ctx: Context, *, allowed: bool) -> None:
        """Allow profanity and sexual content in clues."""
        await self._change(ctx, explicit=allowed)

    @settings.command(name="daily", usage="<#channel | off>")  # type: ignore[arg-type]
    @app_commands.describe(channel="Mention a channel, or say off")
    async def announce(self, ctx: Context, *, channel: str) -> None:
        """Announce each day's puzzle in a channel."""
        if channel.strip().lower() == "off":
            return await self._change(ctx, daily_channel=None)
        target = _channel(ctx, channel.strip())
        if not isinstance(target, discord.abc.Messageable):
            raise WhoSangError("I can't post in that kind of channel.")
        require_voice(target, target.permissions_for(target.guild.me))
        await self._change(ctx, daily_channel=target.id)
        if await self.bot.store.servers.claim_announcements(self.bot.daily.today, target.guild.id):
            await target.send(**invitation(self.bot.daily.today))

    @settings.command()  # type: ignore[arg-type]
    async def reset(self, ctx: Context) -> None:
        """Delete all of this server's scores, after you confirm."""
        confirm = confirmation("Delete all scores", "reset", self.bot.now())
        warning = "This deletes every score and guess in this server, for good. To keep them, ignore this message."
        await ctx.send(warning, view=confirm, ephemeral=True)

    async def confirm_reset(self, interaction: Interaction, asked_at: str) -> None:
        """Delete the server's scores."""
        _require_manager(interaction.permissions)
        require_prompt(asked_at, self.bot.now())
        if not interaction.guild_id:
            raise commands.NoPrivateMessage
        await interaction.response.defer()
        await self.bot.store.privacy.reset_scores(interaction.guild_id)
        await interaction.edit_original_response(content="This server's scores are reset.", view=None)

    async def _change(self, ctx: Context, **changes: Any) -> None:
        assert ctx.guild is not None
        if changes:
            await self.bot.store.servers.change(ctx.guild.id, **changes)
        now = self.bot.preferences(ctx.guild.id)
        shown = {
            "prefix": safe(now.prefix),
            "channels": " ".join(f"<#{channel}>" for channel in now.channels) or "all",
            "time": f"{now.round_seconds} seconds a round",
            "timezone": safe(now.time_zone),
            "explicit": "on (slurs stay masked)" if now.explicit else "off",
            "daily": f"announced in <#{now.daily_channel}>" if now.daily_channel else "not announced",
        }
        text = "\n".join(f"**{name}**: {value}" for name, value in shown.items())
        embed = discord.Embed(title="Saved" if changes else "Settings", description=text, colour=PURPLE)
        await ctx.send(embed=embed.set_footer(text="Change one like this: /settings time 30"), ephemeral=True)


def _require_manager(permissions: discord.Permissions) -> None:
    if not permissions.manage_guild:
        raise commands.MissingPermissions(["manage_guild"])


def _channel(ctx: Context, name: str) -> discord.abc.GuildChannel:
    assert ctx.guild is not None
    for channel in ctx.guild.channels:
        if (
            name.lower().lstrip("#") in (channel.mention, channel.name.lower())
            and channel.type != discord.ChannelType.category
        ):
            return channel
    raise WhoSangError(f"I can't find a channel called {safe(name, 50)} here.")


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(ServerSettings(bot))
