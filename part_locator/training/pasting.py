"""Paste parts by their hulls into other pictures, at any angle. This is why a few photos suffice."""

from collections import Counter

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes
from part_locator.geometry.edges import dilate
from part_locator.training.examples import Example, Part

MAX_SOURCE_OVERLAP = 0.25
MAX_COVERED = 0.3
DECOY_CHANCE = 0.15  # A patch of bare table is pasted too, so that a seam is no sign of a part.


def random_turn(source_xy: Array, target_xy: Array, scale: float, rng: np.random.Generator) -> Array:
    """An affine that scales, turns and perhaps mirrors, and takes one point to the other."""
    linear = scale * axes(np.array(rng.uniform(0, 2 * np.pi))) * [1, 1 if rng.random() < 0.5 else -1]
    return np.column_stack([linear, target_xy - linear @ source_xy])


def _covers(hull: Array, others: list[Array], share: float) -> bool:
    """Whether it shares more than this with any other hull, of the smaller one's area."""
    area = cv2.contourArea(hull)
    shared = ((polygons.shared_area(hull, other), other) for other in others)
    return any(overlap > 0 and overlap > share * min(area, cv2.contourArea(other)) for overlap, other in shared)


class PartBank:
    """The parts that lie whole and mostly clear in their photos. Rare classes are drawn more often than their share."""

    def __init__(self, examples: list[Example]) -> None:
        self._entries = [(example, part) for example in examples for part in example.parts if _is_clear(example, part)]
        counts = Counter(part.class_id for _, part in self._entries)
        self._odds = np.cumsum([example.weight / np.sqrt(counts[part.class_id]) for example, part in self._entries])

    def paste(
        self, image: Array, hulls: list[Array], at_xy: Array, long_side: float, rng: np.random.Generator
    ) -> tuple[Part, Array] | None:
        """Paste a part, as large as if its photo had this long side, unless it would hide too much of `hulls`.

        Returns the part and the affine that it went through.
        """
        if not self._entries:
            return None
        example, part = self._entries[np.searchsorted(self._odds, rng.uniform(0, self._odds[-1]))]
        hull, is_decoy = part.hull, rng.random() < DECOY_CHANCE
        if is_decoy:
            room = np.array(example.image.shape[1::-1]) - np.ptp(hull, axis=0)
            hull = (hull - hull.min(0) + rng.random(2) * room).astype(np.float32)
            if _covers(hull, [other.hull for other in example.parts], 0):
                return None
        affine = random_turn((hull.min(0) + hull.max(0)) / 2, at_xy, long_side / example.long_side, rng)
        placed = polygons.transform(hull, affine)
        if _covers(placed, hulls, 0 if is_decoy else MAX_COVERED):
            return None
        _blend(image, example.image, affine, placed)
        return None if is_decoy else (part, affine)


def _is_clear(example: Example, part: Part) -> bool:
    inside = (part.box_xyxy[:2] > 1).all() and (part.box_xyxy[2:] < np.array(example.image.shape[1::-1]) - 2).all()
    others = [other.hull for other in example.parts if other is not part]
    return bool(inside) and not _covers(part.hull, others, MAX_SOURCE_OVERLAP)


def _blend(image: Array, source: Array, affine: Array, placed: Array) -> None:
    x0, y0 = np.maximum(placed.min(0) - 3, 0).astype(int).tolist()
    x1, y1 = np.minimum(placed.max(0) + 4, image.shape[1::-1]).astype(int).tolist()
    if x1 > x0 and y1 > y0:
        size = (x1 - x0, y1 - y0)
        patch = cv2.warpAffine(source, affine - [[0, 0, x0], [0, 0, y0]], size, borderMode=cv2.BORDER_REPLICATE)
        alpha = cv2.blur(dilate(polygons.fill(placed - [x0, y0], *size), 3), (3, 3)).astype(np.float32) / 255
        image[y0:y1, x0:x1] = cv2.blendLinear(patch, image[y0:y1, x0:x1], alpha, 1 - alpha)
