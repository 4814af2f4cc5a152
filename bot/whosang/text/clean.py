"""Reduce a lyric site's page, or a paste from one, to the words that are sung."""

import re
import unicodedata

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "´": "'", "“": '"', "”": '"', "\r": None}
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u202a\u202b\u202c\u202d\u202e")
)
# Genius marks its pages by swapping in a Cyrillic letter that looks like "e".
_WATERMARK = re.compile(r"(?<=[A-Za-z'])\u0435|\u0435(?=[A-Za-z'])")
_HEADER = re.compile(r"\A[^\n]{0,600}?\sLyrics(?=\S|\s*\[|[ \t]*\n|\Z)")
_TAIL = re.compile(r"(?:\d[\d.]{0,8}K?)?Embed\s*\Z")
_ADVERT = re.compile(r"See (?:(?!See )[^\n]){1,80} Live ?Get tickets as low as \$\d+|You might also like")
_BRACKETED = re.compile(r"[\[{][^\[\]{}]{0,300}[\]}]")
_SECTION = (
    r"(?:(?:pre|post)[- ]?)?(?:chorus|verse|bridge|intro|outro|hook|refrain|interlude|instrumental|spoken|repeat)"
    r"|(?:guitar|sax|saxophone|piano|organ|drum|harmonica) (?:solo|break)"
)
_QUALIFIER = r"x?\d+x?|and|until|till|to|fade|out|twice|times|break|solo|one|two|three|four|i{1,3}|first|last"
_SECTION_NAME = rf"(?:{_SECTION})(?:[\W_]{{0,4}}(?:{_SECTION}|{_QUALIFIER})){{0,5}}"
_TAG_LINE = re.compile(
    rf"[\W_]*(?:{_SECTION_NAME}(?:[\W_]*|\s*(?::|\s-\s|\(|w/).{{0,40}})|fade[\W_]*)|\((?:solo|fade out|x?\dx?)\)",
    re.IGNORECASE,
)
_INLINE_TAG = re.compile(rf"\((?:{_SECTION_NAME}|x ?\d+|\d+ ?x):?\)|^{_SECTION_NAME} ?:", re.IGNORECASE)
_STRAY_BRACKET = re.compile(r"^[\[{].*|^[^\[{]{0,40}[\]}]$|[\[\]{}]")


def plain(text: str) -> str:
    """The text with straight quotes, ordinary spaces and no invisible characters."""
    if text.isascii():
        return text.replace("\r", "").replace("`", "'")
    return _WATERMARK.sub("e", unicodedata.normalize("NFKC", text.translate(_PLAIN)))


def clean_lyrics(text: str) -> str:
    """The sung lines, with one empty line between stanzas: no header, advert or section tag."""
    text = _HEADER.sub("", plain(text).strip())
    text = text[:-40] + _TAIL.sub("", text[-40:])
    text = _BRACKETED.sub(_without_tag, _ADVERT.sub("\n", text))
    lines = (_sung(" ".join(line.split())) for line in text.split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _without_tag(tag: re.Match[str]) -> str:
    """A tag that opens a line starts a stanza; one inside a line just goes."""
    return "\n" if tag.start() == 0 or tag.string[tag.start() - 1] == "\n" else " "


def _sung(line: str) -> str:
    if _TAG_LINE.fullmatch(line):
        return ""
    trimmed = _INLINE_TAG.sub("", _STRAY_BRACKET.sub("", line))
    return line if trimmed == line else _sung(" ".join(trimmed.split()))
