"""The menu that is offered when several songs or acts match."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import SelectOption, ui

from whosang.chat.buttons import action_id
from whosang.chat.charts.artist import years_active
from whosang.chat.charts.page import Page, Reader
from whosang.library import Artist, Song
from whosang.text.counts import counted

_LISTED = 5
OPTION_LIMIT = 100


class Option(NamedTuple):
    """A song or an act as a menu and autocomplete show it."""

    value: str
    name: str
    detail: str


def song_option(song: Song) -> Option:
    """A song, told apart from others of its title by credit and year."""
    return Option(str(song.id), song.title, f"{song.credit}, {song.year}")


def artist_option(artist: Artist) -> Option:
    """An act, told apart from its namesakes by its years."""
    hits = [song for song in artist.songs if song.weeks]
    return Option(artist.key, artist.name, f"{counted(len(hits), 'hit')}, {years_active(hits)}")


def choice_page(reader: Reader, action: str, options: Sequence[Option]) -> Page:
    """The best-known matches as a list, and all of them as a menu that calls the action."""
    lines = [f"**{reader.safe(option.name)}** – {reader.safe(option.detail)}" for option in options[:_LISTED]]
    if len(options) > _LISTED:
        lines.append(f"…and {len(options) - _LISTED} more in the menu.")
    menu = ui.Select[ui.View](
        custom_id=action_id(action, reader.user),
        placeholder="Pick one",
        options=[
            SelectOption(label=reader.label(name, OPTION_LIMIT), description=reader.label(detail), value=value)
            for value, name, detail in options
        ],
    )
    return Page(reader.embed(f"Which {action} do you mean?", "\n".join(lines)), [menu])
