"""The JSON that Discord sends, with the fields that discord.py reads."""

import itertools
import time

import discord

from whosang.chat.client import PERMISSIONS

APPLICATION = 1000
WHEN = "2026-01-01T00:00:00+00:00"
EVERYONE = PERMISSIONS.value  # just what the invite link asks for
MANAGER = EVERYONE | discord.Permissions(manage_guild=True).value
OWNER = 1  # the user who owns every server
EPHEMERAL = 64
_serial = itertools.count()


def snowflake():
    """An id that carries the present time, from which discord.py dates an interaction."""
    return (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH) << 22 | next(_serial) % (1 << 22)


def user(id_):
    name = "WhoSang" if id_ == APPLICATION else f"player{id_}"
    return {"id": str(id_), "username": name, "discriminator": "0", "avatar": None, "bot": id_ == APPLICATION}


def member(id_):
    return {"user": user(id_), "roles": [], "joined_at": WHEN, "flags": 0, "deaf": False, "mute": False}


def application():
    return {
        "id": str(APPLICATION),
        "name": "WhoSang",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
        "verify_key": "",
    }


def text_channel(channel):
    return {"id": str(channel.id), "guild_id": str(channel.guild), "type": 0, "name": "music", "position": 0}


def guild(channel):
    """A server with this one channel."""
    return {
        "id": str(channel.guild),
        "name": f"Server {channel.guild >> 22}",
        "unavailable": False,
        "owner_id": str(OWNER),
        "member_count": 1000,
        "roles": [{"id": str(channel.guild), "name": "@everyone", "permissions": str(EVERYONE)}],
        "channels": [text_channel(channel)],
        "members": [member(APPLICATION)],
    }


def message(channel, author, body):
    """A new message, holding whatever `body` gives it."""
    return {
        "id": str(snowflake()),
        "channel_id": str(channel.id),
        "guild_id": str(channel.guild),
        "author": user(author),
        "member": member(author),
        "type": 0,
        "timestamp": WHEN,
        "edited_timestamp": None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [],
        "mention_roles": [],
        "attachments": [],
        "content": "",
        "embeds": [],
        "components": [],
        "flags": 0,
        **editable(body),
    }


def editable(body):
    """The parts of a request that a message keeps."""
    empty = {"content": "", "embeds": [], "components": [], "flags": 0}
    return {key: body[key] or blank for key, blank in empty.items() if key in body}


def interaction(channel, author, kind, data):
    id_ = snowflake()
    return {
        "id": str(id_),
        "application_id": str(APPLICATION),
        "type": kind.value,
        "token": f"interaction-{id_}",
        "version": 1,
        "data": data,
        "guild_id": str(channel.guild),
        "channel_id": str(channel.id),
        "channel": text_channel(channel),
        "member": {**member(author), "permissions": str(MANAGER if author == OWNER else EVERYONE)},
        "app_permissions": str(EVERYONE),
        "authorizing_integration_owners": {"0": str(channel.guild)},
        "context": 0,
        "locale": "en-US",
        "entitlements": [],
        "attachment_size_limit": 10 << 20,
    }


def text_of(message):
    """All the words of a message."""
    parts = [message["content"]]
    for embed in message["embeds"]:
        parts += embed.get("title", ""), embed.get("description", ""), embed.get("footer", {}).get("text", "")
        parts += (f"{field['name']}\n{field['value']}" for field in embed.get("fields", ()))
    return "\n".join(filter(None, parts))


def buttons_of(message):
    """The buttons that can be pressed."""
    parts = (part for row in message["components"] for part in row["components"])
    return [part for part in parts if part["type"] == 2 and "custom_id" in part and not part.get("disabled")]
