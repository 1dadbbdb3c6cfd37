"""The weights that training starts from."""

import logging
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import torch
from torch import nn

from part_locator.detection.decode import FIRST_CLASS
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.model_file import EMBEDDED_MODEL, Model, read_model
from part_locator.networks.blocks import Head
from part_locator.networks.detector import Detector
from part_locator.networks.outline import OutlineNetwork
from part_locator.networks.weights import restore_detector, restore_outline
from part_locator.training.examples import Example
from part_locator.training.outline_crops import OutlineCrops
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Scenes
from part_locator.training.sizes import Sizes
from part_locator.training.stem import sees_the_image, stem_of, whiten_stem

SCENES_FOR_STEM = 32
CROP_BATCHES_FOR_STEM = 12

_log = logging.getLogger(__name__)


def starting_model(recipe: Recipe) -> Model | None:
    if recipe.start_from == "scratch":
        return None
    return read_model(EMBEDDED_MODEL if recipe.start_from == "embedded" else Path(recipe.start_from).expanduser())


def start_outline(outline: OutlineNetwork, model: Model | None, examples: list[Example], recipe: Recipe) -> None:
    stem_of(outline).requires_grad_(not recipe.whitened_stem)
    # An imported model has no outline network, so the embedded one stands in.
    if model and (stored := model.outline or read_model(EMBEDDED_MODEL).outline):
        outline.load_state_dict(restore_outline(stored).state_dict())
    elif recipe.whitened_stem:
        crops, rng = OutlineCrops(examples, recipe, oriented=False), np.random.default_rng(recipe.seed)
        drawn = np.array([crops.draw(rng).crops for _ in range(CROP_BATCHES_FOR_STEM)])
        whiten_stem(outline, drawn.reshape(-1, CROP_HEIGHT, CROP_WIDTH, 3))


def start_detector(
    detector: Detector,
    classes: tuple[str, ...],
    model: Model | None,
    examples: list[Example],
    sizes: Sizes,
    recipe: Recipe,
) -> None:
    if whitens := recipe.whitened_stem and sees_the_image(detector):
        stem_of(detector).requires_grad_(False)
    if model and (pairs := _like_layers(detector, restore_detector(model))):
        for layer, known_layer in pairs:
            if isinstance(layer, Head) and isinstance(known_layer, Head):
                _take_head(layer, classes, known_layer, model.info.classes)
            else:
                layer.load_state_dict(known_layer.state_dict())
        return
    if model:
        _log.warning("the starting model has another network, so the detector starts from random weights")
    if whitens:
        scenes, rng = Scenes(examples, recipe), np.random.default_rng(recipe.seed)
        whiten_stem(detector, np.array([scenes.draw(sizes.scene, sizes.input, rng)[0] for _ in range(SCENES_FOR_STEM)]))


def _like_layers(detector: Detector, known: Detector) -> list[tuple[nn.Module, nn.Module]]:
    """The layers that both have, as when one has a head more or its SPP elsewhere. None, if the stems differ."""
    runs = SequenceMatcher(None, _signatures(detector), _signatures(known), autojunk=False).get_matching_blocks()
    if runs[0].a or runs[0].b:
        return []
    return [(detector.layers[run.a + step], known.layers[run.b + step]) for run in runs for step in range(run.size)]


def _signatures(detector: Detector) -> list[object]:
    """A module's repr gives its kinds and sizes. A head's outputs may differ, with classes and anchors."""
    return [each.conv.in_channels if isinstance(each, Head) else repr(each) for each in detector.layers]


def _take_head(head: Head, classes: tuple[str, ...], known: Head, known_classes: tuple[str, ...]) -> None:
    """Keep what it knows of boxes and shapes, and of the classes that have the same names."""
    pairs = [
        (FIRST_CLASS + index, FIRST_CLASS + known_classes.index(name))
        for index, name in enumerate(classes)
        if name in known_classes
    ]
    ours, theirs = torch.tensor([*((field, field) for field in range(FIRST_CLASS)), *pairs]).T
    like_anchors = torch.linspace(0, known.anchors - 1, head.anchors).round().long()
    for new, old in zip(head.parameters(), known.parameters(), strict=True):
        rows = old.data.view(known.anchors, known.fields, -1)[like_anchors]
        new.data.view(head.anchors, head.fields, -1)[:, ours] = rows[:, theirs]
