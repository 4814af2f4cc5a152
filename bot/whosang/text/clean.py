"""Reduce a lyric site's page, or a paste from one, to the words that are sung."""

import re
import unicodedata

_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "`": "'", "´": "'", "“": '"', "”": '"', "\r": None}
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad\u202a\u202b\u202c\u202d\u202e")
)
# Genius marks its pages by swapping in a Cyrillic letter that looks like "e".
_WATERMARK = re.compile(r"(?<=[A-Za-z'])\u0435|\u0435(?=[A-Za-z'])")
_GARBLED = re.compile("[âÂ]€([™˜~œ¦\x9d]?)")  # what some transcribers' editors made of curly quotes
_UNGARBLED = {"™": "'", "˜": "'", "~": "'", "¦": "..."}
_CHUNK = 2000  # normalising takes quadratic time in a run of combining marks

_HEADER = re.compile(
    r"\A[^\n]{0,600}?(?:\A|\s)Lyrics(?=[^\s,;!?.]|\.\.|\s{0,9}\[|[ \t]{0,9}\n)(?:[^\[]{0,900}?Read More\b)?"
)
_TAIL = re.compile(r"(?:\d[\d.]{0,8}K?)?Embed\s*\Z")
_ADVERT = re.compile(r"See (?:(?!See )[^\n]){1,80} Live ?Get tickets as low as \$\d*|You might also like")
_BRACKETED = re.compile(r"[\[{][^\[\]{}]{0,300}[\]}]")
_CUT_TAG = re.compile(r"^[\[{].{0,60}$|^[^\[{]{0,40}[\]}]$")
_BRACKET = re.compile(r"[\[\]{}]")

_LONGEST_NOTE = 140  # a longer line is taken for a paste that lost its line breaks, and is never dropped whole
_ROLE = "words|music|lyrics|written|produced|composed|arranged|conducted|recorded|performed|submitted|transcribed"
_SITE_NOTE = re.compile(
    rf"^\W*(?i:(?:{_ROLE})(?:(?: and | & |, |/)(?:{_ROLE}))*(?: ?:| by ?:| by (?=(?-i:[A-Z]))))"
    r"|^\W*(?i:artist|title|album|song|(?:song)?writers?(?:\(s\))?|composers?|source|read more) ?:"
    r"|^\W*(?i:lyrics (?:courtesy|are copyright|powered|licensed|provided)|copyright:? \d|recorded .*\d{4})"
    r"|^\W*(?i:peak billboard|peaked at (?:#|number|no\b)|(?:pop chart )?# ?\d+ (?:in )?.*\d{4})"
    r"|[©℗]|(?i:all rights reserved|top40db|metrolyrics|azlyrics|musixmatch|lyricfind|correspond with lyrics)"
    r"|\((?:ASCAP|BMI)\)|(?:\bMusic\b.*|, )\b(?:ASCAP|ascap|BMI)$|\bPublished by [A-Z]|^\(Publisher\b"
    r"|for personal use and research|lyrics printed on album|with many lyrics variations|^SPOKEN while"
    r"|^(?:\d+ Contributors?|Translations|Lyrics|Words and music by)$"
)

_SECTION = r"(?:(?:pre|post)[- ]?)?(?:chorus|verse|bridge|intro|outro|hook|refrain|interlude|instrumental)"
_TIMES = r"x ?\d{1,2}|\d{1,2} ?x(?:'s)?"
_INSTRUMENT = "guitar|sax|saxophone|piano|organ|drums?|harmonica|bass|keyboard|trumpet|trombone|bugle|slide|musical"
_CUE = rf"{_SECTION}|repeats?|spoken|(?:{_INSTRUMENT}) (?:solo|break)|{_TIMES}"
_FILLER = (
    rf"{_INSTRUMENT}|\d{{1,2}}(?:st|nd|rd|th)?|[bcx]|i{{2,3}}|and|then|until|till?|to|from|above|below|again|twice"
    r"|times?|one|two|three|four|first|second|third|last|final|fades?|out|end|ad|libs?|part|variation|music|vamp|solo"
    r"|break"
)


def _made_of(cue: str, filler: str) -> str:
    """A pattern for a phrase that has a cue word and nothing but cues and fillers."""
    return rf"(?=.*\b(?:{cue})(?![a-z]))[\W_]*+(?:(?:{cue}|{filler})(?![a-z])[\W_]*+)++"


