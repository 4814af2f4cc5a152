"""Prints the channel as it changes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

from rich.console import Console
from rich.text import Text
from simcord.backend.models import Message

from whosang.chat.demo.controls import controls_of
from whosang.chat.demo.markup import Markup
from whosang.chat.demo.server import Server

MAX_WIDTH = 100


class Screen:
    """Shows each of the bot's messages when it is sent, and again when it is edited."""

    def __init__(self, server: Server, console: Console) -> None:
        self.server = server
        self.console = console
        self._shown: dict[int, str] = {}
        self._reactions: set[tuple[int, str]] = set()
        self._order: dict[int, int] = {}  # of the messages that changed since the last refresh
        server.env.backend.subscribers.append(self._hear)

    def _hear(self, event: str, payload: Mapping[str, Any]) -> None:
        if event in ("MESSAGE_CREATE", "MESSAGE_UPDATE"):
            self._order.setdefault(int(payload["id"]), len(self._order))

    def note(self, text: str, style: str = "dim") -> None:
        """A line from the demo itself, not from the bot."""
        self.console.print(Text(text, style), soft_wrap=True)

    def refresh(self) -> None:
        """Print what is new."""
        backend = self.server.env.backend
        order, self._order = self._order, {}
        for message in sorted(self.server.messages(), key=lambda message: order.get(message.id, -1)):
            for reaction in message.reactions:
                if (message.id, reaction.emoji) not in self._reactions:
                    self._reactions.add((message.id, reaction.emoji))
                    self.note(f"WhoSang reacted {reaction.emoji} to “{message.content[:40]}”", "")
            # An edit that only takes the buttons away is not worth printing a message again.
            look = repr((message.content, message.embeds, message.attachments))
            if message.author_id == backend.bot_user.id and self._shown.get(message.id) != look:
                self._print(message, edited=message.id in self._shown)
                self._shown[message.id] = look

    def _print(self, message: Message, *, edited: bool) -> None:
        self.console.print()
        self.console.print(Text.assemble(("WhoSang", "bold magenta"), (self._remarks(message, edited), "dim")))
        markup = Markup(self._name_of, self.server.env.now())
        for line in markup.lines(message.content):
            self._print_line(line, Text("  "))
        for embed in message.embeds:
            for line in _embed_lines(embed, markup):
                self._print_line(line, Text.assemble(("▌ ", f"#{embed.get('color') or 0x808080:06x}")))
        for attachment in message.attachments:
            path = self._save(attachment)
            self.console.print(Text.assemble("  📎 ", (str(path), f"link {path.as_uri()}")), soft_wrap=True)
        if any(control.enabled for control in controls_of(message.components)):
            self._print_controls(message)

    def _remarks(self, message: Message, edited: bool) -> str:
        readers = [name for name, player in self.server.players.items() if self.server.can_see(player, message)]
        remarks = ["edited"] if edited else []
        if message.channel_id != self.server.channel.id:
            remarks.append(f"direct message to {readers[0]}")
        elif message.is_ephemeral:
            remarks.append(f"only {readers[0]} can see this")
        return f" ({', '.join(remarks)})" if remarks else ""

    def _print_line(self, line: Text, margin: Text) -> None:
        width = min(self.console.width, MAX_WIDTH) - len(margin)
        for part in line.wrap(self.console, width) if self.console.is_terminal else [line]:
            self.console.print(margin + part, soft_wrap=True)

    def _print_controls(self, message: Message) -> None:
        row = Text()
        for number, control in enumerate(controls_of(message.components), 1):
            if not control.enabled:
                continue
            button = Text.assemble((f"[{number}]", "bold cyan"), f" {control.label}")
            if row and row.cell_len + button.cell_len > min(self.console.width, MAX_WIDTH) - 2:
                self._print_line(row[:-3], Text("  "))
                row = Text()
            row += button + "   "
        self._print_line(row[:-3], Text("  "))

    def _name_of(self, snowflake: int) -> str:
        backend = self.server.env.backend
        named = backend.users.get(snowflake) or backend.channels.get(snowflake)
        return str(named.name) if named else "unknown"

    def _save(self, attachment: dict[str, Any]) -> Path:
        path = self._folder / f"{len(list(self._folder.iterdir())) + 1}-{Path(attachment['filename']).name}"
        path.write_bytes(self.server.env.backend.cdn.get(attachment["url"]) or b"")
        return path

    @cached_property
    def _folder(self) -> Path:
        """Outlives the demo, so that the pictures of a piped run can be opened afterwards."""
        return Path(mkdtemp(prefix="whosang-demo-"))


def _embed_lines(embed: dict[str, Any], markup: Markup) -> Iterator[Text]:
    if author := embed.get("author"):
        yield Text(author["name"], "dim")
    yield from markup.lines(embed.get("title", ""), "bold")
    yield from markup.lines(embed.get("description", ""))
    for field in embed.get("fields", ()):
        name, value = markup.lines(field["name"], "bold"), markup.lines(field["value"])
        if len(name) == len(value) == 1 and len(name[0]) + len(value[0]) < 76:
            yield Text("  ").join(name + value)
        else:
            yield from name + value
    if footer := embed.get("footer"):
        yield from (Text(line, "dim") for line in footer["text"].splitlines())
