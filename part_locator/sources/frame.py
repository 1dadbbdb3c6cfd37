"""What every source yields."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from part_locator.arrays import Array
from part_locator.cell.camera import UNKNOWN_SHOT, Shot
from part_locator.errors import PartLocatorError
from part_locator.parts import Parts


class Frame(NamedTuple):
    source: Path
    number: int  # Within the source, from 0.
    image: Array  # BGR
    shot: Shot = UNKNOWN_SHOT  # Its stamp is a message's, or the time into a video. A picture has none.
    header: Any = None  # In a bag: the message's, and when it was recorded.
    logged_ns: int = 0

    @property
    def size(self) -> tuple[int, int]:
        return self.image.shape[1], self.image.shape[0]

    @property
    def title(self) -> str:
        return str(self.source) if self.shot.stamp is None else f"{self.source}, frame {self.number}"

    def to_dict(self, parts: Parts) -> dict[str, Any]:
        """With its parts, as `--json` prints it."""
        return {
            "source": str(self.source),
            "frame": self.number,
            "stamp": self.shot.stamp,
            "width": self.size[0],
            "height": self.size[1],
            "plane_frame_id": parts.plane_frame_id,
            "parts": parts.to_dicts(),
            "pick_order": parts.pick_order.tolist(),
        }


class Stream(NamedTuple):
    length: int  # As the file states it.
    frames: Iterator[Frame | PartLocatorError]  # A frame that cannot be read is an error in its place.
