"""Who is playing, and where."""

from typing import Any

import discord

from whosang.errors import WhoSangError

User = discord.User | discord.Member


def place_of(guild_id: int | None, user: User) -> int:
    """Whose scores and history a game belongs to: the server's, or in DMs the player's own."""
    return guild_id or user.id


def name_of(user: User) -> str:
    """The name to store. Never a nickname, which would travel from one server to another's board."""
    return user.global_name or user.name


def require_host(starter: int, user: User, permissions: discord.Permissions) -> None:
    """Refuse anyone but a match's starter and the moderators."""
    if user.id != starter and not (permissions.manage_messages or permissions.manage_guild):
        raise WhoSangError("Only the player who started the game, or a moderator, can do that.")


def require_voice(channel: Any, permissions: discord.Permissions) -> None:
    """Refuse to start where the bot could answer a slash command but not post the later rounds."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return
    sends = permissions.send_messages_in_threads if isinstance(channel, discord.Thread) else permissions.send_messages
    if not (sends and permissions.view_channel and permissions.embed_links):
        raise WhoSangError("To run a game here I need View Channel, Send Messages and Embed Links.")
