"""The detector's training scenes: a turned photo, with more parts pasted in. Hulls keep the boxes tight."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.detection.resize import PADDING_GREY
from part_locator.geometry import polygons, rough
from part_locator.training.colour import recolour
from part_locator.training.examples import Example, Part
from part_locator.training.pasting import PartBank, random_turn
from part_locator.training.recipe import Recipe

MIN_VISIBLE = 0.3
MAX_BOX_PADDING = 0.12
NEAR_A_PART_CHANCE = 0.65


class Targets(NamedTuple):
    center: Array  # (N, 2)
    size_wh: Array  # (N, 2)
    shape: Array  # (N, 3)
    class_id: Array  # (N,)
    visible: Array  # (N,), the share of the part within the scene


class Scenes:
    def __init__(self, examples: list[Example], recipe: Recipe, input_size: int, size: int, rng: np.random.Generator):
        self._examples, self._recipe, self._input_size, self.size, self._rng = examples, recipe, input_size, size, rng
        self._odds = np.cumsum([example.weight for example in examples])
        self._bank = PartBank(examples)
        self._frame = polygons.frame_polygon(size, size)

    def draw(self) -> tuple[Array, Targets]:
        rng, size = self._rng, self.size
        example = self._examples[np.searchsorted(self._odds, rng.uniform(0, self._odds[-1]))]
        focus = rng.uniform(0.1, 0.9, 2) * example.image.shape[1::-1]
        if example.parts and rng.random() < NEAR_A_PART_CHANCE:
            focus = example.parts[rng.integers(len(example.parts))].hull.mean(0)
        affine = random_turn(focus, rng.uniform(0.3, 0.7, 2) * size, self._zoomed() / example.long_side, rng)
        image = cv2.warpAffine(example.image, affine, (size, size), borderValue=(PADDING_GREY,) * 3)

        placed = [(part, affine) for part in example.parts]
        hulls = [polygons.transform(part.hull, affine) for part in example.parts]
        for _ in range(rng.integers(self._recipe.pastes + 1)):
            if pasted := self._bank.paste(image, hulls, rng.uniform(0.12, 0.88, 2) * size, self._zoomed(), rng):
                placed.append(pasted)
                hulls.append(polygons.transform(pasted[0].hull, pasted[1]))

        rows = [self._target(part, affine, hull) for (part, affine), hull in zip(placed, hulls, strict=True)]
        table = np.array([row for row in rows if row is not None]).reshape(-1, 9)
        targets = Targets(table[:, :2], table[:, 2:4], table[:, 4:7], table[:, 7].astype(int), table[:, 8])
        return recolour(image, self._recipe, rng), targets

    def _zoomed(self) -> float:
        return float(self._input_size * self._recipe.zoom ** self._rng.uniform(-1, 1))

    def _target(self, part: Part, affine: Array, hull: Array) -> Array | None:
        inside = polygons.intersection(hull, self._frame)
        if inside is None or (visible := cv2.contourArea(inside) / max(cv2.contourArea(hull), 1e-6)) < MIN_VISIBLE:
            return None
        # The detector's boxes are as loose as the user draws them.
        label_wh = part.box_xyxy[2:] - part.box_xyxy[:2]
        padding = np.clip(
            (label_wh - np.ptp(part.hull, axis=0)).mean() / 2, 0, MAX_BOX_PADDING * np.sqrt(label_wh.prod())
        )
        padding *= np.hypot(*affine[0, :2])
        low, high = np.maximum(inside.min(0) - padding, -0.5), np.minimum(inside.max(0) + padding, self.size - 0.5)
        size_wh = np.maximum(high - low, 1)
        return np.array([*(low + high) / 2, *size_wh, *rough.shape_of(inside, size_wh), part.class_id, visible])
