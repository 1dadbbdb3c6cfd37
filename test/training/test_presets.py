import numpy as np
import pytest
import torch

from part_locator.class_tree import ClassTree
from part_locator.detection.decode import DIRECT, WIDE, Heads
from part_locator.detection.detect import detect
from part_locator.geometry import polygons
from part_locator.networks.description import PRESETS, load_description
from part_locator.networks.detector import Detector, sure_slots
from part_locator.pyramid import Pyramid
from part_locator.training.batches import on_device
from part_locator.training.class_loss import ClassLoss
from part_locator.training.detector_loss import batch_of, detector_loss
from part_locator.training.learner import Learner
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Targets
from part_locator.training.sizes import fit_priors
from part_locator.training.team import Team

from scenes import bar, paint, table

STEPS, SIDE = 70, 64
TREE = ClassTree(["dark", "red"], {})
# Each picture's one part: its centre, its size and its class.
PARTS = np.array([[18, 20, 26, 12, 0], [44, 22, 14, 24, 1], [40, 44, 20, 20, 0], [20, 42, 28, 16, 1]])


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - {"yolov5"}))
def test_a_preset_learns_a_small_set_at_reduced_width(preset):
    torch.manual_seed(0)
    full = load_description(preset)
    detector = Detector(full.model_copy(update={"width": min(full.width / 4, 0.1), "depth": full.depth / 4}), 2)
    scenes = [
        (
            paint(table(SIDE, SIDE), bar(part[:2], *part[2:4], 0), (40, 40, 40 + 160 * part[4])),
            Targets(part[None, :2], part[None, 2:4], np.zeros((1, 3)), part[4:], np.ones(1)),
        )
        for part in PARTS
    ]
    recipe = Recipe(precision="float32", neighbour_cells=not full.direct, learning_rate=0.01, objectness_weight=3)
    priors = fit_priors(PARTS[:, 2:4], np.zeros(len(PARTS)), detector.strides, full.anchors_per_head)
    heads, team = (
        Heads(detector.strides, priors.anchors, DIRECT if full.direct else WIDE, TREE),
        Team(torch.device("cpu")),
    )
    batch, learner = (
        on_device(batch_of(scenes, heads.strides, priors, recipe), team.device),
        Learner(detector, recipe, team),
    )
    for step in range(STEPS):
        output = learner.forward(batch.images)
        learner.step(detector_loss(output, batch, recipe, heads.coding, ClassLoss(TREE, 0)), step / STEPS)

    # So few steps leave the batch norms' running means behind, so the pictures are judged as a batch.
    for (image, _), rows, part in zip(scenes, output.detach(), PARTS, strict=True):
        found = detect(Pyramid(image), SIDE, lambda _, least, rows=rows: sure_slots(rows, least), heads, 0.3)
        true_box = np.hstack([part[:2] - part[2:4] / 2, part[:2] + part[2:4] / 2])
        assert found.class_id[0] == part[4]
        assert polygons.box_ious(found.box_xyxy[:1], true_box[None]) > 0.7
