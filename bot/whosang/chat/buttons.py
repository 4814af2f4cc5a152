"""Buttons, menus and forms that outlive a restart.

All their state is in the `custom_id`, as `name:argument:...`, and `bot.actions[name]` is called with the interaction
and the arguments. Clients can read a `custom_id`, so it never holds an answer.
"""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord import ButtonStyle, ui
from discord.http import Route
from discord.webhook.async_ import async_context

from whosang.errors import WhoSangError

_CONFIRM_SECONDS = 120

Action = Callable[..., Awaitable[object]]


def action_id(name: str, *arguments: object) -> str:
    """The `custom_id` that calls an action. No argument may hold a colon."""
    return ":".join(map(str, (name, *arguments)))


def button(
    text: str,
    name: str,
    *arguments: object,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    row: int | None = None,
    disabled: bool = False,
) -> ui.Button[ui.View]:
    """A button that calls the named action."""
    custom_id = action_id(name, *arguments)
    return ui.Button(label=text, custom_id=custom_id, style=style, emoji=emoji, row=row, disabled=disabled)


def confirmation(text: str, name: str, now: float) -> ui.View:
    """A button that confirms a deletion. Its action passes its one argument to `require_prompt`."""
    return view([button(text, name, int(now), style=ButtonStyle.danger)])


def require_prompt(asked_at: str, now: float) -> None:
    """Refuse a `confirmation` that has lapsed, so that an old button cannot be pressed by accident."""
    if now - int(asked_at) > _CONFIRM_SECONDS:
        raise WhoSangError("That confirmation has lapsed. Nothing was deleted.")


def pager(name: str, *arguments: object, page: int, has_more: bool) -> list[ui.Button[ui.View]]:
    """Previous and Next, which call the action with the wanted page as its last argument."""
    return [
        button("Previous", name, *arguments, page - 1, disabled=page <= 0),
        button("Next", name, *arguments, page + 1, disabled=not has_more),
    ]


def view(items: Iterable[ui.Item[Any]]) -> ui.View:
    """A view of these items, which discord.py does not keep in memory."""
    made = ui.View(timeout=None)
    for item in items:
        made.add_item(item)
    made.stop()
    return made


def form(title: str, prompt: str, name: str, *arguments: object, limit: int, long: bool = False) -> ui.Modal:
    """A modal with one text field. Its action finds the text with `form_text`."""
    made = ui.Modal(title=title, custom_id=action_id(name, *arguments))
    style = discord.TextStyle.paragraph if long else discord.TextStyle.short
    made.add_item(ui.Label(text=prompt, component=ui.TextInput(custom_id="text", style=style, max_length=limit)))
    made.stop()
    return made


def form_text(interaction: discord.Interaction[Any]) -> str:
    """What was typed into a `form`."""
    data: Any = interaction.data
    return str(data["components"][0]["component"]["value"])


async def whisper(interaction: discord.Interaction[Any], text: str | None = None, **message: Any) -> None:
    """Answer an interaction so that only its user sees it."""
    if interaction.response.is_done():
        await interaction.followup.send(text or "", ephemeral=True, **message)
    elif message:
        await interaction.response.send_message(text, ephemeral=True, **message)
    else:
        await _whisper_text(interaction, text)


async def _whisper_text(interaction: discord.Interaction[Any], text: str | None) -> None:
    """What every click ends in. `send_message` also has Discord send the message back, and parses it for nobody."""
    path = "/interactions/{webhook_id}/{webhook_token}/callback"
    route = Route("POST", path, webhook_id=interaction.id, webhook_token=interaction.token)
    kind = discord.InteractionResponseType.channel_message
    data: Any = {"content": text, "flags": discord.MessageFlags.ephemeral.flag, "allowed_mentions": {"parse": []}}
    await async_context.get().request(route, interaction._session, payload={"type": kind.value, "data": data})
    interaction.response._response_type = kind


async def answer(interaction: discord.Interaction[Any], **message: Any) -> discord.Message:
    """Answer an interaction with a message for the whole channel."""
    if interaction.response.is_done():
        return await interaction.followup.send(wait=True, **message)
    posted = (await interaction.response.send_message(**message)).resource
    return posted if isinstance(posted, discord.Message) else await interaction.original_response()
