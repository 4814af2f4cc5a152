"""A model on disk: plain arrays in one .npz file, which outlives library versions and can run no code."""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

import numpy as np
from numpy.typing import NDArray

from whosang.classify.features import VERSION
from whosang.errors import WhoSangError

T = TypeVar("T")


def save_arrays(model: object, path: Path) -> None:
    """Write a dataclass of arrays and of other such dataclasses. Equal models give equal bytes."""
    draft = path.with_suffix(".writing")
    with ZipFile(draft, "w") as archive:  # not np.savez, which stamps each entry with the time
        for name, array in (("version", np.array(VERSION)), *_arrays(model, "")):
            entry = ZipInfo(f"{name}.npy")
            entry.compress_type = ZIP_DEFLATED
            with archive.open(entry, "w") as file:
                np.save(file, array, allow_pickle=False)
    draft.replace(path)


def load_arrays(kind: type[T], path: Path) -> T:
    """The dataclass that `save_arrays` wrote."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            if arrays["version"] != VERSION:
                raise ValueError("another release trained it")
            return cast(T, _built(kind, arrays, ""))
    except (OSError, ValueError, KeyError, EOFError, BadZipFile, zlib.error) as error:
        raise WhoSangError(
            f"Cannot read the model {path} ({error}). Run `whosang train` to make a new one. "
            "If you trained this one, you can instead delete it to go back to the one that WhoSang ships."
        ) from error


def _arrays(model: Any, prefix: str) -> Iterator[tuple[str, NDArray[Any]]]:
    for field in fields(model):
        value = getattr(model, field.name)
        yield from _arrays(value, f"{prefix}{field.name}.") if is_dataclass(value) else [(prefix + field.name, value)]


def _built(kind: Any, arrays: Mapping[str, NDArray[Any]], prefix: str) -> Any:
    return kind(
        *(
            _built(field.type, arrays, f"{prefix}{field.name}.")
            if is_dataclass(field.type)
            else arrays[prefix + field.name]
            for field in fields(kind)
        )
    )
