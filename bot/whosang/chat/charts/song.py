"""One song's run."""

from whosang.chat.buttons import button
from whosang.chat.charts.page import Page, Reader
from whosang.chat.charts.week import ROWS
from whosang.errors import WhoSangError
from whosang.library.charts import run_of
from whosang.plots.charts import run_picture
from whosang.text.counts import counted
from whosang.text.dates import long_date
from whosang.text.genres import genre_label

_ACT_BUTTONS = 4


def song_page(reader: Reader, song_id: str) -> Page:
    """Its peak, weeks and genre, with a plot where the library has its weekly ranks."""
    library = reader.library
    if (song := library.songs.get(int(song_id))) is None:
        raise WhoSangError("That song is no longer in my library.")
    run = run_of(library, song)
    peak_week = next((week for week, rank in run.items() if rank == song.peak), None)
    peak = f"Number {song.peak}"
    if peak_week:
        held = list(run.values()).count(song.peak)
        peak += f"{f' for {held} weeks, first' if held > 1 else ''} on {long_date(peak_week)}"
    last = (
        "still on the latest chart" if song.last_week == library.weeks[-1] else f"last on {long_date(song.last_week)}"
    )
    embed = reader.embed(reader.safe(song.title, 200), reader.safe(song.credit, 200))
    embed.add_field(name="Peak", value=peak, inline=False)
    embed.add_field(
        name="On the chart", value=f"{counted(song.weeks, 'week')} from {long_date(song.debut)}, {last}", inline=False
    )
    embed.add_field(name="Genre", value=genre_label(song.genre) or "Not tagged")
    embed.add_field(name="Chart points", value=f"{song.points:,}")
    acts = [library.artists[key] for key in song.artists[:_ACT_BUTTONS]]
    items = [button(reader.label(act.name), "artist", reader.user, act.key, 0) for act in acts]
    if not library.has_weekly_rows:
        return Page(embed, items)
    items.append(button("Its peak week", "chart", reader.user, peak_week, (song.peak - 1) // ROWS))
    return Page(embed, items, run_picture(song, run))
