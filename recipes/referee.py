"""Give a model of the built-in classes its referee, as docs/model-card.md describes it.

./dev python recipes/referee.py ../shared/data ../embedded RESNET18.safetensors part_locator/assets/fasteners.model
"""

import argparse
import logging
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
import safetensors.torch
import torch
from torch import Tensor, nn
from torch.nn import functional

from part_locator.arrays import Array
from part_locator.detection.referee import REFEREE_CROP_SIZE
from part_locator.geometry import polygons
from part_locator.geometry.crops import cut_crops
from part_locator.geometry.rectangle import corners_of, measure, oriented_boxes
from part_locator.model_file import read_model, write_model
from part_locator.networks.blocks import to_planes
from part_locator.pyramid import Pyramid
from part_locator.training.colour import recolour
from part_locator.training.export import export
from part_locator.training.odds import Odds
from part_locator.training.recipe import Recipe

from lessons import Lesson, fit, lessons_from
from material import CLASSES, real_photos, renders

RECIPE = Recipe(
    learning_rate=0.0008, weight_decay=0.05, brightness=0.55, contrast=0.45, saturation=0.9, hue=0.4, fade=0.04
)
BATCH = 48
WRONG_IOU, RIGHT_IOU = 0.4, 0.65  # Between these, a box is partly right.
SURELY_GHOST = 0.3  # Real photos have unlabelled parts, so a surer result without a label teaches nothing.
MIN_BOX_IOU = 0.4
# How boxes are drawn: as the model saw them; about a true part, well or badly; anywhere.
ODDS = Odds([0.55, 0.25, 0.14, 0.06])
SHAKES = (0.5, 1.0, 6.0, 0.0)
BATCHES_FOR_INT8 = 12
THRESHOLD = 0.58  # The referee raises scores. Validation photos were best from 0.55 to 0.6.


class Block(nn.Module):
    """ResNet's basic block (He et al., 2016), with the names that timm's weights have."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = outputs // inputs
        self.conv1, self.bn1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs)
        self.conv2, self.bn2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs)
        shortcut = nn.Conv2d(inputs, outputs, 1, stride, bias=False), nn.BatchNorm2d(outputs)
        self.downsample = nn.Sequential(*(shortcut if stride > 1 else ()))

    def forward(self, x: Tensor) -> Tensor:
        return (self.bn2(self.conv2(self.bn1(self.conv1(x)).relu())) + self.downsample(x)).relu()


class Referee(nn.Module):
    """ResNet-18's first three stages, from crops to rows as `detection.referee` reads them."""

    def __init__(self, pretrained: dict[str, Tensor]) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1, self.layer2, self.layer3 = (
            nn.Sequential(Block(inputs, outputs), Block(outputs, outputs))
            for inputs, outputs in ((64, 64), (64, 128), (128, 256))
        )
        self.load_state_dict({name: pretrained[name] for name in self.state_dict()})
        self.conv1.weight.data = self.conv1.weight.data.flip(1)  # It learned on RGB.
        self.head = nn.Linear(256, 1 + len(CLASSES))

    def forward(self, crops: Tensor) -> Tensor:
        x = functional.max_pool2d(self.bn1(self.conv1((to_planes(crops) - 0.45) / 0.225)).relu(), 3, 2, 1)
        return self.head(self.layer3(self.layer2(self.layer1(x))).mean((2, 3)))


class Batch(NamedTuple):
    crops: Any
    rightness: Any
    class_id: Any


class Case(NamedTuple):
    """A photo's oriented boxes."""

    frame: Pyramid
    seen: Array
    true: Array
    class_id: Array


