"""Connects the bot to Discord and keeps it there until it is told to stop."""

import asyncio
import gc
import logging
import re
import signal
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.backoff import ExponentialBackoff

from whosang.chat.client import PERMISSIONS, WhoSang
from whosang.chat.logs import log_stray_error
from whosang.chat.upkeep import LibraryUpkeep
from whosang.errors import WhoSangError
from whosang.settings import Settings

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
_HOW_TO_GET_A_TOKEN = (
    f"Open your application at {PORTAL}, choose Bot, then Reset Token, and put DISCORD_TOKEN=<it> in .env."
)
_REJECTED = f"Discord does not accept DISCORD_TOKEN. {_HOW_TO_GET_A_TOKEN}"
_AUTHENTICATION_FAILED = 4004
_MOST_CONNECTIONS = 500  # discord.py sets no limit, so a burst of clicks could use up the usual 1,024 open files


def token_of(settings: Settings) -> str:
    """The bot's token, or an error that says how to get one."""
    if settings.token is None:
        raise WhoSangError(f"DISCORD_TOKEN is not set. {_HOW_TO_GET_A_TOKEN} To play without one, run `whosang demo`.")
    token = settings.token.get_secret_value().strip().removeprefix("Bot ")
    if not re.fullmatch(r"[!-~]+", token):
        raise WhoSangError(_REJECTED)
    return token


async def serve(settings: Settings) -> None:
    """Run until SIGTERM or Ctrl-C, then finish what is under way."""
    # By default the clicks in flight survive into the oldest generation, whose sweeps take a fifth of the CPU.
    gc.set_threshold(100_000)
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(log_stray_error)
    running = asyncio.create_task(_stay_connected(settings))

    def stop() -> None:
        if not running.cancelling():  # a second signal must not cut the draining short
            log.info("Stopping: finishing what is under way.")
            running.cancel()

    with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task and so that one
        for number in signal.SIGTERM, signal.SIGINT:
            loop.add_signal_handler(number, stop)
    with suppress(asyncio.CancelledError):
        await running
    log.info("Stopped.")


async def _stay_connected(settings: Settings) -> None:
    message_content = True
    backoff = ExponentialBackoff()
    while True:
        try:
            return await _connect(settings, message_content)
        except discord.PrivilegedIntentsRequired:
            if not message_content:
                raise
            message_content = False
            log.warning(
                "Message Content Intent is off, so starting again without it. Slash commands, buttons and mentions "
                "work; ! commands and guesses typed in the channel do not. Turn it on under Bot at %s.",
                PORTAL,
            )
        except discord.LoginFailure:
            raise WhoSangError(_REJECTED) from None
        except discord.ConnectionClosed as closed:
            reason = f"Discord closed the connection for good, with code {closed.code}."
            raise WhoSangError(_REJECTED if closed.code == _AUTHENTICATION_FAILED else reason) from None
        except (aiohttp.ClientError, TimeoutError, discord.DiscordServerError, discord.GatewayNotFound) as error:
            delay = backoff.delay()  # discord.py reconnects by itself only once it has logged in
            log.warning("Cannot reach Discord (%s). Trying again in %.0f s.", type(error).__name__, delay)
            await asyncio.sleep(delay)
        except discord.HTTPException as error:
            raise WhoSangError(f"Discord refused to start the bot: status {error.status}, code {error.code}.") from None


async def _connect(settings: Settings, message_content: bool) -> None:
    connector = aiohttp.TCPConnector(limit=_MOST_CONNECTIONS)
    async with WhoSang(settings, message_content=message_content, connector=connector) as bot:  # leaving it drains
        _skip_own_cards(bot)
        await bot.login(token_of(settings))
        await bot.add_cog(LibraryUpkeep(bot))
        if not bot.library.has_weekly_rows:
            log.info(
                "Playing from the built-in library. `whosang data fetch` brings the lyrics and every weekly chart."
            )
        assert bot.application_id
        log.info("Invite it to a server: %s", discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS))
        await bot.connect()


def _skip_own_cards(bot: WhoSang) -> None:
    """Discord sends back the bot's message with each click, and each edit. Nothing reads them, so parse neither."""
    parsers = bot._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def parse_without_message(data: dict[str, Any]) -> None:
        data.pop("message", None)
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = parse_without_message
    parsers["MESSAGE_UPDATE"] = lambda _: None
