"""What a study hands back, and how that is saved."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import track

from whosang.plots.style import Picture

Row = dict[str, str | int | float]
T = TypeVar("T")


@dataclass(frozen=True)
class Findings:
    """Tables and pictures, by file name."""

    tables: dict[str, list[Row]]
    pictures: dict[str, Picture] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        """Write a CSV file for each table and a PNG file for each picture."""
        for name, rows in self.tables.items():
            with (folder / f"{name}.csv").open("w", encoding="utf-8-sig", newline="") as file:
                writer = csv.writer(file)
                writer.writerows(rows[:1])  # a row's keys are the header
                writer.writerows(map(_cell, row.values()) for row in rows)
        for name, picture in self.pictures.items():
            (folder / f"{name}.png").write_bytes(picture.png)


def _cell(value: str | float) -> str | float:
    """A spreadsheet would run the title "+1" or the act "-M-" as a formula."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(("=", "+", "-", "@")) else value
    return round(value, 4)


def progress(steps: Sequence[T], doing: str) -> Iterable[T]:
    """The steps, with a bar on standard error."""
    return track(steps, doing, console=Console(stderr=True))
