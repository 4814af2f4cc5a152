"""Who may run a command, where, and how often."""

from collections.abc import Callable
from typing import Any

import discord
from discord.ext import commands

from whosang.chat.failures import Refused, Unwanted
from whosang.store import Preferences

COOLDOWN_COMMANDS = 10
COOLDOWN_SECONDS = 10
_ANY_CHANNEL = {"settings", "mydata", "stop", "skip"}


class Gate:
    """Applies a server's channel list and each user's cooldown."""

    def __init__(self, preferences: Callable[[int | None], Preferences], *, cooldown: bool) -> None:
        self._preferences = preferences
        self._cooldown = cooldown
        self._window = 0
        self._used: dict[int, int] = {}

    def admit(self, context: commands.Context[Any]) -> bool:
        """The check that every command passes."""
        assert context.command is not None
        self.throttle(context.author.id)
        if (context.command.root_parent or context.command).name not in _ANY_CHANNEL:
            self.check_channel(context.guild.id if context.guild else None, context.channel)
        return True

    def admit_interaction(self, interaction: discord.Interaction[Any]) -> None:
        """The same check, for a button, form or menu entry that does a command's work."""
        self.throttle(interaction.user.id)
        self.check_channel(interaction.guild_id, interaction.channel)

    def check_channel(self, guild_id: int | None, channel: object) -> None:
        """Refuse a channel that its server has not listed. A thread goes with its parent."""
        listed = self._preferences(guild_id).channels
        if listed and not {getattr(channel, "id", 0), getattr(channel, "parent_id", 0)}.intersection(listed):
            raise Unwanted(f"In this server I play in {' '.join(f'<#{channel}>' for channel in listed)}.")

    def throttle(self, user: int) -> None:
        """Count one use. The first past the limit is told so; answering each of the rest would be a flood too."""
        if not self._cooldown:
            return
        window = int(discord.utils.utcnow().timestamp()) // COOLDOWN_SECONDS
        if window != self._window:
            self._window, self._used = window, {}
        self._used[user] = used = self._used.get(user, 0) + 1
        if used > COOLDOWN_COMMANDS:
            refusal = f"Easy now! You can go again <t:{(window + 1) * COOLDOWN_SECONDS}:R>."
            raise Unwanted(refusal) if used > COOLDOWN_COMMANDS + 1 else Refused(refusal)
