"""The running bot's log, which holds no token and nothing that a player typed."""

import asyncio
import logging
import sqlite3
import traceback
from typing import Any

import aiohttp
import discord


def private_traceback(error: BaseException) -> str:
    """Where an error and its causes arose, and their types. A message may quote a player, as `int("hello")` would."""
    chain: list[BaseException] = []
    link: BaseException | None = error
    while link is not None and link not in chain:
        chain.append(link)
        link = link.__cause__ or (None if link.__suppress_context__ else link.__context__)
    frames = (f"{''.join(traceback.format_tb(link.__traceback__))}{_summary(link)}" for link in reversed(chain))
    return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(frames)


class _PrivateFormatter(logging.Formatter):
    def formatException(self, exc_info: Any) -> str:
        return private_traceback(exc_info[1]) if exc_info[1] else ""


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, sqlite3.Error):
        return f"{name}: {getattr(error, 'sqlite_errorname', '')}"
    if isinstance(error, discord.HTTPException):
        return f"{name}: status {error.status}, code {error.code}"
    if isinstance(error, aiohttp.ClientError):
        return name  # its URL may hold an interaction's token
    if isinstance(error, OSError | ImportError | discord.ConnectionClosed):
        return f"{name}: {error}"  # these speak of files, hosts and modules
    return name


def start_logging() -> None:
    """Log to standard error. Below INFO, discord.py would log every message."""
    handler = logging.StreamHandler()
    handler.setFormatter(_PrivateFormatter("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no use for voice


def log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """In place of asyncio's own handler, which prints a failed task's error message and a callback's arguments."""
    logging.getLogger("asyncio").error(context["message"].partition("(")[0], exc_info=context.get("exception"))
