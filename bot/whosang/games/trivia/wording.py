"""How questions name songs and measures."""

from whosang.library import Song
from whosang.text.counts import counted
from whosang.text.dates import long_date

LONGEST_CHOICE = 76  # a button's label, less room for a letter in front
POINTS = "100 points for a week at number one, down to 1 for a week at 100"


def label(song: Song) -> str:
    """A song as a choice."""
    return f"{song.title} – {song.credit}"


def named(song: Song) -> str:
    """A song in a sentence."""
    return f"“{song.title}” by {song.credit}"


def story(song: Song) -> str:
    """A song's run in one line."""
    peak = f"spent {counted(song.weeks_at_one, 'week')} at number one" if song.peak == 1 else ""
    return f"{named(song)} entered the chart on {long_date(song.debut)} and {peak or f'peaked at number {song.peak}'}."