def _case(lesson: Lesson) -> Case:
    example, frame, seen = lesson
    boxes, class_id = oriented_boxes(seen), np.array([part.class_id for part in example.parts], int)
    if all(part.is_exact for part in example.parts):
        return Case(frame, boxes, oriented_boxes(measure([part.hull for part in example.parts])), class_id)
    # An upright label has no shape, so the surest result that fits it stands for it.
    labels = np.repeat(example.boxes_xyxy, len(seen), 0)
    fits = polygons.box_ious(labels, np.tile(seen.box, (len(class_id), 1))).reshape(len(class_id), -1) > MIN_BOX_IOU
    labelled = np.flatnonzero(fits.any(1))
    best = [int(row.argmax()) for row in fits[labelled]]
    is_ghost = ~fits.any(0) & (seen.score < SURELY_GHOST)
    return Case(frame, np.vstack([boxes[best], boxes[is_ghost]]), boxes[best], class_id[labelled])


class Samples:
    def __init__(self, lessons: list[Lesson]) -> None:
        cases = [(_case(each), each.example.source.weight) for each in lessons if len(each.seen)]
        self._cases = [case for case, _ in cases if len(case.seen)]
        self._odds = Odds([weight * len(case.seen) ** 0.5 for case, weight in cases if len(case.seen)])

    def draw(self, rng: np.random.Generator) -> Batch:
        return Batch(*map(np.array, zip(*(self._one(rng) for _ in range(BATCH)), strict=True)))

    def _one(self, rng: np.random.Generator) -> tuple[Array, np.float32, int]:
        case = self._cases[self._odds.draw(rng)]
        kind = ODDS.draw(rng) if len(case.true) else 0
        boxes = case.true if kind else case.seen
        box = boxes[rng.integers(len(boxes))].copy()
        along, across, longer, wider, turn = SHAKES[kind] * rng.normal(size=5)
        box += [*np.array([along, across]) * (0.012 * box[2] + 0.025 * box[3]), 0, 0, 0.03 * turn]
        box[2:4] *= np.exp([0.05 * longer, 0.07 * wider])
        box[4] += np.pi * rng.integers(2) if box[2] > 1.25 * box[3] else rng.integers(4) * np.pi / 2
        if kind == len(SHAKES) - 1:
            box[:2] = rng.random(2) * (case.frame.width, case.frame.height)
        own, *others = corners_of(np.vstack([box, case.true])).astype(np.float32)
        ious = [polygons.iou(own, other) for other in others] or [0]
        crop = cut_crops(case.frame, box[None], REFEREE_CROP_SIZE).images[0]
        crop = recolour(cv2.flip(crop, 0) if rng.random() < 0.5 else crop, RECIPE, rng)
        class_id = case.class_id[np.argmax(ious)] if others else 0
        return crop, np.float32(np.interp(max(ious), (WRONG_IOU, RIGHT_IOU), (0, 1))), class_id


def loss_of(output: Tensor, batch: Batch) -> Tensor:
    naming = functional.cross_entropy(output[:, 1:], batch.class_id, reduction="none", label_smoothing=0.02)
    return (
        functional.binary_cross_entropy_with_logits(output[:, 0], batch.rightness) + (naming * batch.rightness).mean()
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the real sets")
    parser.add_argument("work", type=Path, help="keeps the renders")
    parser.add_argument("pretrained", type=Path, help="model.safetensors of Hugging Face's timm/resnet18.a1_in1k")
    parser.add_argument("model", type=Path, help="the model file, which is rewritten")
    parser.add_argument("--minutes", type=float, default=12)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    torch.manual_seed(args.seed)
    model, network = read_model(args.model), Referee(safetensors.torch.load_file(args.pretrained))
    samples = Samples(lessons_from(renders(args.work, args.seed) + real_photos(args.data), model))
    fit(network, samples.draw, loss_of, RECIPE, args.minutes)
    rng = np.random.default_rng(args.seed)
    stored = export(
        network, [samples.draw(rng).crops for _ in range(BATCHES_FOR_INT8)], [-1, *REFEREE_CROP_SIZE[::-1], 3]
    )
    info = model.info.model_copy(update={"threshold": THRESHOLD})
    write_model(model._replace(info=info, referee=stored._replace(weights=b"")), args.model)


if __name__ == "__main__":
    main()
