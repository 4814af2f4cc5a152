"""Turns each typed line into something that a player does."""

import re
from dataclasses import dataclass, field
from typing import Any

import simcord
from discord import AppCommandType
from simcord.backend.models import Message

from whosang.chat.demo import slash
from whosang.chat.demo.controls import Control, Field, controls_of, fields_of
from whosang.chat.demo.screen import Screen
from whosang.chat.demo.server import PLAYERS
from whosang.errors import WhoSangError

CONTROLS = {
    "press": ("LABEL", "press a button by its label; a bare number does it too"),
    "as": ("NAME", f"switch player; {PLAYERS[0]} may manage the server"),
    "wait": ("[30s|5m|2h|1d]", "skip time; alone, to the next thing that the bot does"),
    "reply": ("TEXT", "reply to the latest message from a player"),
    "menu": ("NAME", "use a right-click command on the latest message from a player"),
    "attach": ("FILE [TEXT]", "send a message with a file"),
    "suggest": ("/COMMAND TEXT", "show what Discord would offer for the last option"),
    "cancel": ("", "close a form"),
    "help": ("", "show this list; / lists the bot's commands"),
    "quit": ("", "leave"),
}
_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600, "d": 86400}
MAX_MESSAGE = 2000


@dataclass
class _Form:
    shown: simcord.InteractionResult
    blanks: list[Field]
    values: dict[str, str] = field(default_factory=dict)


