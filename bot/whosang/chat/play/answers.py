"""Taking answers: from a choice's button, the Guess form, or the chat."""

from contextlib import suppress
from functools import lru_cache

import discord
from discord.ext import commands

from whosang.chat.buttons import form, form_text, whisper
from whosang.chat.client import Interaction, WhoSang
from whosang.chat.failures import explain
from whosang.chat.play.host import Host
from whosang.chat.play.players import User, name_of, place_of
from whosang.chat.render import safe
from whosang.errors import WhoSangError
from whosang.games.judge import LONGEST_GUESS, Verdict, judge
from whosang.games.match import Match
from whosang.store import StoreError
from whosang.store.matches import Guess
from whosang.text.counts import counted

_safe_answer = lru_cache(4096)(safe)  # many players get the same few choices and hints; none of it is their text


class Answers(commands.Cog):
    """Every confirmation here follows the commit of what it confirms."""

    def __init__(self, bot: WhoSang, host: Host) -> None:
        self.bot = bot
        self.host = host
        bot.actions |= {"pick": self.pick, "guess": self.open_form, "guessed": self.read_form}
        bot.actions |= {"hint": self.hint, "retire": self.retire}

    async def pick(self, interaction: Interaction, match_id: str, number: str, choice: str) -> None:
        """A choice's button. Whether it was right stays secret until the reveal."""
        match = self.bot.referee.find(int(match_id))
        guess = await self.bot.referee.pick(
            match, int(number), interaction.user.id, name_of(interaction.user), int(choice)
        )
        try:
            await whisper(interaction, f"Locked in: **{self._shown(match, guess.answer)}**")
        finally:
            self.host.reconsider(match)

    async def open_form(self, interaction: Interaction, match_id: str, number: str) -> None:
        """The Guess button, which works in slow mode and without the message content intent."""
        current = self.bot.referee.find(int(match_id)).open_round(int(number), interaction.user.id, self.bot.now())
        modal = form(current.question.prompt[:45], "Your answer", "guessed", match_id, number, limit=LONGEST_GUESS)
        await interaction.response.send_modal(modal)

    async def read_form(self, interaction: Interaction, match_id: str, number: str) -> None:
        """The Guess form."""
        match = self.bot.referee.find(int(match_id))
        verdict, guess = await self._typed(match, int(number), interaction.user, form_text(interaction))
        if guess is None:
            reply = (
                "Close! Try again." if verdict.kind == "close" else f"I don't know that {match.options.ask}. Try again."
            )
        elif guess.is_right:
            reply = f"✅ Right! +{guess.points}"
        else:
            reply = (
                f"❌ Not {self._shown(match, guess.answer)}. {counted(match.tries - guess.attempt, 'attempt')} left."
            )
        await whisper(interaction, reply)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """A message in a channel with a typed round."""
        match = self.bot.referee.seats.get(message.channel.id)
        if not (match and match.options.typed and match.rounds and message.content) or message.author.bot:
            return
        if message.content.startswith((self.bot.prefix(message.guild), "<@")):
            return
        with suppress(discord.HTTPException):
            try:
                verdict, guess = await self._typed(match, match.round.number, message.author, message.content)
            except StoreError as error:
                await message.reply(explain(error, "a guess"))
            except WhoSangError:
                return  # people chat between rounds, and after their last try
            else:
                if guess:
                    await message.add_reaction("✅" if guess.is_right else "❌")
                elif verdict.kind == "close":
                    await message.reply("Close!")

    async def hint(self, interaction: Interaction, match_id: str, number: str) -> None:
        """The Hint button. Only its presser sees the hint, and only they pay."""
        match = self.bot.referee.find(int(match_id))
        hint = await self.bot.referee.hint(match, int(number), interaction.user.id)
        await whisper(interaction, f"💡 {self._shown(match, hint)}")

    async def retire(self, interaction: Interaction, *clue_ids: str) -> None:
        """The reveal's "Bad clue" button."""
        await self.bot.store.matches.retire_clue(place_of(interaction.guild_id, interaction.user), clue_ids)
        await whisper(interaction, "Thanks. That clue won't come up here again.")

    async def _typed(self, match: Match, number: int, user: User, text: str) -> tuple[Verdict, Guess | None]:
        question = match.open_round(number, user.id, self.bot.now()).question
        verdict = judge(self.bot.library, question, text)
        if not verdict.answer:
            return verdict, None
        guess = await self.bot.referee.guess(
            match, number, user.id, name_of(user), verdict.answer, verdict.kind == "right"
        )
        self.host.reconsider(match)
        return verdict, guess

    def _shown(self, match: Match, text: str) -> str:
        return _safe_answer(text, 400, explicit=self.bot.preferences(match.place).explicit)
