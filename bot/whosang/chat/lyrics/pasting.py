"""The ways in which lyrics reach a command."""

import discord

from whosang.chat.client import Context
from whosang.errors import WhoSangError

ATTACHMENT_LIMIT = 100_000  # bytes


async def message_text(message: discord.Message) -> str:
    """A message's text file if it has one, as Discord makes of a long paste, or else its words."""
    if not message.attachments:
        return message.content
    file = message.attachments[0]
    if not (file.filename.lower().endswith((".txt", ".lrc", ".md")) or (file.content_type or "").startswith("text/")):
        if message.content:
            return message.content
        raise WhoSangError("I can only read lyrics from a plain text file, such as `lyrics.txt`.")
    if file.size > ATTACHMENT_LIMIT:
        raise WhoSangError(f"That file is too big for a song. I read up to {ATTACHMENT_LIMIT // 1000} kB.")
    try:
        return (await file.read()).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise WhoSangError("That file isn't saved as UTF-8. Save it so, or paste its words.") from None


async def pasted(context: Context, argument: str) -> str:
    """A command's lyrics: its argument, its attachment, or the message that it replies to. Empty if there are none."""
    if argument.strip():
        return argument
    if context.message.attachments:
        context.message.content = ""  # it holds only the command
        return await message_text(context.message)
    replied = context.message.reference.resolved if context.message.reference else None
    return await message_text(replied) if isinstance(replied, discord.Message) else ""
