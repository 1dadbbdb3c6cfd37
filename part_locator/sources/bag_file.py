"""ROS 1 bags, and ROS 2 bags in MCAP or sqlite3, read without ROS."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from rosbags.highlevel import AnyReader
from rosbags.typesys import Stores, get_typestore
from rosbags.typesys.store import Typestore

from part_locator.errors import PartLocatorError, blaming
from part_locator.sources.salvage import Record, salvage


@cache
def _ros2() -> Typestore:
    return get_typestore(Stores.ROS2_HUMBLE)


@contextmanager
def reading(subject: object) -> Iterator[None]:
    """A damaged bag raises whatever its storage, its decompressor or the deserializer does."""
    with blaming(subject):
        try:
            yield
        except (PartLocatorError, OSError):
            raise
        except Exception as error:
            raise PartLocatorError(f"truncated, damaged or not a bag ({error})") from error


class Bag:
    """A bag that cannot be opened by its index is salvaged, and reading it ends with an error that says so."""

    def __init__(self, path: Path) -> None:
        self.path, self._is_ros1 = path, path.is_file() and path.suffix == ".bag"
        # Bags from before Iron hold no message definitions.
        self._store = get_typestore(Stores.ROS1_NOETIC) if self._is_ros1 else _ros2()
        self._reader: AnyReader | None = None
        self.counts: Counter[tuple[str, str]] = Counter()  # By topic and message type.
        if not path.exists():
            raise PartLocatorError(f"{path}: no such file or folder")
        try:
            with reading(path):
                reader = AnyReader([path], default_typestore=self._store)
                reader.open()
        except PartLocatorError:
            self.counts.update(record[:2] for record in self._salvaged())
            if not self.counts:
                raise
            return
        self._reader, self._store = reader, reader.typestore
        for connection in reader.connections:
            self.counts[connection.topic, connection.msgtype] += connection.msgcount

    def topics(self, *message_types: str) -> list[str]:
        return sorted({topic for topic, kind in self.counts if kind in message_types or not message_types})

    def records(self, topics: Collection[str]) -> Iterator[Record]:
        if self._reader is None:
            yield from (record for record in self._salvaged() if record.topic in topics)
            raise PartLocatorError(
                f"{self.path}: truncated or never closed; only its first {self.counts.total()} messages can be read"
            )
        with reading(self.path):
            chosen = [connection for connection in self._reader.connections if connection.topic in topics]
            for connection, logged_ns, serialized in self._reader.messages(chosen):
                yield Record(connection.topic, connection.msgtype, logged_ns, serialized)

    def deserialize(self, record: Record) -> Any:
        read = self._store.deserialize_ros1 if self._is_ros1 else self._store.deserialize_cdr
        return read(record.serialized, record.message_type)

    def as_ros2(self, record: Record) -> bytes:
        return bytes(
            _ros2().ros1_to_cdr(record.serialized, record.message_type) if self._is_ros1 else record.serialized
        )

    def close(self) -> None:
        if self._reader:
            self._reader.close()

    def _salvaged(self) -> Iterator[Record]:
        files = [*self.path.glob("*.mcap"), *self.path.glob("*.db3")] if self.path.is_dir() else [self.path]
        for file in sorted(files, key=lambda file: [int(number) for number in re.findall(r"\d+", file.stem)]):
            with suppress(Exception):  # Whatever it is, it marks the end of what can be read.
                yield from salvage(file)
