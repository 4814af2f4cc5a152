"""Clean a lyrics page whose song is known, and so whose singers' names can be told from its words."""

import re
from collections.abc import Collection

from whosang.text.clean import clean_lyrics, join_lines
from whosang.text.names import title_key

WORDS_IN_A_SONG = range(30, 2001)  # outside this, a page is a stub or not a song
_HEADING_LINES = 6
_SPEAKER = re.compile(r"(?:[A-Z][\w.'-]*+ ?|& |and ){1,4}:|.*(?:\b[A-Z]{3,} \(?with [A-Z]{3,}|[A-Z]{3}\), ).*")
_LABEL = re.compile(r"^(?:([^:(]{2,40}): ?|[^\w(]*\(([^()]{2,40})\)\W*$)")
_SLEEVE_NOTE = re.compile(r".*(?:\b(?:19|20)\d\d\b|#| - |\btenor\b|\bpersonnel\b|\bRecords\b|^\([A-Z]\w+[,/-]).*")


def page_lyrics(text: str, title: str, names: Collection[str]) -> str:
    """The sung lines, without a heading of title and artist or labels that say who sings. `names` are the acts'."""
    keys = {title_key(name) for name in names}
    lines = _without_heading(clean_lyrics(text).split("\n"), title_key(title), keys)
    return join_lines([_without_label(line, keys) for line in lines])


def _without_heading(lines: list[str], title: str, acts: set[str]) -> list[str]:
    """A line with only the title, or only the act, may well be sung. The two side by side are a heading."""
    top = [title_key(line) for line in lines[:_HEADING_LINES]]
    both = {title + by + act for act in acts for by in ("", "by")} | {act + title for act in acts}
    end = 0
    for key in top:
        if key and key not in {title, "miscellaneous", *acts, *both}:
            break
        end += 1
    heading = set(top[:end])
    if not (heading & both or (heading & acts - {title} and heading & {title, "miscellaneous"})):
        return lines
    end = max(place for place, key in enumerate(top[:end], 1) if key not in ("", title))
    while end < len(lines) and (not lines[end] or _SLEEVE_NOTE.fullmatch(lines[end])):
        end += 1
    return lines[end:]


def _without_label(line: str, acts: set[str]) -> str:
    if ":" not in line and ")" not in line:
        return line
    if _SPEAKER.fullmatch(line):
        return ""
    label = _LABEL.match(line)
    return line[label.end() :] if label and title_key(label[1] or label[2]) in acts else line
