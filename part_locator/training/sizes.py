"""The sizes that suit a set's parts: of the detector's input, of a scene, and of the anchors."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import Anchors
from part_locator.training.examples import KEPT_SIDE, Source
from part_locator.training.recipe import Recipe

INPUT_SIZES = (320, 1024)
SCENE_SIZES = (256, 320)
SMALL_PART_PX = 24  # The size at the detector of all but the smallest twentieth of the parts.
PHOTOS_MEASURED = 2000
LEAN_WEIGHT = 0.35


class Sizes(NamedTuple):
    input: int
    scene: int
    strides: tuple[int, ...]

    @property
    def kept_side(self) -> int:
        """Photos are held at up to this."""
        return max(KEPT_SIDE, self.input)


class Priors(NamedTuple):
    """The anchors, and which way each one leans. Parts that cross in an X share a box, and need an anchor each."""

    anchors: Anchors
    leans: tuple[tuple[float, ...], ...]


def choose_sizes(sources: Sequence[Source], recipe: Recipe, strides: tuple[int, ...]) -> Sizes:
    multiple = max(strides)
    labelled = [source for source in sources if source.photo.labels]
    labelled = labelled[:: -(-len(labelled) // PHOTOS_MEASURED)]
    frames = [np.array(source.kept_size(KEPT_SIDE)) for source in labelled]
    shares = [
        max(np.ptp(label.points, axis=0) * frame) / frame.max()
        for source, frame in zip(labelled, frames, strict=True)
        for label in source.photo.labels
    ]
    small, large = np.percentile(shares, [5, 95])
    wanted = np.clip(min(SMALL_PART_PX / small, np.max(frames)), *INPUT_SIZES)
    input_size = recipe.input_size or multiple * round(float(wanted) / multiple)
    # Room for the large parts and no more, since background costs as much to train on and teaches less.
    large *= input_size
    scene = recipe.scene_size or max(np.clip(1.8 * large, *SCENE_SIZES) - multiple, 1.15 * large)
    return Sizes(input_size, multiple * int(np.ceil(scene / multiple)), strides)


def lean_of(shape: Array) -> Array:
    """Positive for a long part that rises to the right, negative for one that falls, and 0 for the rest."""
    return LEAN_WEIGHT * shape[:, 2]


def fit_priors(sizes_wh: Array, leans: Array, strides: tuple[int, ...], per_head: int) -> Priors:
    """k-means on the logs of the boxes' sizes, where distance is a ratio. The finest head gets the smallest."""
    count = len(strides) * per_head
    rows = np.resize(np.column_stack([np.log(sizes_wh), leans]), (max(len(leans), count), 3)).astype(np.float32)
    cv2.setRNGSeed(0)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 50, 0.0)
    centers = cv2.kmeans(rows, count, np.zeros((len(rows), 1), np.int32), stop, 3, cv2.KMEANS_PP_CENTERS)[2]
    ranked = centers[np.argsort(centers[:, :2].max(1))].astype(float).reshape(len(strides), per_head, 3)
    by_head = ranked[np.argsort(np.argsort(strides))]
    anchors = tuple(tuple(map(tuple, head)) for head in np.exp(by_head[..., :2]).round(1).tolist())
    return Priors(anchors, tuple(map(tuple, by_head[..., 2].tolist())))
