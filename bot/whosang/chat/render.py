"""Putting text into a message so that it stays text and fits."""

import re

import discord

from whosang.text.explicit import mask

PURPLE = discord.Colour(0x8E6CEF)
GREEN = discord.Colour(0x3BA55D)
GOLD = discord.Colour(0xF0B232)
LABEL_LIMIT = 80

_MARKUP = re.compile(r"[\\*_~|`<\[\]]|^\s*[>#-]|(?<=^\d)\.|(?<=:)(?=//)", re.MULTILINE)
_REORDERING = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


def clip(text: str, limit: int) -> str:
    """The text, cut with an ellipsis where it is longer than the limit."""
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def label(text: str, limit: int = LABEL_LIMIT, *, explicit: bool = False) -> str:
    """Masked and clipped, for where Discord shows no markdown: buttons, footers and autocomplete."""
    return clip(mask(text[: limit * 2].translate(_REORDERING), allow_profanity=explicit), limit)


def safe(text: str, limit: int = 200, *, explicit: bool = False) -> str:
    """Masked, escaped and clipped, for a message or an embed. `explicit` is the server's preference."""
    escaped = _MARKUP.sub(_escape, label(text, limit, explicit=explicit))
    return clip(discord.utils.escape_mentions(escaped), limit)


def _escape(markup: re.Match[str]) -> str:
    # The empty match is inside "://", where an invisible space keeps a link from forming.
    return f"{markup[0][:-1]}\\{markup[0][-1]}" if markup[0] else "\u200b"


def bar(share: float, width: int = 10) -> str:
    """A bar of blocks for a share from 0 to 1."""
    filled = round(share * width)
    return "█" * filled + "░" * (width - filled)
