"""Training, from top to bottom."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from part_locator.class_tree import ClassTree
from part_locator.errors import PartLocatorError
from part_locator.evaluation.threshold import USUAL_THRESHOLD
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.model_file import LossPoint, Model, ModelInfo, StoredNetwork, TrainingRecord
from part_locator.networks.detector import Detector
from part_locator.networks.outline import OutlineNetwork
from part_locator.training.census import take_census
from part_locator.training.detection import DetectorTrainer
from part_locator.training.examples import Example, Source, load_examples, windows
from part_locator.training.export import export
from part_locator.training.learner import precision_for
from part_locator.training.named import NamedPhotos
from part_locator.training.outline_crops import OutlineCrops
from part_locator.training.outlines import Outliner
from part_locator.training.pretraining import pretrain
from part_locator.training.recipe import Recipe
from part_locator.training.run import DETECTOR, OUTLINES, Run
from part_locator.training.scenes import Scenes
from part_locator.training.sizes import Sizes, choose_sizes
from part_locator.training.start import start_detector, start_outline

SCENES_FOR_INT8 = 64
CROP_BATCHES_FOR_INT8 = 12
MAX_VALIDATION_PHOTOS = 60  # Those held in memory, for the loss curve.

_log = logging.getLogger(__name__)


class Material(NamedTuple):
    tree: ClassTree
    sources: Sequence[Source]
    validation: Sequence[Source] = ()
    is_borrowed: bool = False  # The validation photos were taken from the training split, and go back into it.
    named: Sequence[Source] = ()  # Photos that carry only a class.

    @property
    def taught(self) -> list[Source]:
        return [*self.sources, *(self.validation if self.is_borrowed else ())]


class Trained(NamedTuple):
    model: Model
    rehearsal: Model | None  # The model before borrowed photos went back. It has no int8 detector.


def train(material: Material, start: Model | None, run: Run) -> Trained | None:
    """Train both networks. Only the team's leader gets the result."""
    recipe, classes = run.recipe, material.tree.classes
    torch.manual_seed(recipe.seed)
    census = take_census(material.sources)
    detector, outline = Detector(census.network(recipe, start), len(classes)), OutlineNetwork()
    sizes = choose_sizes(census, recipe, detector.strides)
    precision = str(precision_for(run.team.device, recipe)).removeprefix("torch.")
    where = run.team.device.type + (f", {run.team.size} processes" if run.team.size > 1 else "")
    _log.info(
        "training on %s, in %s; frames will be scaled to %d px, scenes are %d px, and the heads' strides are %s",
        *(where, precision, sizes.input, sizes.scene, ", ".join(map(str, sorted(sizes.strides)))),
    )

    dealt = windows(material.sources, sizes.kept_side, recipe.seed)
    examples = load_examples(dealt[run.state.window % len(dealt)], sizes.kept_side)
    validation = load_examples(material.validation[:MAX_VALIDATION_PHOTOS], sizes.kept_side)
    if not any(example.parts for example in examples):
        raise PartLocatorError("no training photo with labels could be read")
    start_outline(outline, start, examples, recipe)
    start_detector(detector, classes, start, examples, sizes, recipe)

    outliner = Outliner(outline, run)
    named = NamedPhotos(material.named, sizes.input / census.photo_side, sizes.scene, recipe)
    detection = DetectorTrainer(detector, outliner, material.tree, named, sizes, run)
    outliner.train([*examples, *(validation if material.is_borrowed else [])])
    if named and recipe.pretrain_share:
        pretrain(detector, named, material.tree, sizes, run)
    detection.train(examples, dealt, validation, material.is_borrowed)
    run.save()
    if not run.team.leads:
        return None
    steps = [run.state.steps_taken.get(stage, 0) for stage in (OUTLINES, DETECTOR)]
    _log.info("took %d outline steps and %d detector steps; quantizing", *steps)
    if not all(
        parameter.isfinite().all() for network in (detector, outline) for parameter in network.state_dict().values()
    ):
        raise PartLocatorError("training diverged; lower the recipe's learning rate")

    seen = {source.photo.fingerprint() for source in material.taught}.union(start.info.training.photos if start else ())
    info = ModelInfo(
        classes=classes,
        parents=material.tree.parents,
        network=detector.description.as_values(),
        input_size=sizes.input,
        part_sizes=census.part_sizes(sizes.input),
        strides=sizes.strides,
        anchors=detection.priors.anchors,
        threshold=recipe.threshold or USUAL_THRESHOLD,
        training=TrainingRecord(losses=tuple(map(LossPoint._make, run.state.losses)), photos=tuple(sorted(seen))),
    )
    model = Model(info, *_quantize(detector, outline, examples, sizes, recipe))
    rehearsal = run.state.rehearsal
    return Trained(model, model._replace(detector=StoredNetwork(rehearsal, b"", b"")) if rehearsal else None)


def _quantize(
    detector: Detector, outline: OutlineNetwork, examples: list[Example], sizes: Sizes, recipe: Recipe
) -> tuple[StoredNetwork, StoredNetwork]:
    scenes, crops = Scenes(examples, recipe), OutlineCrops(examples, recipe, oriented=True)
    rng = np.random.default_rng(recipe.seed)
    frames = [scenes.draw(sizes.scene, sizes.input, rng)[0][None] for _ in range(SCENES_FOR_INT8)]
    drawn = [crops.draw(rng).crops for _ in range(CROP_BATCHES_FOR_INT8)]
    return export(detector, frames, [1, -1, -1, 3]), export(outline, drawn, [-1, CROP_HEIGHT, CROP_WIDTH, 3])
