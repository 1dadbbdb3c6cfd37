"""Train the rim network, which `geometry/sharpen.py` runs, as docs/model-card.md describes it.

./dev python recipes/rim.py ../embedded part_locator/assets/rim.xml
"""

import argparse
import logging
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.rays import RAYS, SAMPLES, Rays, cast_rays, cut_strips
from part_locator.geometry.sharpen import REFINING, first_steps
from part_locator.model_file import EMBEDDED_MODEL, read_model
from part_locator.networks.blocks import Conv, to_planes
from part_locator.pyramid import Pyramid
from part_locator.training.colour import recolour
from part_locator.training.export import export
from part_locator.training.recipe import Recipe
from part_locator.training.stem import stem_of, whiten_stem

from lessons import Lesson, fit, lessons_from
from material import renders

RECIPE = Recipe(
    learning_rate=0.006,
    weight_decay=0.02,
    brightness=0.35,
    contrast=0.35,
    hue=0.5,
    fade=0.05,
    blur=0,
    noise=0,
)
BATCH = 32
MIN_IOU, MIN_STEP_PX = 0.6, 0.35
LATER_PASS_CHANCE = 0.35
ALONE_ODDS = 4  # In a pile, much of a rim is hidden.
BATCHES_FOR_INT8 = 16


class Along(nn.Module):
    """Passes news along the rim, since a hull spans gaps in which a ray sees no edge."""

    def __init__(self, channels: int, reach: int) -> None:
        super().__init__()
        convolution = nn.Conv2d(channels, channels, (3, 1), padding=(reach, 0), dilation=(reach, 1), bias=False)
        self.body = nn.Sequential(convolution, nn.BatchNorm2d(channels), nn.ReLU())

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


class RimNetwork(nn.Module):
    """Strips to (N, RAYS, 3), as `geometry.sharpen` reads it."""

    def __init__(self) -> None:
        super().__init__()
        self.edges = nn.Sequential(Conv(3, 16, 3, (1, 2)), Conv(16, 32, 3, 2), Conv(32, 32, 3))
        self.across = nn.Sequential(nn.Conv2d(32, 64, (1, SAMPLES // 4), bias=False), nn.BatchNorm2d(64), nn.ReLU())
        self.along = nn.Sequential(*(Along(64, reach) for reach in (1, 3, 9, 2, 1)), nn.Conv2d(64, 2 * 3, 1))

    def forward(self, strips: Tensor) -> Tensor:
        rows = self.along(self.across(self.edges(to_planes(strips))))
        return rows.permute(0, 2, 3, 1).reshape(-1, RAYS, 3)


class Batch(NamedTuple):
    strips: Any
    offsets: Any  # (N, RAYS), in steps
    hits: Any  # (N, RAYS): the true hull's rim crosses the ray's samples


class Strips:
    def __init__(self, lessons: list[Lesson]) -> None:
        self._pairs: list[tuple[Pyramid, Array, Array]] = []
        for example, frame, seen in lessons:
            for hull in seen[~seen.cut_by_border].hull:
                true_hulls = example.hulls_near(polygons.bounds(hull))
                fitting = [true for true in true_hulls if polygons.iou(hull, true) > MIN_IOU][:1]
                is_alone = sum(polygons.shared_area(hull, true) > 0 for true in true_hulls) == 1
                self._pairs += [(frame, hull, true) for true in fitting] * (ALONE_ODDS if is_alone else 1)

    def draw(self, rng: np.random.Generator) -> Batch:
        frames, seen, true_hulls = zip(
            *(self._pairs[at] for at in rng.integers(len(self._pairs), size=BATCH)), strict=True
        )
        is_later = rng.random(BATCH) < LATER_PASS_CHANCE
        lengths = np.array([max(cv2.minAreaRect(hull)[1]) for hull in seen])
        steps = first_steps(lengths) * np.exp(rng.normal(0, 0.25, BATCH)) / np.where(is_later, REFINING, 1)
        steps = np.maximum(steps, MIN_STEP_PX)
        starts = [true if later else hull for hull, true, later in zip(seen, true_hulls, is_later, strict=True)]
        rays = cast_rays([_shaken(*each, rng) for each in zip(starts, steps, strict=True)], steps)
        if rng.random() < 0.5:
            rays = Rays(rays.origin[:, ::-1], rays.step[:, ::-1])
        each_alone = (Rays(rays.origin[[at]], rays.step[[at]]) for at in range(BATCH))
        strips = [recolour(cut_strips(*each)[0], RECIPE, rng) for each in zip(frames, each_alone, strict=True)]
        offsets, hits = zip(*map(_crossings, *rays, true_hulls), strict=True)
        return Batch(np.array(strips), np.array(offsets, np.float32), np.array(hits, np.float32))


def _shaken(hull: Array, step: float, rng: np.random.Generator) -> Array:
    """Bent and moved by about a step, and begun at any vertex."""
    around = hull - hull.mean(0)
    bend = rng.normal(0, 0.8 * step, (2, 2)) / np.abs(around).max()
    moved = hull + around @ bend + rng.normal(0, 0.6 * step, 2) + rng.normal(0, 0.4 * step * rng.random(), hull.shape)
    shaken = polygons.convex_hull(moved)
    return np.roll(shaken, rng.integers(len(shaken)), 0)


def _crossings(origin: Array, step: Array, hull: Array) -> tuple[Array, Array]:
    """Where each ray leaves the hull, and whether it does so within its samples."""
    vertices = polygons.as_complex(hull)
    inward = (1j * (np.roll(vertices, -1) - vertices)).conj()
    depth, slope = ((origin[:, None] - vertices) * inward).real, (step[:, None] * inward).real
    crossing = -depth / np.where(slope == 0, 1e-9, slope)
    enters, leaves = np.where(slope >= 0, crossing, -np.inf).max(1), np.where(slope < 0, crossing, np.inf).min(1)
    return leaves.clip(-SAMPLES / 2, SAMPLES / 2), (enters < leaves) & (leaves > -SAMPLES / 2)


def loss_of(output: Tensor, batch: Batch) -> Tensor:
    """The likelihood under Laplace's distribution, whose spread the network gives too."""
    offset, log_spread, hit = output.unbind(-1)
    misfit = (offset - batch.offsets).abs() * (-log_spread.clamp(min=-3)).exp() + log_spread.clamp(min=-3)
    return (misfit * batch.hits).mean() + functional.binary_cross_entropy_with_logits(hit, batch.hits)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, help="keeps the renders")
    parser.add_argument("out", type=Path, help="an .xml file; its .bin goes beside it")
    parser.add_argument("--minutes", type=float, default=6.5)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    torch.manual_seed(args.seed)
    strips, network = Strips(lessons_from(renders(args.work, args.seed), read_model(EMBEDDED_MODEL))), RimNetwork()
    rng = np.random.default_rng(args.seed)
    samples = [strips.draw(rng).strips for _ in range(BATCHES_FOR_INT8)]
    whiten_stem(network, np.concatenate(samples))
    stem_of(network).requires_grad_(False)
    fit(network, strips.draw, loss_of, RECIPE, args.minutes)
    stored = export(network, samples, [-1, RAYS, SAMPLES, 3])
    args.out.write_bytes(stored.int8_xml)
    args.out.with_suffix(".bin").write_bytes(stored.int8_bin)


if __name__ == "__main__":
    main()
