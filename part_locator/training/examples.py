"""Training photos in memory, and the sizes that suit them."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.yolo import Photo
from part_locator.detection.decode import Anchors
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons
from part_locator.sources.pictures import read_picture

MAX_KEPT_SIDE = 1024
MAX_KEPT_BYTES = 8 << 30
INPUT_SIZES = (320, 1024)
SCENE_SIZES = (256, 320)
SMALL_PART_PX = 24  # The size at the detector of all but the smallest twentieth of the parts.


@dataclass
class Part:
    class_id: int
    box_xyxy: Array
    hull: Array  # Until the outline network has a better one, an upright label's hull is its box.
    is_exact: bool  # The hull is a label, and no estimate.


@dataclass
class Example:
    image: Array
    parts: list[Part]
    weight: float = 1.0  # How often it is drawn, relative to the others.
    box_slack: float = 0.0  # The share of a box's size that may be empty on each side.

    @property
    def long_side(self) -> int:
        return max(self.image.shape[:2])


def load_examples(photos: Iterable[Photo], stretch_x: float = 1.0) -> list[Example]:
    """`stretch_x` widens the photos, for a set that was squeezed to a square."""
    examples: list[Example] = []
    kept_bytes = 0
    for photo in photos:
        image = read_picture(photo.path)
        size = np.array([image.shape[1] * stretch_x, image.shape[0]])
        width, height = np.maximum(np.rint(size * min(1, MAX_KEPT_SIDE / size.max())), 1).astype(int).tolist()
        image = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
        if (kept_bytes := kept_bytes + image.nbytes) > MAX_KEPT_BYTES:
            raise PartLocatorError(f"the first {len(examples)} photos fill the limit of {MAX_KEPT_BYTES >> 30} GB")
        parts = []
        for label in photo.labels:
            hull = polygons.intersection(label.hull(width, height), polygons.frame_polygon(width, height))
            if hull is None:
                raise PartLocatorError(f"{photo.path}: one of its labels has no area within it")
            parts.append(Part(label.class_id, polygons.bounds(hull), hull, label.is_outline))
        examples.append(Example(image, parts))
    return examples


def _relative_sizes(examples: list[Example]) -> Array:
    """Each part's longer side, over its photo's."""
    return np.array([max(np.ptp(part.hull, axis=0)) / each.long_side for each in examples for part in each.parts])


def choose_input_size(examples: list[Example], multiple: int) -> int:
    wanted = min(SMALL_PART_PX / np.percentile(_relative_sizes(examples), 5), max(each.long_side for each in examples))
    return multiple * round(float(np.clip(wanted, *INPUT_SIZES)) / multiple)


def choose_scene_size(examples: list[Example], input_size: int, multiple: int) -> int:
    """Room for the large parts and no more, since background costs as much to train on and teaches less."""
    large = np.percentile(_relative_sizes(examples), 95) * input_size
    wanted = max(np.clip(1.8 * large, *SCENE_SIZES) - multiple, 1.15 * large)
    return multiple * int(np.ceil(wanted / multiple))


def fit_anchors(sizes_wh: Array, strides: tuple[int, ...], per_head: int) -> Anchors:
    """k-means on the logs of the boxes' sizes, where distance is a ratio. The finest head gets the smallest."""
    count = len(strides) * per_head
    logs = np.log(np.resize(sizes_wh, (max(len(sizes_wh), count), 2))).astype(np.float32)
    cv2.setRNGSeed(0)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 50, 0.0)
    centers = cv2.kmeans(logs, count, np.zeros((len(logs), 1), np.int32), stop, 3, cv2.KMEANS_PP_CENTERS)[2]
    by_head = np.exp(centers[np.argsort(centers.sum(1))].astype(float)).round(1).reshape(len(strides), per_head, 2)
    return tuple(tuple(map(tuple, by_head[rank].tolist())) for rank in np.argsort(np.argsort(strides)))
