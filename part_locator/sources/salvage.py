"""Read a bag from its start for as long as it lasts. Its index is at the end, so a cut or unfinished bag has none."""

import io
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rosbags import rosbag1
from rosbags.rosbag2 import storage_mcap

MAX_RECORD_BYTES = 1 << 30


class Record(NamedTuple):
    topic: str
    message_type: str
    logged_ns: int
    serialized: bytes


def salvage(file: Path) -> Iterator[Record]:
    """Raises where the damage begins."""
    if file.suffix == ".db3":
        yield from _sqlite(file)
        return
    magic, scan = (b"\x89MCAP0\r\n", _mcap) if file.suffix == ".mcap" else (b"#ROSBAG V2.0\n", _ros1)
    with file.open("rb") as stream:
        if stream.read(len(magic)) == magic:
            yield from scan(stream, {}, {})


def _take(stream: BinaryIO, size: int) -> bytes:
    if size > MAX_RECORD_BYTES or len(content := stream.read(size)) < size:
        raise EOFError
    return content


def _number(stream: BinaryIO, size: int) -> int:
    return int.from_bytes(_take(stream, size), "little")


def _sized(stream: BinaryIO, size: int = 4) -> bytes:
    return _take(stream, _number(stream, size))


def _has_more(stream: BinaryIO) -> bool:
    return bool(stream.read(1)) and stream.seek(-1, io.SEEK_CUR) >= 0


def _ros1(stream: BinaryIO, topics: dict[int, str], types: dict[int, str]) -> Iterator[Record]:
    kinds = rosbag1.reader.RecordType
    while _has_more(stream):
        header = rosbag1.reader.Header.read(stream)
        kind = header.get_uint8("op")
        if kind == kinds.CONNECTION:
            number, described = header.get_uint32("conn"), rosbag1.reader.Header.read(stream)
            topics[number], types[number] = (
                header.get_string("topic"),
                described.get_string("type").replace("/", "/msg/"),
            )
        elif kind == kinds.MSGDATA:
            number = header.get_uint32("conn")
            yield Record(topics[number], types[number], header.get_time("time"), _sized(stream))
        elif kind != kinds.CHUNK:
            _sized(stream)
        elif (compression := header.get_string("compression")) == "none":
            _take(stream, 4)  # Its records follow, so those before a cut are read too.
        else:
            unpack = rosbag1.reader.decompressors[compression]
            yield from _ros1(io.BytesIO(unpack(_sized(stream))), topics, types)


def _mcap(stream: BinaryIO, schemas: dict[int, str], channels: dict[int, tuple[str, str]]) -> Iterator[Record]:
    footer, schema, channel, message, chunk = 2, 3, 4, 5, 6
    while _has_more(stream) and (kind := _number(stream, 1)) != footer:
        if kind == chunk:
            size, checksum = struct.unpack("<24xQI", _take(stream, 36))
            compression, packed_size = _sized(stream).decode(), _number(stream, 8)
            if compression:  # Otherwise its records follow.
                records = storage_mcap.decompress(_take(stream, packed_size), compression, size, checksum)
                yield from _mcap(io.BytesIO(records), schemas, channels)
            continue
        body = io.BytesIO(_sized(stream, 8))
        if kind == schema:
            number = _number(body, 2)
            schemas[number] = _sized(body).decode()
        elif kind == channel:
            number, schema_number = _number(body, 2), _number(body, 2)
            channels[number] = _sized(body).decode(), schemas.get(schema_number, "")
        elif kind == message:
            number, logged_ns = struct.unpack("<H4xQ8x", _take(body, 22))
            yield Record(*channels[number], logged_ns, body.read())


def _sqlite(file: Path) -> Iterator[Record]:
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as database:
        database.execute("PRAGMA writable_schema = ON")  # This lets it open a file shorter than its header says.
        topics = {number: names for number, *names in database.execute("SELECT id, name, type FROM topics")}
        # One query for each, since a cursor reads a row ahead, and would lose the last whole one.
        query, number = "SELECT id, topic_id, timestamp, data FROM messages WHERE id > ? ORDER BY id LIMIT 1", -1
        while row := database.execute(query, [number]).fetchone():
            number, topic, logged_ns, serialized = row
            yield Record(topics[topic][0], topics[topic][1], logged_ns, serialized)
