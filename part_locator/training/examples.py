"""Training photos in memory. A set that does not fit is taken one window at a time."""

import logging
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.labels import Photo
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons

KEPT_SIDE = 1024
WINDOW_BYTES = 1200 << 20
MAX_DECODERS = 8
MAX_PADDING = 0.12
# An outline's box gets the margin that people leave, or half the detector's boxes would cut into their parts.
MARGIN, MAX_MARGIN = 0.006, 0.08  # Of the photo's long side; of the part's size.
PART_COLOUR_ODDS = 1.2
_COLOUR_BITS = 4

_log = logging.getLogger(__name__)


class Source(NamedTuple):
    """A photo, and how to train on it."""

    photo: Photo
    weight: float = 1.0  # How often it is drawn, relative to the others.
    box_slack: float = 0.0  # The share of a box's size that may be empty on each side.
    stretch_x: float = 1.0  # Widens a photo that was squeezed to a square.

    def kept_size(self, max_side: int) -> tuple[int, int]:
        width, height = self.photo.size_wh[0] * self.stretch_x, self.photo.size_wh[1]
        scale = min(1, max_side / max(width, height))
        return max(1, round(width * scale)), max(1, round(height * scale))


@dataclass(eq=False)
class Part:
    class_id: int
    box_xyxy: Array
    hull: Array  # Until the outline network has a better one, an upright label's hull is its box.
    is_exact: bool  # The hull is a label, and no estimate.
    padding: float = 0.0  # How far the box lies outside the hull. The detector's boxes are as loose as the user's.

    def take_hull(self, hull: Array) -> None:
        size_wh = self.box_xyxy[2:] - self.box_xyxy[:2]
        if not self.is_exact:
            self.hull, self.padding = hull, _padding((size_wh - np.ptp(hull, axis=0)).mean() / 2, size_wh, MAX_PADDING)


@dataclass(eq=False)
class Example:
    source: Source
    image: Array
    parts: list[Part]
    is_outlined: bool = False  # Its boxed parts have estimated hulls.
    mistakes: Array = field(default_factory=lambda: np.zeros((0, 2)))  # Where the detector last erred.
    _part_colours: Array = field(default_factory=lambda: np.ones(8**_COLOUR_BITS, bool))

    @property
    def long_side(self) -> int:
        return max(self.image.shape[:2])

    @cached_property
    def boxes_xyxy(self) -> Array:
        return np.array([part.box_xyxy for part in self.parts]).reshape(-1, 4)

    def hulls_near(self, box_xyxy: Array) -> list[Array]:
        near = (self.boxes_xyxy[:, :2] < box_xyxy[2:]).all(1) & (self.boxes_xyxy[:, 2:] > box_xyxy[:2]).all(1)
        return [self.parts[index].hull for index in np.flatnonzero(near)]

    def is_part_coloured(self, pixels: Array) -> Array:
        """Whether each pixel's colour is more common within this photo's hulls than outside them."""
        return self._part_colours[_colour_bins(pixels)]

    def take_hulls(self, hulls: Iterable[Array]) -> None:
        for part, hull in zip(self.parts, hulls, strict=True):
            part.take_hull(hull)
        self.is_outlined = True
        bins = _colour_bins(self.image[::3, ::3])
        inside = np.zeros(bins.shape, np.uint8)
        for part in self.parts:
            cv2.fillConvexPoly(inside, np.rint(part.hull / 3).astype(np.int32), (1,))
        table, parts = (np.bincount(bins[inside == side], minlength=8**_COLOUR_BITS) for side in (0, 1))
        self._part_colours = parts / max(parts.sum(), 1) >= PART_COLOUR_ODDS * table / max(table.sum(), 1)


def _padding(wanted: float, size_wh: Array, max_share: float) -> float:
    return float(np.clip(wanted, 0, max_share * size_wh.prod() ** 0.5))


def _colour_bins(pixels: Array) -> Array:
    coarse = (pixels >> 8 - _COLOUR_BITS).astype(np.uint16)
    return coarse[..., 0] << 2 * _COLOUR_BITS | coarse[..., 1] << _COLOUR_BITS | coarse[..., 2]


def windows(sources: Sequence[Source], max_side: int, seed: int) -> list[list[Source]]:
    """The photos in a seeded order, dealt into as few windows as fit in memory."""
    count = max(1, -(-sum(3 * int(np.prod(source.kept_size(max_side))) for source in sources) // WINDOW_BYTES))
    order = np.random.default_rng(seed).permutation(len(sources))
    return [[sources[index] for index in order[start::count]] for start in range(count)]


def load_examples(sources: Sequence[Source], max_side: int = KEPT_SIDE) -> list[Example]:
    """A damaged photo is left out with a warning, so that it does not end a long run."""
    with ThreadPoolExecutor(min(MAX_DECODERS, len(os.sched_getaffinity(0)))) as pool:
        return [example for example in pool.map(lambda source: _load(source, max_side), sources) if example]


def _load(source: Source, max_side: int) -> Example | None:
    try:
        image = source.photo.read()
    except PartLocatorError as error:
        _log.warning("warning: %s; it is left out", error)
        return None
    width, height = source.kept_size(max_side)
    parts = []
    for label in source.photo.labels:
        hull = polygons.intersection(label.hull(width, height), polygons.frame_polygon(width, height))
        if hull is not None:
            margin = _padding(label.shows_shape * MARGIN * max(width, height), np.ptp(hull, axis=0), MAX_MARGIN)
            parts.append(Part(label.class_id, polygons.bounds(hull), hull, label.shows_shape, margin))
    return Example(source, cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA), parts)
