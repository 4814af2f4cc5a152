"""Dates as people type and read them."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, datetime
from typing import NamedTuple

from anyascii import anyascii
from dateutil import parser

from whosang.errors import WhoSangError

_LONGEST = 60
_EXAMPLES = "Try `13 July 1985`, `1985-07-13`, `July 1985` or `1985`."
_YEAR_FIRST = re.compile(r"\D*\d{4}(?:\D|\d{4})")
# A part that the text leaves out shows as a difference between two readings, one with each of these as its default.
_DEFAULTS = datetime(4, 1, 1), datetime(8, 3, 15)


class Span(NamedTuple):
    """A day, a month or a year."""

    first: date
    last: date


class _Past(parser.parserinfo):
    """Reads a two-digit year as the latest such year that has begun: 64 is 1964."""

    def __init__(self, this_year: int) -> None:
        super().__init__()
        self._latest = this_year

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year > 99 else self._latest - (self._latest - year) % 100


def long_date(day: date | str) -> str:
    """A date, or a week as the library stores it, as 13 July 1985."""
    day = date.fromisoformat(day) if isinstance(day, str) else day
    return f"{day.day} {day:%B} {day.year}"


def read_date(text: str, this_year: int) -> list[Span]:
    """Every meaning of a typed date: two for 03/04/1999, one for most."""
    if len(text) > _LONGEST:
        raise WhoSangError(f"That is too long for a date. {_EXAMPLES}")
    years = _Past(this_year)
    text = re.sub(r"'(\d\d)\b(?!')", lambda short: f" {years.convertyear(int(short[1]))}", anyascii(text).lower())
    text = re.sub(r"""["'`]|\b(?:the|in|week)\b""", " ", text).strip(" .!?")
    text = re.sub(r"(?<=\d)\.", "/", re.sub(r"\.\s+", " ", text))  # or 7.1985 would be read as a fraction
    spans = set()
    for day_first in (False,) if _YEAR_FIRST.match(text) else (False, True):
        with suppress(ValueError, ArithmeticError):
            one, other = (
                parser.parse(text, years, default=default, dayfirst=day_first, ignoretz=True).date()
                for default in _DEFAULTS
            )
            if one.year != other.year:
                raise WhoSangError(f"That date needs a year. {_EXAMPLES}")
            spans.add(_span(one, other))
    if not spans:
        raise WhoSangError(f"I cannot read that as a date. {_EXAMPLES}")
    return sorted(spans)


def _span(one: date, other: date) -> Span:
    if one == other:
        return Span(one, one)
    if one.month == other.month:
        return Span(one.replace(day=1), one.replace(day=monthrange(one.year, one.month)[1]))
    if one.day == other.day:
        raise ValueError("a day without a month")
    return Span(date(one.year, 1, 1), date(one.year, 12, 31))
