from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.errors import WhoSangError
from whosang.text.dates import Span, long_date, read_date


def read(text):
    return read_date(text, this_year=2026)


@pytest.mark.parametrize(
    "text",
    [
        *("13 July 1985", "1985-07-13", "July 13, 1985", "13/07/1985", "7/13/85", "13.7.1985", "13. 7. 1985"),
        *("the 13th of JULY, 1985", "Sat 13 Jul '85", "19850713", "1985–07–13", "“13 July 1985”", " 1985/7/13 "),
        *("13-Jul-1985", "１９８５-０７-１３", "13\u00a0July\u200b 1985."),
    ],
)
def test_spellings_of_a_day(text):
    assert read(text) == [Span(date(1985, 7, 13), date(1985, 7, 13))]


@pytest.mark.parametrize("text", ["July 1985", "1985-07", "7/1985", "7.1985", "jul 85", "in July ’85", "Jul. 1985"])
def test_spellings_of_a_month(text):
    assert read(text) == [Span(date(1985, 7, 1), date(1985, 7, 31))]


@pytest.mark.parametrize(("text", "year"), [("1985", 1985), ("'85", 1985), ("64", 1964), ("’05", 2005), ("2012", 2012)])
def test_spellings_of_a_year(text, year):
    assert read(text) == [Span(date(year, 1, 1), date(year, 12, 31))]


def test_day_and_month_can_be_ambiguous_but_not_after_a_year():
    assert [span.first for span in read("03/04/1999")] == [date(1999, 3, 4), date(1999, 4, 3)]
    assert [span.first for span in read("04/04/1999")] == [date(1999, 4, 4)]
    assert [span.first for span in read("1999-03-04")] == [date(1999, 3, 4)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("July 13", "needs a year"), ("29 Feb 1985", "cannot read"), ("soon", "cannot read"), ("1" * 61, "too long")],
)
def test_a_bad_date_names_the_cause(text, cause):
    with pytest.raises(WhoSangError, match=cause):
        read(text)


@given(st.dates(date(1958, 1, 1), date(2026, 12, 31)))
def test_every_way_to_write_a_day_includes_that_day(day):
    assert read(long_date(day)) == read(day.isoformat()) == [Span(day, day)]
    for form in ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m-%d-%y", "%b %d %y"):
        assert Span(day, day) in read(day.strftime(form))


@given(st.text() | st.text("0123456789 ./-:'+TZjuly", max_size=20))
def test_any_text_is_read_or_refused(text):
    with suppress(WhoSangError):
        assert all(span.first <= span.last for span in read(text))
