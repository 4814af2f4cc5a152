"""A library of invented acts, songs and lyrics, for the games' tests and screenshots."""

import re
from datetime import date, timedelta
from itertools import product
from random import Random

from whosang.ingest.build import Sources, build_library
from whosang.ingest.sources import ChartRow, Page, Tagged
from whosang.library import Library

ACTS = ["Marla Quince", "The Paper Otters", "Dex Halloway", "Juniper Vale", "The Tin Sparrows", "Otis Pemberton"]
_TITLES = product(["Velvet", "Crooked", "Sunday", "Copper"], ["Carousel", "Telegram", "Avenue", "Lullaby"])
TITLES = [" ".join(pair) for pair in _TITLES]
_WHERE = ["Lost", "Little", "Sweet", "Last", "Blue", "Old"]
_ADJECTIVES, _NOUNS, _VERBS = (
    re.findall(r"\w+", words)
    for words in (
        """barefoot rusty sleepy borrowed crumbling folded porcelain cinnamon unpaid lonesome amber stubborn hollow
        frozen gentle purple ragged silent wooden tangled restless dusty patient northern clumsy faded humble""",
        """lighthouse postman parrot ferry tractor jukebox umbrella chimney suitcase orchard harbour moon kettle ladder
        dentist meadow lantern bicycle compass pigeon curtain window saddle anchor blanket barber fountain""",
        """polishes salutes smuggles forgives measures outruns remembers follows haunts awaits paints carries teaches
        warns greets misses chases mends""",
    )
)


def _line(rng):
    (one, other), (subject, target) = rng.sample(_ADJECTIVES, 2), rng.sample(_NOUNS, 2)
    return f"{rng.choice(['My', 'Your', 'That', 'Every'])} {one} {subject} {rng.choice(_VERBS)} the {other} {target}"


def write_songbook(path, decades=range(1960, 2020, 10)):
    """Sixteen hits a decade."""
    rng = Random(5)
    chart, pages, labels = [], [], []
    for number, (decade, (rank, title)) in enumerate(product(decades, enumerate(TITLES, 1))):
        title, act = f"{_WHERE[decade // 10 % 6]} {title}", ACTS[number % len(ACTS)]
        weeks = (date(decade + 4, 1, 7) + timedelta(weeks=week) for week in range(52))
        chart += [ChartRow(str(week), rank, title, act) for week in weeks]
        verse, hook = ("\n".join(_line(rng) for _ in range(4)) for _ in range(2))
        pages.append(Page(title, act, "\n\n".join([verse, hook, hook, hook])))
        labels.append(Tagged(title, act, (["Rock", "Country", "Soul"][number % 3],)))
    build_library(Sources(chart, pages, wikipedia=labels), path)
    return Library.open(path)
