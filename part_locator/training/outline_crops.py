"""The outline network's training crops. It never sees the box, or which way is up, or it would copy them."""

from typing import Any, NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons, rough
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH, cut_crops
from part_locator.geometry.rectangle import corners_of
from part_locator.pyramid import Pyramid
from part_locator.training.colour import recolour
from part_locator.training.examples import Example, Part
from part_locator.training.odds import Odds
from part_locator.training.pasting import PartBank
from part_locator.training.recipe import Recipe
from part_locator.training.tables import change_table

CROPS_A_PHOTO = 4
NEIGHBOUR_CHANCE = 0.4
GHOST_CHANCE = 0.7  # That a photo's first crop is cut for no part.
MAX_GHOST_IOU = 0.27
JITTER = 1.5  # Worse than the detector usually is, or the outline would lean on the crop.
_OVERSAMPLING = 4


class CropBatch(NamedTuple):
    """Arrays when it is drawn, and tensors when it is learned from."""

    crops: Any  # (N, H, W, 3)
    to_box: Any  # (N, 2, 3), from a crop's pixels to coordinates in which the label's box spans -1 to 1
    box_slack: Any  # (N,)
    mask: Any  # (N, H, W), of the hull
    is_exact: Any  # (N,)
    is_ghost: Any  # (N,): the crop was cut for no part, and its mask is empty


def jittered_boxes(parts: list[Part], oriented: bool, amount: float, rng: np.random.Generator) -> Array:
    """Rough boxes, about as wrong as the detector's at `amount` 1. Before a part has a hull, a square at any angle."""
    boxes = np.array([part.box_xyxy for part in parts])
    center, size_wh = (boxes[:, :2] + boxes[:, 2:]) / 2, boxes[:, 2:] - boxes[:, :2]
    shape = np.tile([-0.25, 0, 0], (len(parts), 1))
    for index, part in enumerate(parts):
        if oriented or part.is_exact:
            shape[index] = rough.shape_of(part.hull, size_wh[index])
    result = rough.from_shape(center, size_wh, shape + amount * rng.normal(0, [0.06, 0.16, 0.16], shape.shape))
    result[:, :2] += amount * rng.normal(size=center.shape) * (0.012 * result[:, 2:3] + 0.04 * result[:, 3:4])
    result[:, 4] += np.pi * rng.integers(2, size=len(parts))
    return result


class OutlineCrops:
    def __init__(self, examples: list[Example], recipe: Recipe, oriented: bool) -> None:
        self._examples = [example for example in examples if example.parts]
        self._odds = Odds([example.source.weight * len(example.parts) for example in self._examples])
        self._bank = PartBank(examples if oriented else [], recipe)
        self._recipe, self._oriented = recipe, oriented

    def draw(self, rng: np.random.Generator) -> CropBatch:
        rows = [row for _ in range(self._recipe.crops_a_batch // CROPS_A_PHOTO) for row in self._from_one_photo(rng)]
        return CropBatch(*map(np.array, zip(*rows, strict=True)))

    def _from_one_photo(self, rng: np.random.Generator) -> list[tuple[Array, Array, float, Array, bool, bool]]:
        example = self._examples[self._odds.draw(rng)]
        parts = [example.parts[index] for index in rng.integers(len(example.parts), size=CROPS_A_PHOTO)]
        boxes, ghost = jittered_boxes(parts, self._oriented, JITTER, rng), None
        if self._oriented and rng.random() < GHOST_CHANCE:
            ghost = _ghost(parts[0], rng)

        rows = []
        for index, (part, box) in enumerate(zip(parts, boxes, strict=True)):
            crop, to_frame, is_ghost = self._cut(example, part, box, None if index else ghost, rng)
            if rng.random() < 0.5:
                crop, to_frame = cv2.flip(crop, 0), to_frame @ [[1, 0, 0], [0, -1, CROP_HEIGHT - 1], [0, 0, 1]]
            low, high = part.box_xyxy.reshape(2, 2)
            to_box = (to_frame - np.outer((low + high) / 2, [0, 0, 1])) / ((high - low) / 2)[:, None]
            mask = _soft_mask(polygons.transform(part.hull, cv2.invertAffineTransform(to_frame)))
            if rng.random() < (self._recipe.other_tables or 0):
                crop = change_table(crop, [], rng)
            crop = recolour(crop, self._recipe, rng)
            rows.append((crop, to_box, example.source.box_slack, mask * (not is_ghost), part.is_exact, is_ghost))
        return rows

    def _cut(
        self, example: Example, part: Part, box: Array, ghost: Array | None, rng: np.random.Generator
    ) -> tuple[Array, Array, bool]:
        """A crop for `ghost` if that fits no part, or else for `box`; its affine to the photo; and which it was.

        Only the part's surroundings are copied to paste a neighbour in, since a photo can be large.
        """
        reach = max(each[2] + np.hypot(*(each[:2] - box[:2])) for each in (box, ghost) if each is not None) + 2
        low, high = np.maximum(box[:2] - reach, 0).astype(int), np.maximum(box[:2] + reach, 1).astype(int) + 1
        low = np.minimum(low, np.array(example.image.shape[1::-1]) - 1)
        patch, corner = example.image[low[1] : high[1], low[0] : high[0]], low.astype(np.float32)
        hulls = [] if ghost is None else example.hulls_near(np.concatenate([low, high]))
        if rng.random() < NEIGHBOUR_CHANCE:
            patch, own = patch.copy(), part.hull - corner
            near = own.mean(0) + rng.normal(size=2) * np.ptp(own, axis=0).max() / 2
            if pasted := self._bank.paste(patch, [own], near, example.long_side, rng):
                hulls.append(pasted.hull + corner)
        if ghost is not None:
            corners = polygons.convex_hull(corners_of(ghost[None]))
            box = ghost if all(polygons.iou(corners, hull) < MAX_GHOST_IOU for hull in hulls) else box
        [crop], [to_patch] = cut_crops(Pyramid(patch), box[None] - [*corner, 0, 0, 0])
        return crop, to_patch + np.outer(corner, [0, 0, 1]), box is ghost


def _ghost(part: Part, rng: np.random.Generator) -> Array:
    """A rough box near the part, like those that the detector reports between two."""
    [box] = jittered_boxes([part], True, 3.5, rng)
    box[:2] += rng.normal(size=2) * 0.2 * box[2]
    return box


def _soft_mask(hull: Array) -> Array:
    fine = polygons.fill((hull + 0.5) * _OVERSAMPLING - 0.5, CROP_WIDTH * _OVERSAMPLING, CROP_HEIGHT * _OVERSAMPLING)
    return cv2.resize(fine, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA) / np.float32(255)
