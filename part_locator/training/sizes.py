"""The sizes that suit a set's parts: of the detector's input, of a scene, and of the anchors."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import Anchors
from part_locator.model_file import MAX_INPUT_SIZE
from part_locator.training.census import Census
from part_locator.training.examples import KEPT_SIDE
from part_locator.training.recipe import Recipe

SCENE_SIZES = (256, 320)
CROWDED_SCENE_SIZES = (192, 320)  # Few pixels hold many parts, and more scenes can be cut where the detector errs.
OUTLINED_PART_PX = 32  # Photos are held large enough to show the outline network this much of a small part.
LEAN_WEIGHT = 0.35
USUAL_ANCHORS = 3
THINNESS_WEIGHT = 0.6
_SHAPE_FIRST = np.array([[0.5, 0.7, 0], [0.5, -0.7, 0], [0, 0, 1.7]])  # Columns: size, aspect and lean.


class Sizes(NamedTuple):
    input: int
    scene: int
    strides: tuple[int, ...]
    kept_side: int  # Photos are held at up to this.

    def scene_at(self, scale: float) -> int:
        """A scaled scene's side, in whole cells."""
        return max(self.strides) * max(2, round(scale * self.scene / max(self.strides)))


class Priors(NamedTuple):
    """The anchors, and which way each one leans. Parts that cross in an X share a box, and need an anchor each."""

    anchors: Anchors
    leans: tuple[tuple[float, ...], ...]


def choose_sizes(census: Census, recipe: Recipe, strides: tuple[int, ...]) -> Sizes:
    multiple = max(strides)
    input_size = recipe.input_size or multiple * round(census.input_size(recipe) / multiple)
    # Room for the large parts and no more, since background costs as much to train on and teaches less.
    large = census.large * input_size
    bounds = CROWDED_SCENE_SIZES if census.is_crowded else SCENE_SIZES
    scene = recipe.scene_size or max(np.clip(1.8 * large, *bounds) - multiple, 1.15 * large)
    kept_side = max(KEPT_SIDE, input_size, min(round(OUTLINED_PART_PX / census.small), MAX_INPUT_SIZE))
    return Sizes(input_size, multiple * int(np.ceil(scene / multiple)), strides, kept_side)


def lean_of(shape: Array) -> Array:
    """Positive for a long part that rises to the right, negative for one that falls, and 0 for the rest."""
    return LEAN_WEIGHT * shape[:, 2]


def fit_priors(sizes_wh: Array, leans: Array, strides: tuple[int, ...], per_head: int) -> Priors:
    """k-means on the logs of the boxes' sizes, where distance is a ratio. The finest head gets the smallest.

    Anchors beyond the usual three a head are spent on shape, and thin ones go to finer heads, where neighbours part.
    """
    count, has_spare = len(strides) * per_head, per_head > USUAL_ANCHORS
    rows = np.resize(np.column_stack([np.log(sizes_wh), leans]), (max(len(leans), count), 3))
    metric = _SHAPE_FIRST if has_spare else np.eye(3)
    cv2.setRNGSeed(0)
    stop, labels = (cv2.TERM_CRITERIA_MAX_ITER, 50, 0.0), np.zeros((len(rows), 1), np.int32)
    centers = cv2.kmeans((rows @ metric).astype(np.float32), count, labels, stop, 3, cv2.KMEANS_PP_CENTERS)[2]
    centers = centers @ np.linalg.inv(metric)
    elongation = np.hypot(centers[:, 0] - centers[:, 1], centers[:, 2] / LEAN_WEIGHT)
    order = np.argsort(centers[:, :2].max(1) - has_spare * THINNESS_WEIGHT * elongation)
    ranked = centers[order].reshape(len(strides), per_head, 3)
    by_head = ranked[np.argsort(np.argsort(strides))]
    anchors = tuple(tuple(map(tuple, head)) for head in np.exp(by_head[..., :2]).round(1).tolist())
    return Priors(anchors, tuple(map(tuple, by_head[..., 2].tolist())))
