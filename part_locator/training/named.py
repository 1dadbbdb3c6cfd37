"""Photos that carry only a class. They are laid into scenes, and the detector finds the part that is meant."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.training.colour import recolour
from part_locator.training.examples import Source, load_examples, windows
from part_locator.training.odds import Odds
from part_locator.training.pasting import moving, random_turn
from part_locator.training.recipe import Recipe

MAX_SHARE_OF_SCENE = 0.85
TRIES_A_SCENE = 10
MAX_COVERED = 0.2  # Of an earlier photo. Mostly that is a corner, which shows only table.
SPREAD = 0.2  # Of the part's centre about the photo's, as a share of each side.

_log = logging.getLogger(__name__)


class Laid(NamedTuple):
    class_id: int
    corners: Array  # The photo's, in the scene.

    def nearness(self, slots: Array) -> Array:
        """How likely each row of `slot_table` is to answer for the part, by its place alone."""
        sides = self.corners[[1, 3]] - self.corners[0]
        lengths = np.hypot(*sides.T)
        offsets = ((slots[:, :2] + 0.5) * slots[:, 2:3] - self.corners.mean(0)) @ (sides.T / lengths)
        return np.exp(-0.5 * np.square(offsets / (SPREAD * lengths + slots[:, 2:3] / 4)).sum(1))


class NamedPhotos:
    """`scale` takes a boxed photo's pixels to the detector's. These get it too, if they fit, since size tells kinds."""

    def __init__(self, sources: Sequence[Source], scale: float, scene_size: int, recipe: Recipe) -> None:
        held, *rest = windows(sources, 2 * scene_size, recipe.seed)
        if rest:
            _log.warning("warning: only %d of the %d named photos fit in memory", len(held), len(sources))
        examples, self._recipe = load_examples(held, 2 * scene_size), recipe
        self._class_ids = np.array([example.parts[0].class_id for example in examples], int)
        self._odds = Odds(1 / np.bincount(self._class_ids)[self._class_ids])
        self._images = []
        for example in examples:
            side = min(scale * max(example.source.photo.size_wh), MAX_SHARE_OF_SCENE * scene_size)
            size_wh = np.maximum(np.array(example.image.shape[1::-1]) * side / example.long_side, 2).round().astype(int)
            self._images.append(cv2.resize(example.image, size_wh.tolist(), interpolation=cv2.INTER_AREA))

    def __bool__(self) -> bool:
        return bool(self._images)

    def lay(self, scene: Array, scale: float, rng: np.random.Generator, tries: int = TRIES_A_SCENE) -> list[Laid]:
        """Over whatever the scene shows, as many as find room."""
        size, laid = len(scene), list[Laid]()
        for _ in range(tries):
            index = self._odds.draw(rng)
            image, zoom = self._images[index], scale * self._recipe.zoom ** rng.uniform(-1, 1)
            frame, linear = polygons.frame_polygon(*image.shape[1::-1]), random_turn(zoom, self._recipe, rng)
            room = np.maximum(size - np.ptp(frame @ linear.T, axis=0), 0)
            affine = moving(linear, frame.mean(0), size / 2 + room * rng.uniform(-0.5, 0.5, 2))
            corners = polygons.transform(frame, affine)
            own, *others = map(polygons.convex_hull, (corners, *(each.corners for each in laid)))
            if all(polygons.shared_area(own, other) <= MAX_COVERED * cv2.contourArea(other) for other in others):
                pixels = recolour(image, self._recipe, rng)
                cv2.warpAffine(pixels, affine, (size, size), scene, borderMode=cv2.BORDER_TRANSPARENT)
                laid.append(Laid(int(self._class_ids[index]), corners))
        return laid
