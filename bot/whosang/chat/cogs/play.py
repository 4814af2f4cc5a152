"""Starting and stopping games: `whosang`, `trivia`, `skip` and `stop`."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal

from discord import app_commands
from discord.ext import commands

from whosang.chat.buttons import answer, whisper
from whosang.chat.client import Context, Interaction, WhoSang
from whosang.chat.lyrics.cards import examine, singer_card
from whosang.chat.lyrics.pasting import pasted
from whosang.chat.play.answers import Answers
from whosang.chat.play.host import Host
from whosang.chat.play.players import name_of, place_of, require_host, require_voice
from whosang.chat.render import safe
from whosang.errors import WhoSangError
from whosang.games import dealer, judge
from whosang.games.options import DECADES, MAX_ROUNDS, Options, parse_options
from whosang.text.genres import FAMILIES, FAMILY_OF, genre_label

_DECADES = [app_commands.Choice(name=f"{decade}s", value=decade) for decade in DECADES]
_GENRES = [
    app_commands.Choice(name=genre_label(genre), value=genre)
    for genre in dict.fromkeys((*FAMILIES, *FAMILY_OF))
    if genre not in ("rap", "disco")
]
Rounds = app_commands.Range[int, 1, MAX_ROUNDS]


class Play(commands.Cog):
    """The games that run in a channel."""

    def __init__(self, bot: WhoSang, host: Host) -> None:
        self.bot = bot
        self.host = host
        bot.actions |= {"again": self.play_again, "skip": self.press_skip}
        bot.indexes += [*dealer.INDEXES, *judge.INDEXES]

    @commands.Cog.listener()
    async def on_loaded(self) -> None:
        """Resume the interrupted matches."""
        self.host.resume()

    async def cog_unload(self) -> None:
        """Stop the timers."""
        self.host.cancel_timers()

    @commands.hybrid_command(usage="[options | lyrics]")  # type: ignore[arg-type]
    @app_commands.describe(
        lyrics="Instead of playing, find out who sang these words",
        decade="Only songs from this decade",
        genre="Only songs of this genre",
        rounds="How many rounds (5 if you don't say)",
        difficulty="Easy is the hooks of the biggest hits; hard is the verses of lesser ones",
        ask="What to guess (the artist if you don't say)",
        mode="Press a choice, type the answer, or play against the bot",
        pack="Play a pack that the bot's operator has imported",
    )
    @app_commands.choices(decade=_DECADES)
    @app_commands.choices(genre=_GENRES)
    async def whosang(
        self,
        ctx: Context,
        *,
        lyrics: str = "",
        decade: int | None = None,
        genre: str | None = None,
        rounds: Rounds | None = None,
        difficulty: Literal["easy", "normal", "hard"] | None = None,
        ask: Literal["artist", "title", "genre", "decade"] | None = None,
        mode: Literal["buttons", "typed", "versus"] | None = None,
        pack: str | None = None,
    ) -> None:
        """Guess who sang it, or give me lyrics and I'll guess.

        Options go in any order, as in `whosang 80s country 10 typed`:
        • a decade (`80s`), a genre (`r&b`) or a pack's name
        • 1 to 50 rounds
        • `easy`, `normal` or `hard`
        • what to guess: `artist`, `title`, `genre` or `decade`
        • `typed` to answer without choices, or `versus` to play against me
        """
        text = await pasted(ctx, lyrics)
        packs = self.bot.library.packs
        options = parse_options(text, "whosang", packs)
        if options is None:
            await self.bot.defer_if_slow(ctx.interaction)
            explicit = self.bot.preferences(ctx.guild.id if ctx.guild else None).explicit
            downloaded = self.bot.library.has_weekly_rows  # a pack alone brings lyrics, but not the hits'
            found = await examine(self.bot, text)
            await ctx.send(embed=singer_card(*found, explicit=explicit, has_lyrics=downloaded))
            return
        if pack and not (pack := next((name for name in packs if name.casefold() == pack.casefold()), None)):
            raise WhoSangError(f"I have no such pack. Mine are: {safe(', '.join(packs), 1000) or 'none yet'}.")
        modes = {"typed": mode == "typed" or None, "versus": mode == "versus" or None}
        await self._start(
            ctx, options, decade=decade, genre=genre, rounds=rounds, difficulty=difficulty, ask=ask, pack=pack, **modes
        )

    @whosang.autocomplete("pack")
    async def suggest_pack(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """The packs whose names hold what was typed."""
        packs = [name for name in self.bot.library.packs if typed.casefold() in name.casefold()]
        return [app_commands.Choice(name=name, value=name) for name in packs[:25]]

    @commands.hybrid_command(usage="[decade] [rounds] [difficulty]")  # type: ignore[arg-type]
    @app_commands.describe(
        decade="Such as 80s (all decades if you don't say)",
        rounds="How many questions (5 if you don't say)",
        difficulty="How well known the songs are",
    )
    async def trivia(
        self,
        ctx: Context,
        *,
        decade: str = "",
        rounds: Rounds | None = None,
        difficulty: Literal["easy", "normal", "hard"] | None = None,
    ) -> None:
        """Play trivia from the Billboard Hot 100.

        Options go in any order, as in `trivia 90s 10 hard`.
        """
        if (options := parse_options(decade, "trivia")) is None:
            raise WhoSangError("I didn't get that. Try something like `trivia 80s 10 hard`.")
        await self._start(ctx, options, rounds=rounds, difficulty=difficulty)

    @trivia.autocomplete("decade")
    async def suggest_decade(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        """The decades whose names hold what was typed."""
        return [app_commands.Choice(name=d.name, value=d.name) for d in _DECADES if typed.strip().lower() in d.name]

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def skip(self, ctx: Context) -> None:
        """Reveal this round's answer now. For the starter or a moderator."""
        await self._cut_short(ctx, "skipped the round", stop=False)

    @commands.hybrid_command()  # type: ignore[arg-type]
    async def stop(self, ctx: Context) -> None:
        """End the game in this channel. For the starter or a moderator."""
        await self._cut_short(ctx, "stopped the game", stop=True)

    async def press_skip(self, interaction: Interaction, match_id: str, number: str) -> None:
        """The Skip button."""
        match = self.bot.referee.find(int(match_id))
        require_host(match.starter, interaction.user, interaction.permissions)
        if match.round.number != int(number) or match.round.settled:
            raise WhoSangError("That round is over.")
        self.host.cut_short(match, stop=False)
        await whisper(interaction, "Skipped.")

    async def play_again(self, interaction: Interaction, match_id: str) -> None:
        """The podium's button: the same options, with whoever pressed it as the starter."""
        self.bot.gate.admit_interaction(interaction)
        require_voice(interaction.channel, interaction.app_permissions)
        stored = await self.bot.store.matches.options(int(match_id))
        options = Options.from_json(stored) if stored else Options()
        await self.bot.defer_if_slow(interaction)
        place, starter = place_of(interaction.guild_id, interaction.user), interaction.user.id
        await self.host.start(place, interaction.channel_id or 0, starter, options, partial(answer, interaction))

    async def _start(self, ctx: Context, options: Options, **picked: Any) -> None:
        require_voice(ctx.channel, ctx.bot_permissions)
        options = replace(options, **{name: value for name, value in picked.items() if value is not None})
        await self.bot.defer_if_slow(ctx.interaction)
        place = place_of(ctx.guild.id if ctx.guild else None, ctx.author)
        await self.host.start(place, ctx.channel.id, ctx.author.id, options, ctx.send)

    async def _cut_short(self, ctx: Context, did: str, *, stop: bool) -> None:
        match = self.bot.referee.seats.get(ctx.channel.id)
        if match is None or not match.rounds:
            raise WhoSangError("No game is running here.")
        require_host(match.starter, ctx.author, ctx.permissions)
        try:
            await ctx.send(f"{safe(name_of(ctx.author), 70)} {did}.")
        finally:  # a channel where the bot has lost its voice must still come free
            self.host.cut_short(match, stop=stop)


async def setup(bot: WhoSang) -> None:
    """Load the cogs that share the host."""
    host = Host(bot)
    await bot.add_cog(Play(bot, host))
    await bot.add_cog(Answers(bot, host))
