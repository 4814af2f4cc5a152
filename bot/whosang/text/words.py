"""Words as the games and the look-up compare them."""

import re

from anyascii import anyascii

_WORD = re.compile(r"[a-z0-9]+")


def words(text: str) -> list[str]:
    """The lower-case words of a text, without accents or apostrophes."""
    return _WORD.findall((text if text.isascii() else anyascii(text)).lower().replace("'", ""))
