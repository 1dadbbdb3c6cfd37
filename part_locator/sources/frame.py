"""What every source yields."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError


class Frame(NamedTuple):
    source: Path
    number: int  # Within the source, from 0.
    image: Array  # BGR
    stamp: float | None = None  # Seconds: a message's stamp, or the time into a video. A picture has none.

    @property
    def title(self) -> str:
        return str(self.source) if self.stamp is None else f"{self.source}, frame {self.number}"


class Stream(NamedTuple):
    length: int  # As the file states it.
    frames: Iterator[Frame | PartLocatorError]  # A frame that cannot be read is an error in its place.
