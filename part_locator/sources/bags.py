"""ROS 1 bags, and ROS 2 bags in MCAP or sqlite3, read without ROS."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rosbags.highlevel import AnyReader
from rosbags.interfaces import Connection
from rosbags.typesys import Stores, get_typestore

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError, blaming
from part_locator.sources.frame import Frame, Stream
from part_locator.sources.pictures import decode_picture
from part_locator.sources.ros_images import to_bgr, unpack

_RAW, _COMPRESSED = "sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"


@contextmanager
def _reading(subject: object) -> Iterator[None]:
    """A damaged bag raises whatever its storage, its decompressor or the deserializer does."""
    with blaming(subject):
        try:
            yield
        except (PartLocatorError, OSError):
            raise
        except Exception as error:
            raise PartLocatorError(f"truncated, damaged or not a bag ({error})") from error


def open_bag(path: Path, topic: str | None, bit_depth: int) -> Stream:
    with _reading(path):
        # Bags from before Iron hold no message definitions.
        reader = AnyReader([path], default_typestore=get_typestore(Stores.ROS2_HUMBLE))
        reader.open()
        images = [each for each in reader.connections if each.msgtype in {_RAW, _COMPRESSED}]
        chosen = [each for each in images if topic is None or each.topic.lstrip("/") == topic.lstrip("/")]
        if len({each.topic for each in chosen}) != 1:
            listed = ", ".join(sorted({each.topic for each in images or reader.connections})) or "none"
            reader.close()
            if images:
                raise PartLocatorError(f"choose one of its image topics with --topic: {listed}")
            raise PartLocatorError(f"has no image topic; its topics are: {listed}")
    return Stream(sum(each.msgcount for each in chosen), _read(reader, chosen, path, bit_depth))


def _read(
    reader: AnyReader, chosen: list[Connection], path: Path, bit_depth: int
) -> Iterator[Frame | PartLocatorError]:
    with closing(reader), _reading(path):
        for number, (connection, _, serialized) in enumerate(reader.messages(chosen)):
            try:
                with _reading(f"{path}, frame {number}"):
                    message: Any = reader.deserialize(serialized, connection.msgtype)
                    image = _decode(message, connection.msgtype, bit_depth)
                yield Frame(path, number, image, message.header.stamp.sec + message.header.stamp.nanosec / 1e9)
            except PartLocatorError as error:
                yield error


def _decode(message: Any, message_type: str, bit_depth: int) -> Array:
    if message_type == _COMPRESSED:
        return decode_picture(message.data.tobytes(), bit_depth)
    return to_bgr(unpack(message), message.encoding, bit_depth)
