"""Training, from top to bottom."""

import logging
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import torch

from part_locator.arrays import Array
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.model_file import Model, ModelInfo
from part_locator.networks.description import load_description
from part_locator.networks.detector import Detector
from part_locator.networks.outline import OutlineNetwork
from part_locator.networks.weights import restore_networks
from part_locator.runtime import can_use_gpu
from part_locator.training.detector_loss import detector_loss
from part_locator.training.examples import Example, choose_input_size, choose_scene_size, fit_anchors
from part_locator.training.export import export
from part_locator.training.loop import Clock, Learner
from part_locator.training.outline_crops import OutlineCrops
from part_locator.training.outlines import train_outlines
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Scenes
from part_locator.training.stem import whiten_stem

STAGES = ("outlines", "detector")
EXPORT_SECONDS = 12
SCENES_FOR_ANCHORS = 200
SCENES_FOR_INT8 = 64
SCENES_FOR_STEM = 32
CROP_BATCHES = 12  # For the stem, and for int8.

_log = logging.getLogger(__name__)


def train(
    examples: list[Example],
    classes: tuple[str, ...],
    recipe: Recipe,
    start_from: Model | None = None,
    report: Callable[[str, float], None] = lambda stage, progress: None,
    started: float | None = None,
) -> Model:
    """Train both networks. `recipe.minutes` count from `started`, a time.monotonic() that defaults to now."""
    seconds = 60 * recipe.minutes
    deadline = (started or time.monotonic()) + max(seconds - EXPORT_SECONDS, seconds / 2)
    torch.manual_seed(recipe.seed)
    rng = np.random.default_rng(recipe.seed)
    device = "cuda" if can_use_gpu() else "cpu"
    detector, outline = Detector(load_description(recipe.network), len(classes)), OutlineNetwork()
    input_size = recipe.input_size or choose_input_size(examples, max(detector.strides))
    size = recipe.scene_size or choose_scene_size(examples, input_size, max(detector.strides))
    _log.info("training on %s; frames will be scaled to %d px, and scenes are %d px", device, input_size, size)

    scenes = Scenes(examples, recipe, input_size, size, rng)
    whiten_stem(detector, np.array([scenes.draw()[0] for _ in range(SCENES_FOR_STEM)]))
    whiten_stem(outline, _crop_batches(examples, recipe, False, rng).reshape(-1, CROP_HEIGHT, CROP_WIDTH, 3))
    if start_from:
        _take_weights(detector, outline, start_from, classes)

    outline_deadline = deadline - (1 - recipe.outline_share) * (deadline - time.monotonic())
    outline_clock = Clock(recipe.steps, outline_deadline, partial(report, "outlines"))
    train_outlines(outline.to(device), examples, recipe, outline_clock, rng)

    scenes = Scenes(examples, recipe, input_size, size, rng)  # Now with hulls.
    sizes_wh = np.concatenate([scenes.draw()[1].size_wh for _ in range(SCENES_FOR_ANCHORS)])
    anchors = fit_anchors(sizes_wh, detector.strides, detector.description.anchors_per_head)
    learner = Learner(detector.to(device), recipe)
    clock = Clock(recipe.steps, deadline, partial(report, "detector"))
    for progress in clock.until(1):
        images, targets = zip(*(scenes.draw() for _ in range(recipe.scenes_a_batch)), strict=True)
        output = learner.forward(np.array(images))
        learner.step(detector_loss(output, list(targets), size, detector.strides, anchors), progress)
    _log.info("took %d outline steps and %d detector steps; quantizing", outline_clock.taken, clock.taken)

    info = ModelInfo(
        classes=classes,
        network=detector.description.model_dump(mode="json", exclude_unset=True),
        input_size=input_size,
        strides=detector.strides,
        anchors=anchors,
        threshold=recipe.threshold,
    )
    return Model(
        info,
        export(detector, [scenes.draw()[0][None] for _ in range(SCENES_FOR_INT8)], [1, -1, -1, 3]),
        export(outline, list(_crop_batches(examples, recipe, True, rng)), [-1, CROP_HEIGHT, CROP_WIDTH, 3]),
    )


def _crop_batches(examples: list[Example], recipe: Recipe, oriented: bool, rng: np.random.Generator) -> Array:
    crops = OutlineCrops(examples, recipe, oriented, rng)
    return np.array([crops.draw().crops for _ in range(CROP_BATCHES)])


def _take_weights(detector: Detector, outline: OutlineNetwork, model: Model, classes: tuple[str, ...]) -> None:
    """Start from a model's outline network and, where the design is the same, its detector."""
    known_detector, known_outline = restore_networks(model)
    outline.load_state_dict(known_outline.state_dict())
    if known_detector.description != detector.description:
        _log.warning("the starting model has another network, so the detector starts from random weights")
        return
    for layer, known, described in zip(
        detector.layers, known_detector.layers, detector.description.layers, strict=True
    ):
        if described.block != "head" or classes == model.info.classes:
            layer.load_state_dict(known.state_dict())
