"""A labelled set, whichever files it came from."""

import hashlib
import zlib
from collections import Counter
from pathlib import Path
from typing import Literal, NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.formats import labelme
from part_locator.datasets.problems import Problem
from part_locator.errors import blaming
from part_locator.geometry import polygons
from part_locator.sources.pictures import decode_picture

Split = Literal["train", "val", "test"]
SPLITS: tuple[Split, ...] = ("train", "val", "test")
_FINGERPRINT_BYTES = 1 << 16


class Label(NamedTuple):
    class_id: int
    points: Array  # (K, 2), from 0 to 1 across the photo
    is_outline: bool  # Otherwise the points are an upright box's corners.

    def hull(self, width: int, height: int) -> Array:
        return polygons.convex_hull(self.points * [width, height] - 0.5)

    @property
    def shows_shape(self) -> bool:
        """Tools that export outlines write an upright box as one too, which says no more than the box did."""
        return self.is_outline and cv2.contourArea(self.hull(1, 1)) < 0.999 * np.ptp(self.points, axis=0).prod()


class Photo(NamedTuple):
    path: Path  # A picture, or a LabelMe file that holds one.
    size_wh: tuple[int, int]
    labels: list[Label]
    split: Split | None = None

    def encoded(self) -> bytes:
        with blaming(self.path):
            return labelme.embedded_picture(self.path) if self.is_embedded else self.path.read_bytes()

    def read(self) -> Array:
        encoded = self.encoded()
        with blaming(self.path):
            return decode_picture(encoded)

    def fingerprint(self) -> int:
        """Tells this picture from others, wherever it is moved. Reading its middle is enough."""
        with blaming(self.path), self.path.open("rb") as file:
            size = self.path.stat().st_size
            file.seek(max(0, size - _FINGERPRINT_BYTES) // 2 if size > 2 * _FINGERPRINT_BYTES else 0)
            return size << 32 | zlib.crc32(file.read(2 * _FINGERPRINT_BYTES))

    def key(self) -> str:
        """Tells this picture with these labels from any other."""
        labels = [(label.class_id, label.is_outline, label.points.tobytes()) for label in self.labels]
        return hashlib.sha256(repr((self.fingerprint(), labels)).encode()).hexdigest()[:24]

    @property
    def is_embedded(self) -> bool:
        return self.path.suffix.lower() == ".json"


class LabelledSet(NamedTuple):
    root: Path
    classes: tuple[str, ...]
    photos: list[Photo]
    problems: list[Problem]
    formats: tuple[str, ...]
    labels_without_photo: int
    other_files: list[Path]  # Text, XML and JSON files that were not read as labels.

    def of_split(self, split: Split) -> list[Photo]:
        return [photo for photo in self.photos if photo.split == split]

    def class_counts(self) -> dict[str, int]:
        counts = Counter(label.class_id for photo in self.photos for label in photo.labels)
        return {name: counts[class_id] for class_id, name in enumerate(self.classes)}
