import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from part_locator.class_tree import ClassTree
from part_locator.detection.decode import WIDE, slot_table
from part_locator.networks.description import Description, load_description
from part_locator.networks.detector import Detector
from part_locator.training.batches import on_device
from part_locator.training.class_loss import ClassLoss
from part_locator.training.detector_loss import batch_of, box_overlap, detector_loss
from part_locator.training.learner import Learner
from part_locator.training.matching import match
from part_locator.training.optimizers import Optimizers, rate_at
from part_locator.training.recipe import Recipe
from part_locator.training.regularization import add_drop_block, misleading
from part_locator.training.scenes import Targets
from part_locator.training.sizes import Priors, fit_priors
from part_locator.training.team import Team

STRIDES = (8, 16, 32)
PRIORS = fit_priors(np.exp(np.random.default_rng(0).uniform(2, 5, (200, 2))), np.zeros(200), STRIDES, 3)
DEVICES = ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA"))]


def targets(*boxes, shapes=None):
    table = np.array(boxes, float).reshape(-1, 4)
    shapes = np.zeros((len(table), 3)) if shapes is None else np.array(shapes)
    return Targets(table[:, :2], table[:, 2:], shapes, np.zeros(len(table), int), np.ones(len(table)))


@given(
    st.tuples(st.floats(0, 127), st.floats(0, 127), st.floats(2, 128), st.floats(2, 128)),
    st.sampled_from(["ratio", "iou"]),
    st.booleans(),
    st.sampled_from([None, 0.25]),
)
def test_every_part_gets_slots_that_can_reach_its_centre(box, matching, neighbours, max_offset):
    recipe = Recipe(matching=matching, neighbour_cells=neighbours, max_offset=max_offset)
    slots, _ = match(targets(box), 128, STRIDES, PRIORS, recipe)
    table = slot_table(128, 128, STRIDES, PRIORS.anchors)[slots]
    assert len(slots)
    assert np.abs((np.array(box[:2]) + 0.5) / table[:, 2:3] - table[:, :2] - 0.5).max() <= (
        0.91 if neighbours else 0.51
    )


def test_spare_anchors_lean_both_ways_among_parts_of_all_sizes():
    rng = np.random.default_rng(0)
    length, angle = np.exp(rng.uniform(3, 5.5, (600, 1))), rng.uniform(0, np.pi, 600)
    extents = np.abs([np.cos(angle), np.sin(angle)]).T
    priors = fit_priors(length * (extents + 0.2 * extents[:, ::-1]), 0.56 * np.sin(2 * angle), STRIDES, 5)
    assert np.shape(priors.anchors) == (3, 5, 2)
    assert min(np.greater(priors.leans, 0.35).sum(), np.less(priors.leans, -0.35).sum()) >= 3


def test_parts_that_cross_in_one_box_get_an_anchor_each():
    priors = Priors((((90, 90), (90, 90)),), ((0.6, -0.6),))
    crossed = targets([60, 60, 90, 90], [60, 60, 90, 90], shapes=[[0, 0, 1.8], [0, 0, -1.8]])
    slots, parts = match(crossed, 128, (32,), priors, Recipe())
    assert set(zip(slots % 2, parts, strict=True)) == {(0, 0), (1, 1)}


@pytest.mark.parametrize(
    ("kind", "penalty"),
    [
        ("giou", 4 / 24),
        ("diou", 4 / 52),
        ("ciou", 4 / 52 + (v := (2 / np.pi * np.arctan(1 / 3)) ** 2) ** 2 / (0.8 + v)),
    ],
)
def test_box_overlaps_by_hand(kind, penalty):
    """A 4x4 box against itself, and against a 4x2 box that lies 2 to its right."""
    center, size = torch.tensor([[0.0, 0], [2, 0]]), torch.tensor([[4.0, 4], [4, 2]])
    overlap = box_overlap(kind, center, size, torch.zeros(2, 2), torch.full((2, 2), 4.0))
    assert overlap.tolist() == pytest.approx([1, 4 / 20 - penalty], abs=1e-5)


@pytest.mark.parametrize(("decay", "half_way"), [("cosine", 0.505), ("exponential", 0.1)])
def test_the_rate_warms_up_and_decays(decay, half_way):
    rates = [rate_at(progress, Recipe(decay=decay)) for progress in (0, 0.5, 1)]
    assert rates == pytest.approx([0.01, half_way, 0.01])


def test_adam_gives_way_to_sgd_half_way():
    optimizers = Optimizers(*(torch.nn.Parameter(torch.ones(1)) for _ in "ab"), Recipe(optimizer="adam-sgd"))
    assert [type(optimizers.at(progress)) for progress in (0.49, 0.5)] == [torch.optim.AdamW, torch.optim.SGD]


@pytest.mark.parametrize("device", DEVICES)
@pytest.mark.parametrize("precision", ["bfloat16", "float16"])
def test_case_24_mixed_precision_stays_finite_through_a_batch_without_parts(precision, device):
    torch.manual_seed(0)
    layers = [*[{"block": "conv", "channels": 8, "size": 3, "stride": 2}] * 3, {"block": "head"}]
    detector = Detector(Description(activation="relu", layers=layers), 2).to(device)
    recipe, priors = Recipe(precision=precision), Priors((((8, 8), (12, 12), (16, 16)),), ((0, 0, 0),))
    learner, losses = Learner(detector, recipe, Team(torch.device(device))), []
    naming = ClassLoss(ClassTree("ab", {}), 0).to(device)
    image = np.random.default_rng(0).integers(0, 256, (32, 32, 3), np.uint8)
    for step in range(500):
        found = targets() if step == 250 else targets([12, 14, 10, 9])
        batch = on_device(batch_of([(image, found)] * 2, (8,), priors, recipe), device)
        learner.step(loss := detector_loss(learner.forward(batch.images), batch, recipe, WIDE, naming), step / 500)
        losses.append(loss.item())
    assert np.isfinite(losses).all()
    assert losses[-1] < losses[0] / 5


def test_drop_block_acts_only_while_training():
    detector, images = Detector(load_description("yolov4-cpu"), 2), 255 * torch.rand(2, 64, 64, 3)
    add_drop_block(detector.layers, 0.2)
    assert not torch.equal(detector(images), detector(images))
    assert torch.equal(detector.eval()(images), detector(images))


def test_misleading_pictures_raise_the_loss_and_stay_near():
    images = torch.tensor([0, 100, 255], dtype=torch.uint8)
    assert misleading(images, lambda pixels: (pixels * torch.tensor([-1, -1, 1])).sum()).tolist() == [0, 98, 255]
