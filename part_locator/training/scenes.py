"""The detector's training scenes: crops of turned photos, with more parts pasted in. Hulls keep the boxes tight."""

from itertools import pairwise, product
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.detection.resize import PADDING_GREY
from part_locator.geometry import polygons, rough
from part_locator.training.colour import cut_out, recolour
from part_locator.training.examples import Example
from part_locator.training.odds import Odds
from part_locator.training.pasting import PartBank, Placed, moving, random_turn
from part_locator.training.recipe import Recipe
from part_locator.training.tables import change_table

MIN_VISIBLE = 0.3
NEAR_A_PART_CHANCE = 0.65
FEW_MISTAKES = 200  # Fewer are revisited less, or one wrong label would be learned by heart.


class Targets(NamedTuple):
    center: Array  # (N, 2)
    size_wh: Array  # (N, 2)
    shape: Array  # (N, 3)
    class_id: Array  # (N,)
    visible: Array  # (N,), the share of the part within the scene


class Scenes:
    def __init__(self, examples: list[Example], recipe: Recipe) -> None:
        self._examples, self._recipe = examples, recipe
        self._odds = Odds([example.source.weight for example in examples])
        self._mistakes = [(example, place) for example in examples for place in example.mistakes]
        self._bank = PartBank(examples if recipe.pastes else [], recipe)

    def draw(self, size: int, long_side: float, rng: np.random.Generator) -> tuple[Array, Targets]:
        """A square scene, in which photos have about this long side."""
        recipe, image = self._recipe, np.empty((size, size, 3), np.uint8)
        cuts = [[0, size]] * 2
        if rng.random() < recipe.mosaic:
            cuts = [[0, int(rng.uniform(0.3, 0.7) * size), size] for _ in "xy"]
        placed: list[tuple[Placed, Array]] = []
        for (x0, x1), (y0, y1) in product(*map(pairwise, cuts)):
            region = polygons.box_polygon(np.array([x0, y0, x1, y1]) - 0.5)
            image[y0:y1, x0:x1], parts = self._crop(region, self._zoomed(long_side, rng), rng)
            placed += [(each, region) for each in parts]

        hulls, frame = [each.hull for each, _ in placed], polygons.frame_polygon(size, size)
        for _ in range(rng.integers((recipe.pastes or 0) + 1)):
            at_xy = rng.uniform(0.12, 0.88, 2) * size
            if pasted := self._bank.paste(image, hulls, at_xy, self._zoomed(long_side, rng), rng):
                placed.append((pasted, frame))
                hulls.append(pasted.hull)
        if rng.random() < (recipe.other_tables or 0):
            image = change_table(image, hulls, rng)
        if rng.random() < (recipe.cutout or 0):
            cut_out(image, rng)

        table = np.array([row for each in placed if (row := _target(*each)) is not None]).reshape(-1, 9)
        targets = Targets(table[:, :2], table[:, 2:4], table[:, 4:7], table[:, 7].astype(int), table[:, 8])
        return recolour(image, recipe, rng), targets

    def _zoomed(self, long_side: float, rng: np.random.Generator) -> float:
        return float(long_side * self._recipe.zoom ** rng.uniform(-1, 1))

    def _focus(self, rng: np.random.Generator) -> tuple[Example, Array]:
        """A photo, and the place in it to cut a scene about."""
        if self._mistakes and rng.random() < (self._recipe.revisits or 0) * min(len(self._mistakes) / FEW_MISTAKES, 1):
            return self._mistakes[rng.integers(len(self._mistakes))]
        example = self._examples[self._odds.draw(rng)]
        focus = rng.uniform(0.1, 0.9, 2) * example.image.shape[1::-1]
        if example.parts and rng.random() < NEAR_A_PART_CHANCE:
            focus = example.parts[rng.integers(len(example.parts))].hull.mean(0)
        return example, focus

    def _crop(self, region: Array, long_side: float, rng: np.random.Generator) -> tuple[Array, list[Placed]]:
        """The pixels for a region of the scene, and the parts that reach into it."""
        example, focus = self._focus(rng)
        corner, size, scale = region[0] + 0.5, region[2] - region[0], long_side / example.long_side
        target = (0.5 + self._recipe.shift * rng.uniform(-1, 1, 2)) * size
        affine = moving(random_turn(scale, self._recipe, rng), focus, target)
        pixels = cv2.warpAffine(example.image, affine, size.astype(int).tolist(), borderValue=(PADDING_GREY,) * 3)

        low, high = example.boxes_xyxy[:, :2], example.boxes_xyxy[:, 2:]
        reach = scale * np.hypot(*(high - low).T)[:, None] / 2
        near = np.flatnonzero(
            (np.abs(polygons.transform((low + high) / 2, affine) - size / 2) < size / 2 + reach).all(1)
        )
        affine[:, 2] += corner
        parts = (example.parts[index] for index in near)
        return pixels, [Placed(part, polygons.transform(part.hull, affine), scale) for part in parts]


def _target(placed: Placed, region: Array) -> tuple[float, ...] | None:
    part, hull, scale = placed
    inside = polygons.intersection(hull, region)
    if inside is None or (visible := cv2.contourArea(inside) / max(cv2.contourArea(hull), 1e-6)) < MIN_VISIBLE:
        return None
    padding = scale * part.padding
    low, high = np.maximum(inside.min(0) - padding, region[0]), np.minimum(inside.max(0) + padding, region[2])
    size_wh = np.maximum(high - low, 1).tolist()
    return *((low + high) / 2).tolist(), *size_wh, *rough.shape_of(inside, size_wh), part.class_id, visible