class Session:
    """One person at the keyboard, who plays each player in turn."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self.server = screen.server
        self.player = self.server.player(PLAYERS[0])
        self.finished = False
        self._form: _Form | None = None

    @property
    def prompt(self) -> str:
        """Who is typing, or which box of a form they are filling in."""
        return f"{self._form.blanks[0].label}: " if self._form else f"{self.player.name}> "

    async def enter(self, line: str) -> None:
        """Act on one line and print what follows from it."""
        async with self.server.turn:
            try:
                await self._act(line.strip())
            except (WhoSangError, simcord.SetupError, simcord.BackendError) as error:
                self.screen.note(str(error), "yellow")
            self.screen.refresh()

    async def _act(self, line: str) -> None:
        if control := re.fullmatch(r":([a-z]+)(?:\s+(.*))?", line, re.DOTALL | re.IGNORECASE):
            if control[1].lower() not in CONTROLS:
                raise WhoSangError(f"There is no :{control[1]}. Type :help for the list.")
            await getattr(self, f"_{control[1].lower()}")(control[2] or "")
        elif self._form:
            await self._fill(self._form, _with_newlines(line))
        elif line == "/":
            for command in slash.registered(self.server):
                self.screen.note(f"{command.usage}\n    {command.description}", "")
        elif line.startswith("/"):
            command, values = slash.parse(_with_newlines(line), self.server)
            self._follow(await self.player.slash(self.server.channel, command.name, **values))
        elif re.fullmatch(r"\d{1,2}", line) and self._pressable():
            await self._press(line)
        elif line:
            before = self.server.activity()
            await self._send(line)
            if line.startswith("!") and self.server.activity() == before:
                self.screen.note("The bot let that pass. /help lists its commands.")

    async def _send(self, text: str, *, attachments: tuple[tuple[str, bytes], ...] = (), reply_to: Any = None) -> None:
        mentions = {user.name.lower(): f"<@{user.id}>" for user in self.server.env.backend.users.values()}
        text = re.sub(r"@(\w+)", lambda m: mentions.get(m[1].lower(), m[0]), _with_newlines(text))
        if len(text) > MAX_MESSAGE:  # Discord turns a long paste into a file, and leaves a command typed before it
            command = re.match(r"(!|<@\d+>\s+)\w+\s|", text)
            assert command
            attachments += (("message.txt", text[command.end() :].encode()),)
            text = command[0].strip()
        await self.player.send(self.server.channel, text, attachments=attachments, reply_to=reply_to)

    def _pressable(self) -> list[tuple[Message, list[Control]]]:
        """The messages on which this player can press something, newest first."""
        visible = (m for m in reversed(self.server.messages()) if self.server.can_see(self.player, m))
        with_controls = ((message, controls_of(message.components)) for message in visible)
        return [(message, controls) for message, controls in with_controls if any(c.enabled for c in controls)]

    async def _press(self, wanted: str) -> None:
        pressable = self._pressable()
        if re.fullmatch(r"\d{1,2}", wanted):
            found = [(m, c) for m, controls in pressable[:1] for n, c in enumerate(controls, 1) if n == int(wanted)]
        else:
            found = [(m, c) for m, controls in pressable for c in controls if wanted.lower() in c.label.lower()]
            found.sort(key=lambda pair: (-pair[0].id, pair[1].label.lower() != wanted.lower()))
        if not (found and found[0][1].enabled):
            raise WhoSangError(f"There is no button “{wanted}” to press.")
        message, control = found[0]
        target = simcord.ResponseMessage(self.server.env, message)
        presser = self.player if message.channel_id == self.server.channel.id else self.player.user
        self.screen.note(f"{self.player.name} pressed “{control.label}”")
        if control.option is None:
            self._follow(await presser.click(target, custom_id=control.custom_id))
        else:
            self._follow(await presser.select(target, [control.option], custom_id=control.custom_id))

    def _follow(self, result: simcord.InteractionResult) -> None:
        if not result.acknowledged:
            raise WhoSangError("This interaction failed: the bot did not answer it.")
        if result.modal:
            self._form = _Form(result, fields_of(result.modal))
            self.screen.note(f"The form “{result.modal['title']}” opens. Fill it in, or type :cancel.")

    async def _fill(self, form: _Form, text: str) -> None:
        form.values[form.blanks.pop(0).custom_id] = text
        if not form.blanks:
            self._form = None
            self._follow(await self.player.submit_modal(form.shown, form.values))

    def _latest_from_a_player(self) -> simcord.ResponseMessage:
        for message in reversed(self.server.messages()):
            if message.author_id != self.server.env.backend.bot_user.id:
                return simcord.ResponseMessage(self.server.env, message)
        raise WhoSangError("No player has said anything yet.")

    async def _as(self, name: str) -> None:
        if not re.fullmatch(r"@?\w{1,32}", name):
            raise WhoSangError(f"Give a one-word name, such as :as {PLAYERS[1]}")
        self.player, self._form = self.server.player(name.lstrip("@").lower()), None

    async def _wait(self, span: str) -> None:
        if not span:
            await self.server.skip_to_next_event(limit=600)
        elif (given := re.fullmatch(r"(\d+(?:\.\d+)?)\s*([smhd]?)[a-z]*", span.lower())) and (
            seconds := float(given[1]) * _SECONDS[given[2]]
        ) <= 400 * _SECONDS["d"]:
            until = self.server.env.now().timestamp() + seconds
            while await self.server.skip_to_next_event(limit=until - self.server.env.now().timestamp()):
                self.screen.refresh()  # as it happens, or a question would be edited away before it was shown
            await self.server.skip(max(until - self.server.env.now().timestamp(), 0))
        else:
            raise WhoSangError("Give a time of up to 400 days, such as :wait 30s, :wait 5m or :wait 1d")

    async def _reply(self, text: str) -> None:
        await self._send(text, reply_to=self._latest_from_a_player())

    async def _menu(self, wanted: str) -> None:
        names = [command.name for command in slash.registered(self.server, AppCommandType.message)]
        if not (found := [name for name in names if wanted and wanted.lower() in name.lower()]):
            raise WhoSangError(f"The right-click commands are: {', '.join(names)}")
        self._follow(await self.player.context_menu(self.server.channel, found[0], self._latest_from_a_player()))

    async def _attach(self, rest: str) -> None:
        name, _, text = rest[1:].partition('"') if rest.startswith('"') else rest.partition(" ")
        await self._send(text.strip(), attachments=(slash.upload(name),))

    async def _suggest(self, line: str) -> None:
        command, values = slash.parse(line or "/", self.server)
        if not values:
            raise WhoSangError(f"Start to fill in an option of {command.usage}")
        option, typed = values.popitem()
        for choice in await self.player.autocomplete(self.server.channel, command.name, option, typed, **values):
            self.screen.note(f"  {choice['name']}", "")

    async def _cancel(self, _: str) -> None:
        self._form = None

    async def _help(self, _: str) -> None:
        for name, (arguments, job) in CONTROLS.items():
            self.screen.note(f"  {f':{name} {arguments}':<24} {job}", "")

    async def _quit(self, _: str) -> None:
        self.finished = True


def _with_newlines(text: str) -> str:
    """A line of a pipe cannot hold a line break, so `\\n` stands for one."""
    return text.replace("\\n", "\n")
