"""Give each boxed part a hull, with the outline network."""

from collections.abc import Callable

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.batching import batches_of
from part_locator.geometry import polygons
from part_locator.geometry.crops import cut_crops
from part_locator.geometry.edges import find_contours
from part_locator.geometry.outline import MIN_PIECE
from part_locator.pyramid import Pyramid
from part_locator.training.examples import Example, Part
from part_locator.training.outline_crops import jittered_boxes

VIEWS = 4
NARROWING = 0.2
MIN_CHANCE = 0.45
GRID = 96
PARTS_A_BATCH = 64


def estimate_hulls(example: Example, chances_of: Callable[[Array], Array], oriented: bool, seed: list[int]) -> None:
    """Average several views of each part. They are cut along its present hull if `oriented`, and square otherwise."""
    rng, frame = np.random.default_rng(seed), Pyramid(example.image)
    boxed = [part for part in example.parts if not part.is_exact]
    hulls = {}
    for batch in batches_of(len(boxed), PARTS_A_BATCH):
        parts = boxed[batch]
        boxes = jittered_boxes([part for part in parts for _ in range(VIEWS)], oriented, 0.5, rng)
        # A hull of a noisy mask is too fat, and would stay so if it set the next crop's width.
        boxes[:, 3] *= (boxes[:, 3] / boxes[:, 2]) ** NARROWING
        crops = cut_crops(frame, boxes)
        chances = chances_of(crops.images)
        for index, part in enumerate(parts):
            views = [(chances[view], crops.to_frame[view]) for view in range(index * VIEWS, (index + 1) * VIEWS)]
            hulls[part] = _hull_of(part, views, example.source.box_slack)
    example.take_hulls(hulls.get(part, part.hull) for part in example.parts)


def _hull_of(part: Part, views: list[tuple[Array, Array]], slack: float) -> Array:
    """Where the views show too little, the part keeps the hull that it has."""
    low, high = part.box_xyxy.reshape(2, 2)
    cell = (high - low) / (GRID - 1)
    total = np.zeros((GRID, GRID), np.float32)
    for chances, to_frame in views:
        total += cv2.warpAffine(chances, (to_frame - np.outer(low, [0, 0, 1])) / cell[:, None], (GRID, GRID))
    if contours := find_contours((total > MIN_CHANCE * VIEWS).astype(np.uint8)):
        # A crossing part can split an outline, so every sizeable piece counts.
        pieces = [contour for contour in contours if len(contour) >= MIN_PIECE * len(contours[-1])]
        hull = polygons.convex_hull(np.concatenate(pieces) * cell + low)
        if (np.ptp(hull, axis=0) > 0.3 * (high - low)).all():
            return _reach(hull, low + slack * (high - low), high - slack * (high - low))
    return part.hull


def _reach(hull: Array, low: Array, high: Array) -> Array:
    """Draw the hull's outermost points out to its box's sides, so that a lost tip or corner does not stay lost.

    Stretching all of it would make a part with worn corners too long.
    """
    tips = []
    for axis, sign, side in ((0, -1, low[0]), (1, -1, low[1]), (0, 1, high[0]), (1, 1, high[1])):
        gaps = sign * (side - hull[:, axis])
        if (least := gaps.min()) > 0:
            tip = np.average(hull, 0, np.exp((least - gaps) / (0.25 * least + 0.1)))
            tip[axis] = side
            tips.append(tip)
    return polygons.convex_hull(np.vstack([hull, *tips]))
