"""What a player is told when something fails, and what the log is told."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from whosang.chat.logs import private_traceback
from whosang.errors import WhoSangError
from whosang.store import StoreError

log = logging.getLogger(__name__)


class Refused(commands.CheckFailure):
    """A check's refusal, with a message for the player."""


class Unwanted(Refused):
    """A refusal that would be noise in a channel, so it is answered only where that can be done in private."""


def root_cause(error: BaseException) -> BaseException:
    """The exception inside discord.py's wrappers."""
    while isinstance(
        error, commands.CommandInvokeError | commands.HybridCommandError | app_commands.CommandInvokeError
    ):
        error = error.original
    return error


def explain(error: BaseException, during: str) -> str:
    """The reply to a failure. One that the player did not cause is logged, once."""
    match error := root_cause(error):
        case StoreError():
            log.error("%s", error)
            return "I can't save anything just now, so that did not count. The bot's operator can see why in the log."
        case WhoSangError() | Refused():
            return str(error)
        case commands.NoPrivateMessage() | app_commands.NoPrivateMessage():
            return "That only works in a server."
        case commands.MissingPermissions():
            return "You need the Manage Server permission for that."
        case commands.UserInputError() | app_commands.TransformerError():
            return f"I couldn't read that. `/help {during}` shows how to use it."
        case discord.Forbidden():
            log.warning("Missing a permission during %s", during)
            return "I lack a permission here. I need to send messages, embed links and attach files."
        case discord.HTTPException():
            log.warning("Discord answered %s (code %s) during %s", error.status, error.code, during)
            return "Discord didn't take that. Please try again."
    log.error("Unexpected error during %s\n%s", during, private_traceback(error))
    return "Something went wrong on my side. It's in my log; please try again."
