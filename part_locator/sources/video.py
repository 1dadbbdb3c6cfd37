"""Video files."""

from collections.abc import Iterator
from pathlib import Path

import cv2

from part_locator.arrays import check_frame_size
from part_locator.cell.camera import Shot
from part_locator.errors import PartLocatorError, blaming
from part_locator.sources.frame import Frame, Stream

VIDEO_SUFFIXES = {".mp4", ".avi", ".mov", ".mkv", ".webm", ".m4v", ".mpg", ".mpeg"}
MIN_SHARE_READ = 0.95  # Some containers only estimate how many frames they hold.


def open_video(path: Path) -> Stream:
    with blaming(path):
        capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG)
        if not capture.isOpened():
            raise PartLocatorError("not a video, or a damaged one")
        check_frame_size(int(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), int(capture.get(cv2.CAP_PROP_FRAME_HEIGHT)))
    count = max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 1)
    return Stream(count, _read(capture, path, count))


def _read(capture: cv2.VideoCapture, path: Path, count: int) -> Iterator[Frame | PartLocatorError]:
    number = 0
    while (image := capture.read()[1]) is not None:
        yield Frame(path, number, image, Shot(capture.get(cv2.CAP_PROP_POS_MSEC) / 1000))
        number += 1
    capture.release()
    if number < MIN_SHARE_READ * count:
        yield PartLocatorError(f"{path}: truncated or damaged; only {number} of its {count} frames can be read")
