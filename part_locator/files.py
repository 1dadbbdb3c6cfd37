"""Write beside the destination and then rename, so that nobody ever finds half of a file or folder there."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from part_locator.errors import blaming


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
