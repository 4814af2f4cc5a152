"""One week's chart."""

from datetime import date

from discord import ui

from whosang.chat.buttons import button, pager
from whosang.chat.charts.page import Page, Reader
from whosang.library.charts import Position, positions, week_after, week_on
from whosang.text.dates import long_date

ROWS = 20
_NEW_ENTRIES = 5


def week_page(reader: Reader, day: str, page: str = "0") -> Page:
    """A page of the chart on a day."""
    library, number = reader.library, int(page)
    week = week_on(library, date.fromisoformat(day))
    chart = positions(library, week)
    title = f"The Hot 100 of {long_date(week)}"
    items: list[ui.Button[ui.View]] = []
    if library.has_weekly_rows:
        rows = "\n".join(_row(reader, week, position) for position in chart[number * ROWS :][:ROWS])
        embed = reader.embed(title, rows, "▲▼ places moved, RE a return, wk weeks on the chart.")
        items += pager("chart", reader.user, week, page=number, has_more=len(chart) > (number + 1) * ROWS)
    else:
        song, weeks = chart[0].song, chart[0].weeks
        top = f"{reader.song(song)}\nWeek {weeks} of its {song.weeks_at_one} at number one."
        embed = reader.embed(title).add_field(name="Number one", value=top, inline=False)
        entries = sorted((song for song in library.charted if song.debut == week), key=lambda song: -song.points)
        lines = [f"{reader.song(s)} · peak {s.peak}" for s in entries]
        if lines:
            embed.add_field(name="Biggest new entries", value="\n".join(lines[:_NEW_ENTRIES]), inline=False)
    for text, steps in (("Week before", -1), ("Week after", 1)):
        if other := week_after(library, week, steps):
            items.append(button(text, "chart", reader.user, other, 0))
    return Page(embed, items)


def which_day_page(reader: Reader, days: list[date]) -> Page:
    """Asks back a date such as 03/04/1999."""
    embed = reader.embed("Which date do you mean?", " or ".join(map(long_date, days)) + "?")
    return Page(embed, [button(long_date(day), "chart", reader.user, day, 0) for day in days])


def _row(reader: Reader, week: str, position: Position) -> str:
    song = position.song
    if position.last_rank is None:
        move = "NEW" if song.debut == week else "RE"
    else:
        rise = position.last_rank - position.rank
        move = f"{'▲' if rise > 0 else '▼'}{abs(rise)}" if rise else "="
    return f"`{position.rank:>3} {move:>3}` {reader.song(song)} · {position.weeks}\u00a0wk"
