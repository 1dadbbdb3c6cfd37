"""Read users' text. Write beside the destination and then rename, so that nobody ever finds half of a file there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from part_locator.errors import PartLocatorError, blaming


def read_text(path: Path, max_bytes: int) -> str:
    if path.stat().st_size > max_bytes:
        raise PartLocatorError(f"is larger than the limit of {max_bytes >> 20} MB")
    return path.read_text("utf-8-sig")


def check_format_version(version: int, newest: int) -> None:
    if version > newest:
        raise PartLocatorError(f"format version {version} is newer than this release's {newest}; upgrade part_locator")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    partial = _partial(path)
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def check_empty(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise PartLocatorError("is not empty, so it is left alone")


@contextmanager
def filling(folder: Path) -> Iterator[Path]:
    """`folder` must be empty, or not exist."""
    partial = _partial(folder.resolve())
    try:
        yield partial
        with blaming(folder):
            partial.rename(folder.resolve())
    finally:
        shutil.rmtree(partial, ignore_errors=True)


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.{os.getpid()}.partial")
