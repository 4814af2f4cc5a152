"""What a player can press on a message, and fill in on a form."""

from dataclasses import dataclass
from typing import Any

from discord import ComponentType
from simcord.components import walk_components


@dataclass(frozen=True)
class Control:
    """A button, or one option of a menu."""

    label: str
    custom_id: str
    enabled: bool
    option: str | None = None


@dataclass(frozen=True)
class Field:
    """A text box on a form."""

    label: str
    custom_id: str


def controls_of(components: list[dict[str, Any]]) -> list[Control]:
    """A message's controls, in the order in which the demo numbers them."""
    controls = []
    for part in walk_components(components):
        if custom_id := part.get("custom_id"):
            enabled = not part.get("disabled")
            if "options" in part:
                controls += [Control(_label(option), custom_id, enabled, option["value"]) for option in part["options"]]
            else:
                controls.append(Control(_label(part), custom_id, enabled))
    return controls


def fields_of(modal: dict[str, Any]) -> list[Field]:
    """A form's text boxes. Each one's label is its own or its wrapper's."""
    return [
        Field(part.get("label") or row.get("label", ""), part["custom_id"])
        for row in modal["components"]
        for part in walk_components(row)
        if part["type"] == ComponentType.text_input.value
    ]


def _label(part: dict[str, Any]) -> str:
    return f"{(part.get('emoji') or {}).get('name', '')} {part.get('label') or ''}".strip()
