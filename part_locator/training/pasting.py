"""Paste parts by their hulls into other pictures, at any angle. This is why a few photos suffice."""

import math
from collections import Counter
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.edges import dilate
from part_locator.training.examples import Example, Part
from part_locator.training.odds import Odds
from part_locator.training.recipe import Recipe

MAX_SOURCE_OVERLAP = 0.25
MAX_COVERED = 0.45
DECOY_CHANCE = 0.15  # A patch of bare table is pasted too, so that a seam is no sign of a part.
ALONGSIDE_CHANCE = 0.6


class Placed(NamedTuple):
    """A part in another picture."""

    part: Part
    hull: Array
    scale: float


def random_turn(scale: float, recipe: Recipe, rng: np.random.Generator) -> Array:
    """A 2x2 matrix that scales, turns and perhaps mirrors."""
    return _turn(math.radians(recipe.turn_deg) * rng.uniform(-1, 1)) * [scale, scale * _handedness(recipe, rng)]


def moving(linear: Array, source_xy: Array, target_xy: Array) -> Array:
    """The affine that takes one point to the other."""
    return np.column_stack([linear, target_xy - linear @ source_xy])


def _turn(angle: float) -> Array:
    return cv2.getRotationMatrix2D((0, 0), math.degrees(angle), 1)[:, :2]


def _handedness(recipe: Recipe, rng: np.random.Generator) -> int:
    return -1 if recipe.mirror and rng.random() < 0.5 else 1


def _shares_covered(hull: Array, others: list[Array]) -> list[float]:
    """What it shares with each other hull, of the smaller one's area."""
    area = cv2.contourArea(hull)
    shared = ((polygons.shared_area(hull, other), other) for other in others)
    return [overlap and overlap / max(min(area, cv2.contourArea(other)), 1e-6) for overlap, other in shared]


class PartBank:
    """The parts that lie whole and mostly clear in their photos. Rare classes are drawn more often than their share."""

    def __init__(self, examples: list[Example], recipe: Recipe) -> None:
        self._recipe = recipe
        self._entries = [(example, part) for example in examples for part in example.parts if _is_clear(example, part)]
        counts = Counter(part.class_id for _, part in self._entries)
        self._odds = Odds([each.source.weight / np.sqrt(counts[part.class_id]) for each, part in self._entries])

    def paste(
        self, image: Array, hulls: list[Array], at_xy: Array, long_side: float, rng: np.random.Generator
    ) -> Placed | None:
        """Paste a part, as large as if its photo had this long side, unless it would hide too much of `hulls`."""
        if not self._entries:
            return None
        example, part = self._entries[self._odds.draw(rng)]
        hull, is_decoy, scale = part.hull, rng.random() < DECOY_CHANCE, long_side / example.long_side
        if is_decoy:
            room = np.array(example.image.shape[1::-1]) - np.ptp(hull, axis=0)
            hull = (hull - hull.min(0) + rng.random(2) * room).astype(np.float32)
            if any(_shares_covered(hull, example.hulls_near(polygons.bounds(hull)))):
                return None
        linear = random_turn(scale, self._recipe, rng)
        if hulls and not is_decoy and rng.random() < self._recipe.crowding:
            linear, at_xy = self._crowd(hull, linear, hulls, rng)
        affine = moving(linear, (hull.min(0) + hull.max(0)) / 2, at_xy)
        placed = polygons.transform(hull, affine)
        covered = _shares_covered(placed, hulls)
        if max(covered, default=0) > (0 if is_decoy else MAX_COVERED):
            return None
        _blend(image, example, affine, placed, [other for other, share in zip(hulls, covered, strict=True) if share])
        return None if is_decoy else Placed(part, placed, scale)

    def _crowd(self, hull: Array, linear: Array, hulls: list[Array], rng: np.random.Generator) -> tuple[Array, Array]:
        """A pose across or alongside a part of about its size. Chance alone seldom gives these, the hardest cases."""
        _, length, width, heading = _pose(hull @ linear.T.astype(np.float32))
        candidates = [_pose(hulls[index]) for index in rng.integers(len(hulls), size=3)]
        center, other_length, other_width, other_heading = min(candidates, key=lambda pose: abs(pose[1] - length))
        offset = rng.normal(0, 0.12, 2) * other_length
        if self._recipe.turn_deg == 180 and rng.random() < ALONGSIDE_CHANCE:
            linear = _turn(other_heading - heading + rng.normal(0, 0.12) + math.pi * rng.integers(2)) @ linear
            offset[1] = rng.uniform(0.25, 0.55) * (width + other_width) * (2 * rng.integers(2) - 1)
        return linear, center + _turn(other_heading) @ offset


def _pose(hull: Array) -> tuple[Array, float, float, float]:
    """The smallest rectangle's centre, length, width and angle."""
    center, (first, second), degrees = cv2.minAreaRect(hull)
    return np.array(center), max(first, second), min(first, second), -math.radians(degrees + 90 * (first < second))


def _is_clear(example: Example, part: Part) -> bool:
    inside = (part.box_xyxy[:2] > 1).all() and (part.box_xyxy[2:] < np.array(example.image.shape[1::-1]) - 2).all()
    others = [hull for hull in example.hulls_near(part.box_xyxy) if hull is not part.hull]
    return bool(inside) and max(_shares_covered(part.hull, others), default=0) <= MAX_SOURCE_OVERLAP


def _blend(image: Array, example: Example, affine: Array, placed: Array, beneath: list[Array]) -> None:
    x0, y0 = np.maximum(placed.min(0) - 3, 0).astype(int).tolist()
    x1, y1 = np.minimum(placed.max(0) + 4, image.shape[1::-1]).astype(int).tolist()
    if x1 > x0 and y1 > y0:
        size = (x1 - x0, y1 - y0)
        patch = cv2.warpAffine(example.image, affine - [[0, 0, x0], [0, 0, y0]], size, borderMode=cv2.BORDER_REPLICATE)
        mask = dilate(polygons.fill(placed - [x0, y0], *size), 3)
        if beneath:
            # A hull holds some table too, which must not hide the parts under it.
            over_parts = np.max([polygons.fill(hull - [x0, y0], *size) for hull in beneath], axis=0)
            mask &= ~over_parts | cv2.medianBlur(example.is_part_coloured(patch) * np.uint8(255), 3)
        alpha = cv2.blur(mask, (3, 3)).astype(np.float32) / 255
        image[y0:y1, x0:x1] = cv2.blendLinear(patch, image[y0:y1, x0:x1], alpha, 1 - alpha)
