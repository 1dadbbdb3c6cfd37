"""Make a picture look as if it were taken on another table. A few photos from one sitting show only one."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.edges import close, dilate, erode

NEGATIVE_CHANCE = 0.4  # Steel is darker than paper, and brighter than a belt.
REPAINT_CHANCE = 0.7
SHADOW_CHANCE = 0.6
MAX_STRIPES = 4
MIN_PART_CONTRAST = 14  # In grey levels.
_GRAIN_PX = 256


def change_table(image: Array, hulls: Sequence[Array], rng: np.random.Generator) -> Array:
    """Another tone and grain. Where hulls are given, the table around the parts is also marked, shaded or repainted."""
    levels = (np.arange(256) / 255) ** np.exp(rng.uniform(-1, 0.5))
    if rng.random() < NEGATIVE_CHANCE:
        darkest = rng.uniform(0, 0.3)
        levels = np.clip(darkest + (1 - levels) * rng.uniform(0.7, 1.2) * (1 - darkest), 0, 1)
    toned = cv2.LUT(image, np.rint(255 * levels).astype(np.uint8))
    if not hulls:
        return _grained(toned, rng)
    parts = _part_mask(image, hulls)
    table = toned.copy()
    if rng.random() < REPAINT_CHANCE:
        gain = rng.uniform(0.1, 0.6)
        paint = rng.uniform(30, 200) + rng.normal(0, 10, 3) - gain * np.array(cv2.mean(toned)[:3])
        table = cv2.transform(toned, np.column_stack([gain * np.eye(3), paint]))
    table = _shaded(_striped(_grained(table, rng), rng), parts, rng)
    kept = cv2.blur(parts, (3, 3)).astype(np.float32) / 255
    return cv2.blendLinear(toned, table, kept, 1 - kept)


def _part_mask(image: Array, hulls: Sequence[Array]) -> Array:
    """The pixels within the hulls that differ from the table around them, or that are rough."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    inside = np.zeros_like(grey)
    for hull in hulls:
        cv2.fillConvexPoly(inside, np.rint(hull).astype(np.int32), (255,))
    outside = (inside == 0).astype(np.float32)
    table = cv2.blur(grey * outside, (41, 41)) / (cv2.blur(outside, (41, 41)) + 1e-4)
    is_rough = erode(dilate(grey, 3) - erode(grey, 3), 3) > 2 * MIN_PART_CONTRAST
    return close(inside * (is_rough | (np.abs(grey - table) > MIN_PART_CONTRAST)), 5)


def _grained(image: Array, rng: np.random.Generator) -> Array:
    warp = np.column_stack([rng.normal(0, 1, (2, 2)) * np.exp(rng.uniform(-2.5, 0.3)), rng.uniform(0, _GRAIN_PX, 2)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    grain = cv2.warpAffine(_noise(), warp, image.shape[1::-1], None, flags, cv2.BORDER_REFLECT)
    amount = 0.35 * rng.random() ** 2
    return cv2.addWeighted(image, 1, cv2.cvtColor(grain, cv2.COLOR_GRAY2BGR), amount, -127.5 * amount)


def _striped(table: Array, rng: np.random.Generator) -> Array:
    height, width = table.shape[:2]
    for _ in range(rng.integers(MAX_STRIPES + 1)):
        middle, heading = rng.random() * width + 1j * rng.random() * height, np.exp(2j * np.pi * rng.random())
        ends = (middle + np.array([-2, 2]) * width * heading).view(float).reshape(2, 2).astype(int).tolist()
        colour = rng.uniform(0, 255) + rng.normal(0, 25, 3)
        cv2.line(table, ends[0], ends[1], colour.tolist(), int(1 + 14 * rng.random() ** 2), cv2.LINE_AA)
    return table


def _shaded(table: Array, parts: Array, rng: np.random.Generator) -> Array:
    if rng.random() >= SHADOW_CHANCE:
        return table
    cast = cv2.warpAffine(parts, np.column_stack([np.eye(2), rng.normal(0, 5, 2)]), table.shape[1::-1])
    shade = cv2.convertScaleAbs(cv2.blur(cast, (int(rng.integers(3, 10)),) * 2), alpha=-rng.uniform(0.2, 0.8), beta=255)
    return cv2.multiply(table, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)


@cache
def _noise() -> Array:
    return np.random.default_rng(0).integers(0, 256, (_GRAIN_PX, _GRAIN_PX), np.uint8)
