"""The running bot's log, which holds no token and nothing that a player typed."""

import asyncio
import logging
import sqlite3
import traceback
from typing import Any

import discord


class PrivateFormatter(logging.Formatter):
    """Prints where an error arose and its type. Its message may quote a player, as `int("hello")` would."""

    def formatException(self, exc_info: Any) -> str:
        """The traceback of each error in the chain, earliest first."""
        chain: list[BaseException] = []
        error = exc_info[1]
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
        frames = (f"{''.join(traceback.format_tb(e.__traceback__))}{_summary(e)}" for e in reversed(chain))
        return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(frames)


def _summary(error: BaseException) -> str:
    name = type(error).__name__
    if isinstance(error, sqlite3.Error):
        return f"{name}: {getattr(error, 'sqlite_errorname', '')}"
    if isinstance(error, discord.HTTPException):
        return f"{name}: status {error.status}, code {error.code}"
    if isinstance(error, OSError | AttributeError | TypeError | ImportError | discord.ConnectionClosed):
        return f"{name}: {error}"  # these speak of files, hosts and code
    return name


def start_logging() -> None:
    """Log to standard error. Below INFO, discord.py would log every message."""
    handler = logging.StreamHandler()
    handler.setFormatter(PrivateFormatter("{asctime} {levelname:<7} {name}: {message}", "%Y-%m-%d %H:%M:%S", "{"))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)


def log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """In place of asyncio's own handler, which prints a failed task's error message and a callback's arguments."""
    logging.getLogger("asyncio").error(context["message"].partition("(")[0], exc_info=context.get("exception"))
