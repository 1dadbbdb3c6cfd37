"""Folders, videos and bags of any length, and the time and memory that a command takes over them."""

import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from rosbags import rosbag2

from part_locator.arrays import Array
from part_locator.datasets.labels import Photo
from part_locator.results.messages import typestore
from part_locator.sources.ros_images import RAW

PART_LOCATOR = (sys.executable, "-m", "part_locator")
RATE_HZ = 30
FRAMES_ACROSS = 50  # A part crosses the belt's view in so many.


class Cost(NamedTuple):
    first_s: float  # Until its first line,
    total_s: float  # and until its last.
    peak_mb: float
    lines: int


def belt(photos: Sequence[Photo], count: int) -> Iterator[Array]:
    """The photos side by side, sliding past a view of the first one's size."""
    width, height = photos[0].size_wh
    shown = zip(range(2 + count // FRAMES_ACROSS), cycle(photos), strict=False)
    strip = np.hstack([cv2.resize(photo.read(), (width, height)) for _, photo in shown])
    return (strip[:, number * width // FRAMES_ACROSS :][:, :width].copy() for number in range(count))


def write_folder(folder: Path, pictures: Sequence[Path], count: int) -> Path:
    folder.mkdir()
    for number, picture in zip(range(count), cycle(pictures), strict=False):
        shutil.copyfile(picture, folder / f"{number:06}{picture.suffix}")
    return folder


def write_video(path: Path, frames: Iterator[Array], codec: str = "mp4v") -> Path:
    first = next(frames)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), RATE_HZ, first.shape[1::-1])
    for frame in chain([first], frames):
        writer.write(frame)
    writer.release()
    return path


def write_bag(path: Path, frames: Iterable[Array]) -> Path:
    """Raw images, in MCAP."""
    types: dict[str, Any] = typestore().types
    with rosbag2.Writer(path, version=9, storage_plugin=rosbag2.StoragePlugin.MCAP) as writer:
        topic = writer.add_connection("/image", RAW, typestore=typestore())
        for number, frame in enumerate(frames, RATE_HZ):
            stamp_ns, (height, width) = number * 10**9 // RATE_HZ, frame.shape[:2]
            stamp = types["builtin_interfaces/msg/Time"](*divmod(stamp_ns, 10**9))
            header = types["std_msgs/msg/Header"](stamp, "camera")
            message = types[RAW](header, height, width, "bgr8", 0, 3 * width, frame.ravel())
            writer.write(topic, stamp_ns, typestore().serialize_cdr(message, RAW))
    return path


def run_command(command: Sequence[str]) -> Cost:
    """The peak is read from /proc while it prints, since a child's own account starts at its parent's peak."""
    began, times, peak_kb = time.perf_counter(), [], 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        for number, _ in enumerate(process.stdout or ()):
            times.append(time.perf_counter() - began)
            status = Path(f"/proc/{process.pid}/status").read_text() if number % 10 == 0 else ""
            peak_kb = max([peak_kb, *map(int, re.findall(r"VmHWM:\s*(\d+)", status))])
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(times[0], times[-1], peak_kb * 1024 / 1e6, len(times))
