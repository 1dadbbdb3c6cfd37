"""A run's results, one for each frame: as lines of JSON, or as a bag."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Final

from pydantic import BaseModel, Field
from rosbags import rosbag2

from part_locator.errors import PartLocatorError, blaming
from part_locator.files import filling
from part_locator.parts import Parts
from part_locator.results.messages import PART_ARRAY, part_to_dict, publishable, serialize, typestore
from part_locator.sources.bag_file import Bag, reading
from part_locator.sources.frame import Frame
from part_locator.sources.inputs import BAG_SUFFIXES
from part_locator.sources.ros_images import shot_of

BAG_VERSION: Final = 8  # Humble cannot read the metadata of version 9.
MAX_LINE_CHARACTERS = 64 << 20


class PartResult(BaseModel):
    """As much of a part as runs are compared by."""

    class_name: str = Field(alias="class")
    score: float
    centroid: tuple[float, float]
    length: float
    width: float
    angle: float
    angle_kind: str
    reason: str
    grasp_center: tuple[float, float]
    opening: float
    track_id: int
    predicted: bool
    velocity: tuple[float, float] | None
    grasp_position_m: tuple[float, float, float] | None = None
    length_m: float | None = None
    width_m: float | None = None


class Result(BaseModel):
    stamp: float | None
    plane_frame_id: str
    parts: list[PartResult]


def read_run(path: Path) -> Iterator[Result]:
    return _read_bag(path) if path.is_dir() or path.suffix in BAG_SUFFIXES else _read_lines(path)


@contextmanager
def writing_bag(path: Path) -> Iterator[Callable[[Frame, Parts], None]]:
    """The topic /parts, in sqlite3, which every distribution plays."""
    if path.exists():
        raise PartLocatorError(f"{path}: exists already; remove it, or give --out another name")
    with filling(path) as partial:
        with blaming(path):
            partial.mkdir(parents=True)
        with rosbag2.Writer(partial / path.name, version=BAG_VERSION) as writer:
            topic = writer.add_connection("/parts", PART_ARRAY, typestore=typestore())
            yield lambda frame, parts: writer.write(
                topic, frame.logged_ns, serialize(publishable(parts), frame.header, frame.size)
            )
        # The writer names its files after their folder.
        inner = (partial / path.name).rename(partial / ".written")
        for file in inner.iterdir():
            file.rename(partial / file.name)
        inner.rmdir()


def _read_lines(path: Path) -> Iterator[Result]:
    with blaming(path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS), ""), 1):
            if line.strip():
                with blaming(f"line {number} is not a result of replay --json"):
                    result = Result.model_validate(json.loads(line))
                yield result


def _read_bag(path: Path) -> Iterator[Result]:
    with closing(Bag(path)) as bag:
        if len(topics := bag.topics(PART_ARRAY)) != 1:
            listed = ", ".join(topics or bag.topics()) or "none"
            raise PartLocatorError(f"{path}: a baseline has one topic of PartArray, and this has: {listed}")
        for record in bag.records(topics):
            with reading(path):
                message: Any = typestore().deserialize_cdr(record.serialized, PART_ARRAY)
                parts = [part_to_dict(part, bool(message.plane_frame_id)) for part in message.parts]
                values = {"stamp": shot_of(message.header).stamp, "plane_frame_id": message.plane_frame_id}
                result = Result.model_validate(values | {"parts": parts})
            yield result
