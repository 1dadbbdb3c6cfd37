"""Train the detector's backbone as a classifier of the named photos: at half its resolution first, as YOLOv2 did."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor, nn

from part_locator.class_tree import ClassTree
from part_locator.detection.resize import PADDING_GREY
from part_locator.networks.detector import Detector
from part_locator.training.batches import batches
from part_locator.training.class_loss import ClassLoss
from part_locator.training.named import NamedPhotos
from part_locator.training.run import BACKBONE, DETECTOR, Run
from part_locator.training.sizes import Sizes

ROUNDS = ((0.7, 0.5), (1.0, 1.0))  # The share of the stage at which each ends, and its scale.


class Batch(NamedTuple):
    images: Any
    class_id: Any


class Classifier(nn.Module):
    def __init__(self, detector: Detector, classes: int) -> None:
        super().__init__()
        # Only the layers that it runs are its own, so that the optimizer leaves the others alone.
        self.backbone, self._features = detector.layers[: detector.backbone_layers], detector.features
        self.head = nn.Linear(detector.outputs[len(self.backbone)].channels, classes)

    def forward(self, images: Tensor) -> Tensor:
        return self.head(self._features(images, len(self.backbone))[-1].amax((2, 3)))


def pretrain(detector: Detector, named: NamedPhotos, tree: ClassTree, sizes: Sizes, run: Run) -> None:
    recipe, classifier = run.recipe, Classifier(detector, len(tree.classes))
    if run.state.stage == DETECTOR:
        return
    run.keep("classifier", classifier.head)
    learner, loss_of = run.begin(BACKBONE, classifier), ClassLoss(tree, recipe.label_smoothing).to(run.team.device)

    def draw(scale: float, rng: np.random.Generator) -> Batch:
        side = sizes.scene_at(scale)
        images = np.full((recipe.scenes_a_batch, side, side, 3), PADDING_GREY, np.uint8)
        return Batch(images, np.array([named.lay(image, scale, rng, 1)[0].class_id for image in images]))

    for end, scale in ROUNDS:
        drawn = batches(partial(draw, scale), run.state.step, recipe, run.team)
        for progress, batch in zip(run.until(end), drawn, strict=False):
            learner.step(loss := loss_of(learner.forward(batch.images).float(), batch.class_id).mean(), progress)
            run.note(loss, progress)
