"""Dates as people type and read them."""

from datetime import date


def long_date(day: date | str) -> str:
    """A date, or a week as the library stores it, as 13 July 1985."""
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return f"{day.day} {day:%B} {day.year}"
