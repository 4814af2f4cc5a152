"""`daily`."""

import asyncio
from weakref import WeakValueDictionary

from discord.ext import commands

from whosang.chat.buttons import whisper
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.chat.play.daily_cards import invitation, question_card, result_card, shared_card
from whosang.chat.play.players import name_of, place_of
from whosang.chat.play.round_cards import Card
from whosang.errors import WhoSangError
from whosang.store.dailies import Attempt


class DailyPuzzle(commands.Cog):
    """Questions and answers go only through ephemeral messages."""

    def __init__(self, bot: WhoSang) -> None:
        self.bot = bot
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        bot.actions |= {"daily": self.play, "daily-pick": self.pick, "daily-share": self.share}

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def daily(self, ctx: Context) -> None:
        """Play today's five songs, the same for everyone.

        You have one private attempt a day. A new puzzle comes at midnight UTC.
        """
        if ctx.interaction:
            await self.play(ctx.interaction)
        else:
            await ctx.send(**invitation(self.bot.daily.today))

    async def play(self, interaction: Interaction) -> None:
        """Begin or resume the presser's attempt, or show its result."""
        user, day = interaction.user, self.bot.daily.today
        async with self._locks.setdefault(user.id, asyncio.Lock()):
            match = await self.bot.daily.attempt(
                place_of(interaction.guild_id, user), interaction.channel_id or 0, user.id
            )
            card = question_card(match) if match else await self._result(user.id, day)
        await whisper(interaction, card.pop("content"), **card)

    async def pick(self, interaction: Interaction, match_id: str, number: str, choice: str) -> None:
        """Take an answer and show the next song."""
        user = interaction.user
        async with self._locks.setdefault(user.id, asyncio.Lock()):
            match = self.bot.referee.seats.get(user.id)
            if match is None or match.id != int(match_id):
                raise WhoSangError("That attempt is over. `/daily` shows where you stand.")
            if not match.round.guesses:  # else it was saved, and only the step after it failed
                await self.bot.referee.pick(match, int(number), user.id, name_of(user), int(choice))
            goes_on = await self.bot.daily.move_on(match)
            card = question_card(match) if goes_on else await self._result(user.id, match.options.day)
        await interaction.response.edit_message(**card)

    async def share(self, interaction: Interaction, day: str) -> None:
        """Post the presser's grid in the channel."""
        self.bot.gate.admit_interaction(interaction)
        attempt, streak = await self._standing(interaction.user.id, day)
        await interaction.response.send_message(**shared_card(name_of(interaction.user), day, attempt, streak))

    async def _standing(self, player: int, day: str) -> tuple[Attempt, int]:
        attempt = await self.bot.store.dailies.attempt(player, day)
        if not (attempt and attempt.grid):
            raise WhoSangError("You have no finished attempt for that day. A new puzzle comes at midnight UTC.")
        return attempt, await self.bot.store.dailies.streak(player, day)

    async def _result(self, player: int, day: str) -> Card:
        return result_card(day, *await self._standing(player, day), await self.bot.daily.puzzle(day))


async def setup(bot: WhoSang) -> None:
    """Load the cog."""
    await bot.add_cog(DailyPuzzle(bot))
