"""Reads a typed slash command, such as `/trivia decade:80s rounds:3`, as Discord's picker would fill it in."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as OptionType
from discord import AppCommandType
from simcord.interactions import command_leaves

from whosang.chat.demo.server import Server
from whosang.errors import WhoSangError

Option = dict[str, Any]
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class SlashCommand:
    """A command as the bot registered it."""

    name: str
    description: str
    options: list[Option]

    @property
    def usage(self) -> str:
        """The name and its options, the optional ones in brackets."""
        names = (f"{o['name']}:" if o.get("required") else f"[{o['name']}:]" for o in self.options)
        return " ".join((f"/{self.name}", *names))


def registered(server: Server, kind: AppCommandType = AppCommandType.chat_input) -> list[SlashCommand]:
    """The commands of this kind that the bot has synced."""
    return [
        SlashCommand(" ".join(path), leaf.get("description", ""), leaf.get("options") or [])
        for (_, its_kind), command in sorted(server.env.backend.commands.get(None, {}).items())
        if its_kind == kind.value
        for path, leaf in command_leaves(command)
    ]


def parse(line: str, server: Server) -> tuple[SlashCommand, dict[str, Any]]:
    """The command and its options' values. Words before the first `name:` go to the options that they fit."""
    for command in registered(server):
        if named := re.match(rf"/{re.escape(command.name)}(\s+|$)", line, re.IGNORECASE):
            break
    else:
        raise WhoSangError(f"There is no command {line.split()[0]} like that. Type / to list them.")
    options = {option["name"]: option for option in command.options}
    bare, *pairs = re.split(rf"(?:^|\s)({'|'.join(options) or '(?!)'}):", line[named.end() :])
    values = {n: _value(options[n], text.strip(), server) for n, text in zip(pairs[::2], pairs[1::2], strict=True)}
    bare = bare.strip()
    # An optional box with suggestions would swallow any text, so it comes last.
    for option in sorted(command.options, key=lambda o: bool(o.get("autocomplete") and not o.get("required"))):
        if bare and option["name"] not in values:
            takes_all = option["type"] == OptionType.string.value and not option.get("choices")
            text = bare if takes_all else bare.split()[0]
            try:
                values[option["name"]] = _value(option, text, server)
            except WhoSangError:
                continue
            bare = bare[len(text) :].strip()
    if bare:
        raise WhoSangError(f"“{bare[:40]}” fits no option of {command.usage}")
    return command, values


def upload(name: str) -> tuple[str, bytes]:
    """A local file as an attachment."""
    path = Path(name).expanduser()
    try:
        return path.name, path.read_bytes()
    except (OSError, ValueError) as error:
        raise WhoSangError(f"Cannot attach that file: {error}") from error


def _value(option: Option, text: str, server: Server) -> Any:
    kind = OptionType(option["type"])
    if kind is OptionType.attachment:
        return upload(text)
    if choices := option.get("choices"):
        allowed = {str(choice[key]).lower(): choice["value"] for key in ("name", "value") for choice in choices}
    elif kind is OptionType.boolean:
        allowed = _BOOLEANS
    elif kind in (OptionType.user, OptionType.mentionable):
        allowed = server.players
    elif kind is OptionType.channel:
        allowed = server.guild.channels
    elif kind is OptionType.string:
        return text
    else:
        try:
            return int(text) if kind is OptionType.integer else float(text)
        except ValueError:
            raise WhoSangError(f"{option['name']}: takes a number.") from None
    if (key := text.lower().lstrip("@#")) not in allowed:
        raise WhoSangError(f"{option['name']}: takes one of {', '.join(allowed)}.")
    return allowed[key]
