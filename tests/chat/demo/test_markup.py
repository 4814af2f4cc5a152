"""Discord's markup as terminal text."""

from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from whosang.chat.demo.markup import Markup
from whosang.chat.render import label, safe

MARKUP = Markup(lambda _: "alice", datetime.fromtimestamp(1000, UTC))


def shown(source):
    return "\n".join(line.plain for line in MARKUP.lines(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("**bold**, *slanted* and `a * b`", "bold, slanted and a * b"),
        ("<@12> in <#34> ran </daily:56>", "@alice in #alice ran /daily"),
        ("<t:1025:R>, <t:880:R>, <t:87400:R>", "in 25 seconds, 2 minutes ago, in 1 day"),
        ("[Listen](https://example.invalid)", "Listen"),
        ("## Top\n-# small\n> quoted", "Top\nsmall\n  quoted"),
        ("a\n```py\n**as is**\n```\nb", "a\n**as is**\nb"),
        ("[bold]P!nk[/] & \\*NSYNC", "[bold]P!nk[/] & *NSYNC"),
    ],
)
def test_it_reads_as_in_discord(source, expected):
    assert shown(source) == expected


@given(st.text("ab *_~|`[]()<>#-\\1.", min_size=1).map(lambda text: f"x{text}x"))
def test_what_the_bot_escapes_comes_back_as_it_was(text):
    assert shown(safe(text, 1000)) == label(text, 1000)
