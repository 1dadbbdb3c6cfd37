"""The frames of one camera in a bag."""

import logging
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from part_locator.cell.camera import Camera
from part_locator.errors import PartLocatorError
from part_locator.sources.bag_file import Bag, reading
from part_locator.sources.frame import Frame, Stream
from part_locator.sources.ros_images import CAMERA_INFO, IMAGE_TYPES, decode_message, info_topic_of, shot_of
from part_locator.sources.salvage import Record

_log = logging.getLogger(__name__)


def open_bag(path: Path, topic: str | None, bit_depth: int) -> Stream:
    bag = Bag(path)
    topics = camera_topics(bag, topic)
    count = sum(count for (name, _), count in bag.counts.items() if name == topics[0])
    return Stream(count, _read(bag, topics, bit_depth))


def camera_topics(bag: Bag, wanted: str | None) -> list[str]:
    """The image topic, and its camera_info if the bag has that."""
    images = [topic for topic in bag.topics(*IMAGE_TYPES) if any(bag.counts[topic, kind] for kind in IMAGE_TYPES)]
    chosen = [topic for topic in images if wanted is None or topic.lstrip("/") == wanted.lstrip("/")]
    if len(chosen) != 1:
        bag.close()
        if images:
            raise PartLocatorError(f"{bag.path}: choose one of its image topics with --topic: {', '.join(images)}")
        raise PartLocatorError(f"{bag.path}: has no image topic; its topics are: {', '.join(bag.topics()) or 'none'}")
    infos = bag.topics(CAMERA_INFO)
    is_plain = len(infos) == len(images) == 1
    return chosen + [topic for topic in infos if is_plain or topic == info_topic_of(chosen[0])]


def _read(bag: Bag, topics: list[str], bit_depth: int) -> Iterator[Frame | PartLocatorError]:
    problems: set[str] = set()

    def lens(record: Record) -> Camera | None:
        try:
            with reading(bag.path):
                return Camera.from_info(bag.deserialize(record))
        except PartLocatorError as error:
            if str(error) not in problems:
                _log.warning("ignoring the lens: %s", error)
            problems.add(str(error))
            return None

    with closing(bag):
        camera, number = None, 0
        with suppress(PartLocatorError, StopIteration):  # The first image may come before the first camera_info.
            camera = lens(next(bag.records(topics[1:]))) if topics[1:] else None
        for record in bag.records(topics):
            if record.message_type == CAMERA_INFO:
                camera = lens(record)
                continue
            try:
                with reading(f"{bag.path}, frame {number}"):
                    message = bag.deserialize(record)
                    image = decode_message(message, bit_depth)
                yield Frame(bag.path, number, image, shot_of(message.header, camera), message.header, record.logged_ns)
            except PartLocatorError as error:
                yield error
            number += 1
