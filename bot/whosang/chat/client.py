"""The Discord client: what all the cogs share."""

import asyncio
import json
import pkgutil
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from whosang.chat import cogs
from whosang.chat.buttons import Action, whisper
from whosang.chat.failures import Unwanted, explain
from whosang.chat.gate import Gate
from whosang.classify import Classifier
from whosang.errors import WhoSangError
from whosang.games.daily import Daily
from whosang.games.dealer import Dealer
from whosang.games.referee import Referee
from whosang.library import Library
from whosang.settings import Settings
from whosang.store import Preferences, Store

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,  # replying and reacting need it
)
QUEUE_LIMIT = 64
CLICK_LIMIT = 2000
DRAIN_SECONDS = 10
_WORKERS = 2
_HANDLERS = ("discord.py: on_", "CommandTree-invoker", "whosang:")  # how the tasks that serve players are named
_ROUTED = (discord.InteractionType.component, discord.InteractionType.modal_submit)

T = TypeVar("T")


class WhoSang(commands.AutoShardedBot):
    """The bot. Its data is there from `setup_hook` on."""

    store: Store
    classifier: Classifier
    referee: Referee
    daily: Daily

    def __init__(
        self,
        settings: Settings,
        *,
        library: Library | None = None,
        classifier: Classifier | None = None,
        guesses: Path | None = None,
        message_content: bool = True,
        cooldown: bool = True,
        **options: Any,
    ) -> None:
        super().__init__(
            lambda bot, message: commands.when_mentioned_or(self.prefix(message.guild))(bot, message),
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            activity=discord.Game("/whosang"),
            help_command=None,
            case_insensitive=True,
            strip_after_prefix=True,
            max_messages=None,
            **options,
        )
        self.settings = settings
        self.actions: dict[str, Action] = {}
        self.indexes: list[Callable[[Library], object]] = []
        self.gate = Gate(self.preferences, cooldown=cooldown)
        self.backlog = 0
        self._clicks = 0
        self.draining = False
        self._guesses = guesses or settings.guesses_path
        self._library = library
        self._classifier = classifier
        self._workers = ThreadPoolExecutor(_WORKERS, "whosang")
        self.add_check(self.gate.admit)
        self.tree.error(self._on_app_command_error)

    @property
    def library(self) -> Library:
        """The current library. Take it once for a job, since a new one may replace it at any await."""
        assert self._library is not None
        return self._library

    def preferences(self, guild_id: int | None) -> Preferences:
        """A server's settings; the defaults in DMs."""
        return self.store.servers.preferences(guild_id)

    def prefix(self, guild: discord.Guild | None) -> str:
        """The prefix of typed commands in a server or in DMs."""
        return self.preferences(guild.id if guild else None).prefix

    @staticmethod
    def now() -> float:
        """Seconds since 1970, on the clock that the demo and the tests can move."""
        return discord.utils.utcnow().timestamp()

    async def work(self, job: Callable[..., T], *arguments: Any, refusable: bool = True) -> T:
        """Run a job off the event loop, or refuse it at once when too many are waiting."""
        if refusable and self.backlog >= QUEUE_LIMIT:
            raise WhoSangError("I'm busy just now. Please try again in a few seconds.")
        self.backlog += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._workers, job, *arguments)
        finally:
            self.backlog -= 1

    async def defer_if_slow(self, interaction: discord.Interaction[Any] | None) -> None:
        """Acknowledge an interaction now if the jobs ahead of it might take its three seconds."""
        if interaction and self.backlog > _WORKERS * 2 and not interaction.response.is_done():
            await interaction.response.defer(thinking=True)

    def dealer(self) -> Dealer:
        """The maker of questions from the current library."""
        return Dealer(self.library, self.classifier)

    async def use_library(self, path: Path) -> None:
        """Take up the library at this path. Rounds that are open carry on, since each holds its own question."""
        await self._warm(await asyncio.to_thread(Library.open, path))

    async def _warm(self, library: Library) -> None:
        for index in self.indexes:
            await asyncio.to_thread(library.derived, index)
        self._library = library

    async def setup_hook(self) -> None:
        """Open the data, load the cogs, and tell Discord of the commands if they have changed."""
        self.store = await Store.open(self._guesses)
        self._library = self._library or await asyncio.to_thread(Library.open, self.settings.library_path)
        self.classifier = self._classifier or await asyncio.to_thread(Classifier.load, self.settings)
        self.referee = Referee(self.store, self.now)
        self.daily = Daily(self.referee, self.dealer)
        await self.referee.restore()
        for module in pkgutil.iter_modules(cogs.__path__):
            await self.load_extension(f"{cogs.__name__}.{module.name}")
        await self._warm(self._library)
        await self._sync_commands()
        self.dispatch("loaded")

    async def _sync_commands(self) -> None:
        payload = [self.application_id, *(command.to_dict(self.tree) for command in self.tree.get_commands())]
        digest = sha256(json.dumps(payload, sort_keys=True).encode()).hexdigest()
        if digest != await self.store.db.value("SELECT value FROM meta WHERE key = 'commands'"):
            await self.tree.sync()
            await self.store.db.write(("REPLACE INTO meta VALUES ('commands', ?)", (digest,)))

    async def close(self) -> None:
        """Let the commands and guesses in hand finish, then disconnect and close the store."""
        self.draining = True
        if busy := _handlers():  # meanwhile a click is told that the bot is restarting
            await asyncio.wait(busy, timeout=DRAIN_SECONDS)
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while busy := _handlers():  # those that came in meanwhile, and any that they start
                    await asyncio.wait(busy)
        try:
            await super().close()
        finally:
            self._workers.shutdown(wait=False, cancel_futures=True)
            if hasattr(self, "store"):
                await self.store.close()

    async def on_interaction(self, interaction: discord.Interaction["WhoSang"]) -> None:
        """Route a button, menu or form to its action."""
        if interaction.type not in _ROUTED or not interaction.data:
            return
        name, *arguments = str(interaction.data.get("custom_id")).split(":")
        # Past the limit no answer could come within Discord's three seconds, and the queue would only eat memory.
        if name not in self.actions or self._clicks >= CLICK_LIMIT:
            return
        self._clicks += 1
        try:
            if self.draining:
                raise WhoSangError("I'm restarting. Press that again in a few seconds; nothing is lost.")
            await self.actions[name](interaction, *arguments)
        except Exception as error:
            await self._apologise(interaction, error, name)
        finally:
            self._clicks -= 1
            # An interaction and its response refer to each other. Left so, collecting them takes a sixth of the CPU.
            with suppress(AttributeError):
                del interaction._cs_response  # type: ignore[attr-defined]

    async def on_command_error(self, context: commands.Context[Any], error: commands.CommandError, /) -> None:
        """Answer a failed command."""
        if isinstance(error, commands.CommandNotFound) or (isinstance(error, Unwanted) and not context.interaction):
            return
        reply = explain(error, context.command.qualified_name if context.command else "")
        with suppress(discord.HTTPException):
            await context.send(reply, ephemeral=True)

    async def on_error(self, event_method: str, /, *args: Any, **kwargs: Any) -> None:
        """Log a listener's failure without the event, which may hold a message's text."""
        if error := sys.exception():
            explain(error, event_method)

    async def _on_app_command_error(self, interaction: discord.Interaction[Any], error: Exception) -> None:
        await self._apologise(interaction, error, interaction.command.name if interaction.command else "")

    async def _apologise(self, interaction: discord.Interaction[Any], error: Exception, during: str) -> None:
        reply = explain(error, during)
        with suppress(discord.HTTPException):
            await whisper(interaction, reply)


def _handlers() -> set[asyncio.Task[Any]]:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    return {task for task in others if task.get_name().startswith(_HANDLERS)}


Context = commands.Context[WhoSang]
Interaction = discord.Interaction[WhoSang]
