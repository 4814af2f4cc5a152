"""Discord's markdown, mentions and timestamps as styled terminal text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from markdown_it import MarkdownIt
from rich.text import Text

_INLINE = MarkdownIt("zero").enable(["emphasis", "strikethrough", "backticks", "escape", "link"])
_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "a": "underline"}
_LINE_START = re.compile(r"(#{1,3}|-#|>>>|>) ")
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60))


@dataclass(frozen=True)
class Markup:
    """Reads a message as Discord's client would at the time `now`."""

    name_of: Callable[[int], str]
    now: datetime

    def lines(self, source: str, style: str = "") -> list[Text]:
        """One styled text for each line."""
        lines: list[Text] = []
        for index, part in enumerate(re.split(r"\n?```(?:\w*\n)?", source)):
            for line in part.strip("\n").splitlines():
                lines.append(Text(line, style) if index % 2 else self._line(line, style))
        return lines

    def _line(self, line: str, style: str) -> Text:
        text = Text(style=style)
        if start := _LINE_START.match(line):
            line = line[start.end() :]
            text.style = {"#": "bold", "-": "dim", ">": "italic"}[start[1][0]]
            text.append("  " if start[1][0] == ">" else "")
        line = re.sub(r"<(?:@[!&]?|(#))(\d+)>", lambda m: (m[1] or "@") + self.name_of(int(m[2])), line)
        line = re.sub(r"<(/[\w -]+):\d+>", r"\1", line)
        line = re.sub(r"<t:(-?\d+)(?::(\w))?>", self._time, line)
        styles: list[str] = []
        for token in _INLINE.parseInline(line)[0].children or ():
            if token.nesting > 0:
                styles.append(_STYLES[token.tag])
            elif token.nesting < 0:
                styles.pop()
            else:
                text.append(token.content, "cyan" if token.type == "code_inline" else " ".join(styles))
        return text

    def _time(self, stamp: re.Match[str]) -> str:
        if stamp[2] != "R":
            layout = {"t": "%H:%M", "d": "%d %B %Y"}.get((stamp[2] or "f").lower(), "%d %B %Y %H:%M")
            return datetime.fromtimestamp(int(stamp[1])).strftime(layout)
        ahead = int(stamp[1]) - round(self.now.timestamp())
        unit, size = next(((unit, size) for unit, size in _UNITS if abs(ahead) >= size), ("second", 1))
        count = round(abs(ahead) / size)
        span = f"{count} {unit}{'' if count == 1 else 's'}"
        return f"in {span}" if ahead >= 0 else f"{span} ago"
