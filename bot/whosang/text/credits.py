"""Split a chart credit into acts, with the charts as evidence of which parts stand alone."""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from whosang.settings import SHIPPED_DATA
from whosang.text.names import main_title, name_key

_LISTS = tomllib.loads((SHIPPED_DATA / "aliases.toml").read_text(encoding="utf-8"))
SPELLINGS: dict[str, list[str]] = {name_key(name): others for name, others in _LISTS["acts"].items()}
_NAMES: dict[str, str] = {name_key(form): name for name, others in _LISTS["acts"].items() for form in (name, *others)}
_SPLITS: dict[str, list[str]] = {name_key(credit): names for credit, names in _LISTS["splits"].items()}
_NAMESAKES = {name_key(name): range(first, last + 1) for name, (first, last) in _LISTS["namesakes"].items()}

_GUEST = re.compile(
    r"\s\(?(?:feat?uring:?|feat\.?|ft\.?|f/|(?:a |in )?duet with|with(?! the most)|presents?|introducing|starring"
    r"|vs\.?|vocals? by)\s(?:special guests?\s)?|:\s",
    re.IGNORECASE,
)
_JOINER = re.compile(
    r"(,(?! ?(?:jr|inc|\d{3})\b) ?(?:and |& )?| (?:or &|&|and|or|\+|x(?! (?:&|and\b))) | ?/ ?)", re.IGNORECASE
)
_BACKING = re.compile(r"(?:the|his|her|their)\s|(?:friends|company|co)\b", re.IGNORECASE)
_ENSEMBLE = r"(?:orch(?:estra)?|chorus|band|choir|combo|trio|quartet|quintet|guitar|pianos?|strings|group)\b"
_ACCOMPANIMENT = re.compile(
    rf"(?:^|,? (?:and|&|with) |, )(?:(?:his|her|their) (?:.* )?{_ENSEMBLE}"
    r"|(?:orch(?:estra)?|chorus|band|the orchestra)\b).*"
    r"|(?<=\w)(?<!\band)(?<!\bwith),? his (?:\w+ )?(?:guitar|harp|orch|piano|trumpet).*| (?:&|or)$",
    re.IGNORECASE,
)
_SAME_ERA = 15  # years; further apart, an equal name is taken for another act
_ESTABLISHED = 5  # songs


def act_key(name: str, year: int = 0) -> str:
    """The key of the act that goes by this name; with a year, namesakes are told apart."""
    key = name_key(_NAMES.get(name_key(name), name))
    return f"{key}{_NAMESAKES[key].start}" if year in _NAMESAKES.get(key, ()) else key


class CreditParser:
    """Knows every credit on the charts, and so that "Earth, Wind & Fire" is one act and "Drake & Future" two."""

    def __init__(self, songs: Iterable[tuple[str, int]]) -> None:
        """Take each charted song's credit and year."""
        self._years: defaultdict[str, list[int]] = defaultdict(list)
        self._leads: set[str] = set()
        for (credit, year), count in Counter(songs).items():
            keys = [act_key(part) for part in _parts(credit)]
            self._leads.add(keys[0])
            for key in keys:
                self._years[key] += [year] * count

    def acts(self, credit: str, year: int = 0, *, uncharted: bool = False) -> list[str]:
        """The names of the credited acts, lead first. Without a year, the charts of any era are evidence."""
        lead, *guests = [credit] if name_key(credit) in _NAMES else _parts(credit)
        names = list(self._split(lead, year, guests=False))
        if uncharted and not all(self._songs_alone(name, year) or " " in name for name in names):
            names = [lead]  # the charts are no evidence that "Iron & Wine" are two acts
        names += [name for part in guests for name in self._split(part, year, guests=True)]
        names[1:] = [name for name in names[1:] if not name.lower().startswith(("his ", "her ", "their ", "friends"))]
        named = {act_key(name): _NAMES.get(name_key(name), name) for name in names}
        return list(named.values()) or [credit]

    def _songs_alone(self, name: str, year: int) -> int:
        return sum(not year or abs(year - other) <= _SAME_ERA for other in self._years.get(act_key(name), ()))

    def _is_one_act(self, tokens: list[str], year: int, *, guests: bool = False) -> bool:
        whole, pieces = "".join(tokens), tokens[::2]
        if len(pieces) == 1 or name_key(whole) in _NAMES:
            return True
        alone = [self._songs_alone(piece, year) for piece in pieces]
        if len(pieces) == 2 and _BACKING.match(pieces[1]):
            if " " not in pieces[0]:  # a first name alone, as in "Derek & The Dominos", is seldom that solo act
                return alone[0] < _ESTABLISHED and not (alone[0] and alone[1])
            return not alone[0] and alone[1] < _ESTABLISHED
        if _BACKING.match(pieces[0]) and not any(alone) and not (guests and " " in pieces[-1]):
            return True
        if all(" " in piece for piece in pieces) or (guests and act_key(whole) not in self._leads):
            return False
        if year >= 2000 and (" " in pieces[0] or len(pieces) > 2):  # such groups are all but gone, and pairings abound
            return False
        together = self._songs_alone(whole, year)
        return not any(alone) or (" " not in pieces[0] and together > max(1, alone[0]) and len(pieces) < 5)

    def _split(self, part: str, year: int, *, guests: bool) -> Iterator[str]:
        tokens = _JOINER.split(part)
        if name_key(part) in _SPLITS:
            yield from _SPLITS[name_key(part)]
        elif self._is_one_act(tokens, year, guests=guests):
            yield part
        else:
            start = 0
            while start < len(tokens):
                ends = range(min(len(tokens) - (2 if start == 0 else 0), start + 7), start + 1, -2)
                end = next((end for end in ends if self._is_known_group(tokens[start:end], year)), start + 1)
                name = "".join(tokens[start:end])
                if name and (start == 0 or guests or not _BACKING.match(name) or self._songs_alone(name, year)):
                    yield name
                start = end + 1

    def _is_known_group(self, tokens: list[str], year: int) -> bool:
        name = "".join(tokens)
        return name_key(name) in _NAMES or (
            self._songs_alone(name, year) > 0 and self._is_one_act(tokens, year, guests=True)
        )


def _parts(credit: str) -> list[str]:
    """The lead and each guest list, without an orchestra or an aside such as a label's name."""
    parts = (main_title(part).strip(" ,()") for part in _GUEST.split(" ".join(credit.split())))
    lead, *guests = [part for part in parts if part] or [credit]
    return [_ACCOMPANIMENT.sub("", lead) or lead, *filter(None, (_ACCOMPANIMENT.sub("", part) for part in guests))]
