"""Train the outline network, and with it give each boxed part a hull.

The first round looks at square crops. Its hulls tell the next round which way to cut, which gives finer hulls still.
"""

from itertools import pairwise

import cv2
import numpy as np
import torch

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.crops import cut_tiles
from part_locator.geometry.edges import find_contours
from part_locator.networks.outline import OutlineNetwork
from part_locator.pyramid import Pyramid
from part_locator.training.examples import Example, Part
from part_locator.training.loop import Clock, Learner
from part_locator.training.outline_crops import OutlineCrops, jittered_boxes
from part_locator.training.outline_loss import outline_loss
from part_locator.training.recipe import Recipe

ROUNDS = (0.0, 0.3, 0.42, 0.54, 0.66, 0.8, 1.0)  # Shares of the run.
VIEWS = 4
NARROWING = 0.2
MIN_CHANCE = 0.65  # Above a half, because a hull errs outwards.
GRID = 96


def train_outlines(
    network: OutlineNetwork, examples: list[Example], recipe: Recipe, clock: Clock, rng: np.random.Generator
) -> None:
    learner = Learner(network, recipe)
    for start, end in pairwise(ROUNDS):
        oriented = start > 0
        crops = OutlineCrops(examples, recipe, oriented, rng)
        for progress in clock.until(end):
            batch = crops.draw()
            learner.step(outline_loss(learner.forward(batch.crops), batch, oriented), progress)
        network.eval()
        for example in examples:
            if boxed := [part for part in example.parts if not part.is_exact]:
                _estimate_hulls(learner, example, boxed, oriented, rng)
        network.train()
    network.eval()


def _estimate_hulls(
    learner: Learner, example: Example, parts: list[Part], oriented: bool, rng: np.random.Generator
) -> None:
    """Average several views of each part on a grid that spans its box."""
    repeated = [part for part in parts for _ in range(VIEWS)]
    boxes = jittered_boxes(repeated, oriented, 0.5, rng)
    # A hull of a noisy mask is too fat, and would stay so if it set the next crop's width.
    boxes[:, 3] *= (boxes[:, 3] / boxes[:, 2]) ** NARROWING
    tiles = cut_tiles(Pyramid(example.image), boxes)
    with torch.no_grad():
        chances = learner.forward(tiles.crops()).float().sigmoid().cpu().numpy()
    for index, part in enumerate(parts):
        low, high = part.box_xyxy.reshape(2, 2)
        cell = (high - low) / (GRID - 1)
        total = np.zeros((GRID, GRID), np.float32)
        for view in range(index * VIEWS, (index + 1) * VIEWS):
            to_grid = (tiles.crop_to_frame(view) - np.outer(low, [0, 0, 1])) / cell[:, None]
            total += cv2.warpAffine(chances[view], to_grid, (GRID, GRID))
        if contours := find_contours((total > MIN_CHANCE * VIEWS).astype(np.uint8)):
            # A crossing part can split an outline, so every sizeable piece counts.
            pieces = [contour for contour in contours if len(contour) >= len(contours[-1]) / 4]
            hull = polygons.convex_hull(np.concatenate(pieces) * cell + low)
            if (np.ptp(hull, axis=0) > 0.3 * (high - low)).all():
                part.hull = _stretch(hull, low, high, example.box_slack)


def _stretch(hull: Array, low: Array, high: Array, slack: float) -> Array:
    """Make the hull reach its box's sides, short of the slack, so that a lost tip does not stay lost."""
    start, end = hull.min(0), hull.max(0)
    new_start, new_end = np.minimum(start, low + slack * (high - low)), np.maximum(end, high - slack * (high - low))
    return (new_start + (hull - start) * (new_end - new_start) / (end - start)).astype(np.float32)
