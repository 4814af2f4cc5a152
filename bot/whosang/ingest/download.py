"""Fetch the pinned source files, one at a time, so that an interrupted download resumes where it stopped."""

import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pooch
from rich.console import Console
from rich.progress import DownloadColumn, Progress

from whosang.errors import WhoSangError
from whosang.settings import SHIPPED_DATA, Settings

SERVING = ("charts", "genius", "spotify", "wikipedia")
TRAINING = ("lastfm",)


@dataclass(frozen=True)
class SourceFile:
    """One upstream file at one commit."""

    source: str
    repository: str
    commit: str
    path: str
    size: int
    sha256: str

    def local(self, settings: Settings) -> Path:
        """Where its download is kept."""
        return settings.downloads / self.source / Path(self.path).name


@cache
def manifest() -> list[SourceFile]:
    """Every pinned file."""
    sources = json.loads((SHIPPED_DATA / "sources.json").read_text(encoding="utf-8"))
    return [
        SourceFile(name, source["repository"], source["commit"], path, size, sha256)
        for name, source in sources.items()
        for path, (size, sha256) in source["files"].items()
    ]


def files_of(*sources: str) -> list[SourceFile]:
    """The pinned files of these sources."""
    return [file for file in manifest() if file.source in sources]


def download(files: Iterable[SourceFile], settings: Settings, advance: Callable[[int], None] = lambda _: None) -> None:
    """Fetch each file that is absent or fails its checksum. `advance` hears the size of each one that is in place."""
    pooch.get_logger().setLevel("WARNING")
    remote = settings.mirror.startswith(("http://", "https://"))
    for file in files:
        origin = f"{settings.mirror.rstrip('/')}/{file.repository}/{file.commit}/{file.path}"
        target = file.local(settings)
        try:
            pooch.retrieve(
                origin, f"sha256:{file.sha256}", target.name, target.parent, downloader=None if remote else _copy
            )
        except (OSError, ValueError) as error:
            reason = "it does not match its checksum" if "hash of downloaded file" in str(error) else error
            raise WhoSangError(
                f"Could not fetch {origin}: {reason}. The library is unchanged; run the command again to resume."
            ) from error
        advance(file.size)


def download_with_progress(files: list[SourceFile], settings: Settings) -> None:
    """`download`, with a bar on standard error."""
    with Progress(*Progress.get_default_columns(), DownloadColumn(), console=Console(stderr=True)) as progress:
        task = progress.add_task("Downloading", total=sum(file.size for file in files))
        download(files, settings, lambda size: progress.advance(task, size))


def is_intact(file: SourceFile, settings: Settings) -> bool:
    """Whether the file has been downloaded and matches its checksum."""
    return file.local(settings).is_file() and pooch.file_hash(str(file.local(settings))) == file.sha256


def _copy(origin: str, target: str, _: object) -> None:
    shutil.copyfile(Path(origin).expanduser(), target)