_DIRECTION = re.compile(
    _made_of(_CUE, rf"{_FILLER}|[ai]\W*$") + r"|repeat\b.*\b(?:chorus|verse)\b.*|\W*fade\W*|\((?:\d|fade out)\)"
    r"|\W*instrumental (?:[&(]|while|bridge).*|\W*(?:\w+ )?instrumental \w+\W*|\W*repeat\W.*:|\(\W?repeats?\b[^)]*"
    rf"|{_SECTION}(?: \d \(.*\)|/\w+)|\W*(?:said|intro|harmonica)\b.*\b(?:during|behind|over)\b.*(?:chorus|verse).*",
    re.IGNORECASE,
)
_ASIDE_DIRECTION = re.compile(
    _made_of(f"{_CUE}|fades?|solo|ad.libs?|repeated", f"{_FILLER}|the|of|song|many|over|scratched")
    + rf"|\W*(?:{_SECTION}\b(?! (?:me|it|up|over|of)\b)|repeats?\b(?! (?:it|after|that|me)\b)).*"
    + r"|(?:\S+ ){0,3}(?:chorus|instrumental|interlude)\b.*",
    re.IGNORECASE,
)
_NUMBERED = rf"(?:{_SECTION}|spoken)(?:/{_SECTION})?(?: ?\d| one| two| three| four)?"
_SINGERS_TAG = re.compile(rf"\W*(?i:{_NUMBERED}) ?(?::| - |\(|w/)(?: ?\S+|(?:\W*+(?:[A-Z\d]\S*+|and))*\W*)")
_ASIDE = re.compile(r"\(([^()]{1,90})\)|(?<!\S)\*([^*()]{1,30})\*(?!\S)")
_LEADING_TAG = re.compile(rf"^(?:{_NUMBERED} ?: ?|instrumental--)+", re.IGNORECASE)
_TRAILING_TIMES = re.compile(rf"(?<!\bthe)(?<!\bmy)(?<!\ban)(?<!\bthat) (?:{_TIMES})$", re.IGNORECASE)
# Most lines have none of these, and skip every other test.
_SUSPECTS = (
    *"0123456789:()[]{}*©℗",
    *("chorus", "verse", "bridge", "tro", "hook", "refrain", "interlude", "instrum", "repeat", "spoken", "solo"),
    *("break", "fade", " by ", "lyric", "rights", "music", "transl", "peak", "bmi", "research"),
)


def plain(text: str) -> str:
    """The text with straight quotes, ordinary spaces and no invisible characters."""
    if text.isascii():
        return text.replace("\r", "").replace("`", "'")
    text = _GARBLED.sub(lambda mark: _UNGARBLED.get(mark[1], '"'), text).translate(_PLAIN)
    chunks = (unicodedata.normalize("NFKC", text[start : start + _CHUNK]) for start in range(0, len(text), _CHUNK))
    return _WATERMARK.sub("e", "".join(chunks))


def clean_lyrics(text: str) -> str:
    """The sung lines, with one empty line between stanzas: no header, advert, writers' credit or section tag."""
    text = plain(text).strip()
    if "Lyrics" in text:
        text = _HEADER.sub("", text, count=1)
    text = text[:-40] + _TAIL.sub("", text[-40:])
    if "Get tickets" in text or "might also like" in text:
        text = _ADVERT.sub("\n", text)
    if "[" in text or "{" in text:
        text = _BRACKETED.sub(_without_tag, text)
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    if len(lines) == 1:  # a flattened paste: a site's note at its end must not take the words with it
        return _without_directions(lines[0])
    suspects = list(filter("\n".join(lines).lower().__contains__, _SUSPECTS))
    sung = {line: _sung(line) for line in set(lines) if any(map(line.lower().__contains__, suspects))}
    return join_lines([sung.get(line, line) for line in lines])


def join_lines(lines: list[str]) -> str:
    """The lines as one text, with at most one empty line in a row."""
    return re.sub(r"\n\n\n+", "\n\n", "\n".join(lines)).strip()


def _without_tag(tag: re.Match[str]) -> str:
    """A tag that opens a line starts a stanza; one inside a line just goes."""
    return "\n" if tag.start() == 0 or tag.string[tag.start() - 1] == "\n" else " "


def _sung(line: str) -> str:
    if _is_note(line):
        return ""
    rest = _without_directions(_CUT_TAG.sub("", line))
    return rest if rest == line or (any(map(str.isalpha, rest)) and not _is_note(rest)) else ""


def _without_directions(line: str) -> str:
    rest = _ASIDE.sub(_sung_aside, _BRACKET.sub("", line))
    return _TRAILING_TIMES.sub("", _LEADING_TAG.sub("", " ".join(rest.split()))).strip()


def _is_note(line: str) -> bool:
    if len(line) > _LONGEST_NOTE:
        return False
    return bool(_DIRECTION.fullmatch(line) or _SINGERS_TAG.fullmatch(line) or _SITE_NOTE.search(line))


def _sung_aside(aside: re.Match[str]) -> str:
    """Brackets hold backing vocals as often as directions, and asterisks may be Discord's italics."""
    if aside[1] and aside.string[max(0, aside.start() - 20) : aside.start()].lower().endswith(f"{aside[1].lower()} "):
        return aside[0]  # an echo, as in "going solo (solo)"
    pattern = _ASIDE_DIRECTION if aside[1] else _DIRECTION
    return "" if pattern.fullmatch(aside[1] or aside[2]) else aside[0]
