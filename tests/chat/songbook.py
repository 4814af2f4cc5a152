"""A library of invented acts, songs and lyrics, for the games' tests and screenshots."""

from datetime import date, timedelta
from itertools import product
from random import Random

from whosang.ingest.build import Sources, build_library
from whosang.ingest.sources import ChartRow, Page, Tagged
from whosang.library import Library

ACTS = ["Marla Quince", "The Paper Otters", "Dex Halloway", "Juniper Vale", "The Tin Sparrows", "Otis Pemberton"]
_TITLES = product(["Velvet", "Crooked", "Sunday", "Copper"], ["Carousel", "Telegram", "Avenue", "Lullaby"])
TITLES = [" ".join(pair) for pair in _TITLES]
_WHO = ["The lighthouse keeper", "My downstairs neighbour", "A barefoot postman", "Your cousin's parrot", "The night ferry",
        "Every rusty tractor", "That sleepy jukebox", "A borrowed umbrella", "Our crumbling chimney", "The county dentist"]  # fmt: skip
_DOES = [
    "whistles at",
    "bargains with",
    "gambles away",
    "polishes",
    "salutes",
    "smuggles",
    "forgives",
    "measures",
    "outruns",
]
_WHAT = ["the marmalade moon", "eleven folded maps", "a pocketful of thunder", "my porcelain alibi", "the orchard gate",
         "those cinnamon clouds", "a suitcase of snow", "the harbour's echo", "tomorrow's laundry", "an unpaid sunrise"]  # fmt: skip


def write_songbook(path, decades=range(1960, 2020, 10)):
    """Sixteen hits a decade."""
    rng = Random(5)
    lines = [" ".join(parts) for parts in product(_WHO, _DOES, _WHAT)]
    rng.shuffle(lines)
    chart, pages, labels = [], [], []
    for number, (decade, (rank, title)) in enumerate(product(decades, enumerate(TITLES, 1))):
        title, act = f"{title} No. {decade % 97}", ACTS[number % len(ACTS)]
        weeks = (date(decade + 4, 1, 7) + timedelta(weeks=week) for week in range(52))
        chart += [ChartRow(str(week), rank, title, act) for week in weeks]
        verse, hook = ("\n".join(lines.pop() for _ in range(4)) for _ in range(2))
        pages.append(Page(title, act, "\n\n".join([verse, hook, hook, hook])))
        labels.append(Tagged(title, act, (["Rock", "Country", "Soul"][number % 3],)))
    build_library(Sources(chart, pages, wikipedia=labels), path)
    return Library.open(path)
