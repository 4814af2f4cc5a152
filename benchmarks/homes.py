"""Throwaway homes for the real process."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from whosang.settings import Settings


@contextmanager
def scratch_home(*, full: bool = True) -> Iterator[Path]:
    """A home with no players, and with the installed library if `full`."""
    library = Settings().library_path
    if full and not library.exists():
        raise SystemExit("This benchmark needs the full library. Run `whosang data fetch` first.")
    with TemporaryDirectory(prefix="whosang-") as folder:
        home = Path(folder)
        if full:
            (home / library.name).symlink_to(library.resolve())
            (home / "last-update").touch()  # or the weekly chart update would run beside the timing
        yield home
