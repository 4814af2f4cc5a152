"""Split a chart credit into acts, with the charts as evidence of which parts stand alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from whosang.text.names import main_title, name_key

_GUEST = re.compile(
    r"\s+\(?(?:featuring:?|feat\.?|ft\.|(?:a |in )?duet with|with(?! the most)|presents?|introducing|starring|vs\.?"
    r"|vocals? by)\s+(?:special guests?\s+)?|:\s+",
    re.IGNORECASE,
)
_JOINER = re.compile(r"(,\s+(?:and\s+|&\s+)?(?!jr\b|inc\b)|\s+(?:&|and|\+|x(?!\s+(?:&|and\b)))\s+|\s*/\s*)", re.I)
_BACKING = re.compile(r"(?:the|his|her|their)\s|(?:orch|chorus|friends|band|company)\b", re.IGNORECASE)
_ACCOMPANIMENT = re.compile(r"(?:his|her|their)\s|(?:orch|chorus|friends)", re.IGNORECASE)
_SAME_ERA = 15  # years; further apart, an equal name is taken for another act


class CreditParser:
    """Knows every credit on the charts, and so that "Earth, Wind & Fire" is one act and "Drake & Future" two."""

    def __init__(self, songs: Iterable[tuple[str, int]], aliases: Mapping[str, str]) -> None:
        """Take each song's credit and year, and a map from spellings to the names of their acts."""
        self._aliases = {name_key(name): name for name in aliases.values()}
        self._aliases |= {name_key(spelling): name for spelling, name in aliases.items()}
        self._years: defaultdict[str, list[int]] = defaultdict(list)
        for (credit, year), count in Counter(songs).items():
            for part in _parts(credit):
                self._years[self.key(part)] += [year] * count

    def key(self, name: str) -> str:
        """The key of the act that goes by this name."""
        return name_key(self._aliases.get(name_key(name), name))

    def acts(self, credit: str, year: int) -> list[str]:
        """The names of the credited acts, lead first."""
        parts = [credit] if name_key(credit) in self._aliases else _parts(credit)
        names = [name for part in parts for name in self._split(part, year)]
        names[1:] = [name for name in names[1:] if not _ACCOMPANIMENT.match(name)]
        return list({self.key(name): self._aliases.get(name_key(name), name) for name in names}.values())

    def _songs_alone(self, name: str, year: int) -> int:
        return sum(abs(year - other) <= _SAME_ERA for other in self._years.get(self.key(name), ()))

    def _is_one_act(self, tokens: list[str], year: int) -> bool:
        whole, pieces = "".join(tokens), tokens[::2]
        if len(pieces) == 1 or name_key(whole) in self._aliases:
            return True
        if all(" " in piece and not _BACKING.match(piece) for piece in pieces):
            return False
        alone = [self._songs_alone(piece, year) for piece in pieces]
        if _BACKING.match(pieces[-1]) and len(pieces) == 2:
            return not alone[0] and (alone[1] < 5 or " " not in pieces[0])
        together = self._songs_alone(whole, year)
        return not any(alone) or (" " not in pieces[0] and together > max(1, alone[0]) and len(pieces) < 5)

    def _split(self, part: str, year: int) -> Iterator[str]:
        tokens = _JOINER.split(part)
        if self._is_one_act(tokens, year):
            yield part
            return
        start = 0
        while start < len(tokens):
            ends = range(len(tokens) - (2 if start == 0 else 0), start + 1, -2)
            end = next((end for end in ends if self._is_known_group(tokens[start:end], year)), start + 1)
            name = "".join(tokens[start:end])
            if name and (start == 0 or not _BACKING.match(name) or self._songs_alone(name, year)):
                yield name
            start = end + 1

    def _is_known_group(self, tokens: list[str], year: int) -> bool:
        name = "".join(tokens)
        return name_key(name) in self._aliases or (self._songs_alone(name, year) > 0 and self._is_one_act(tokens, year))


def _parts(credit: str) -> list[str]:
    """The lead and each guest list, without asides such as a label's name."""
    parts = (main_title(part).strip(" ,()") for part in _GUEST.split(credit))
    return [part for part in parts if part] or [credit]
