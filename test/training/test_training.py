import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from part_locator.datasets.yolo import read_set
from part_locator.detection.decode import slot_table
from part_locator.model_file import read_model
from part_locator.networks.description import load_description
from part_locator.networks.detector import Detector
from part_locator.training.detector_loss import complete_iou, detector_loss
from part_locator.training.examples import fit_anchors, load_examples
from part_locator.training.loop import Learner
from part_locator.training.matching import match
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Scenes, Targets

from processes import json_lines, only_error, run_cli
from scenes import DRAWN_CLASSES

STRIDES = (8, 16, 32)
ANCHORS = fit_anchors(np.exp(np.random.default_rng(0).uniform(2, 5, (200, 2))), STRIDES, 3)


def targets(*boxes):
    table = np.array(boxes, float).reshape(-1, 4)
    return Targets(
        table[:, :2], table[:, 2:], np.zeros((len(table), 3)), np.zeros(len(table), int), np.ones(len(table))
    )


def test_upright_boxes_teach_oriented_rectangles(trained_model, drawn_set):
    [figures] = json_lines(run_cli("eval", drawn_set, "--model", trained_model, "--json"))
    assert figures["split"] == "test"
    assert figures["pick_f1"] >= 0.95
    assert figures["rectangle_iou"] >= 0.9
    assert figures["map50"] >= 0.95


def test_case_9_a_models_own_names_come_out(trained_model, drawn_set):
    frames = json_lines(run_cli("locate", drawn_set / "images/test", "--model", trained_model, "--json"))
    assert {part["class"] for frame in frames for part in frame["parts"]} == set(DRAWN_CLASSES)
    assert "Würfel [b]" in run_cli("locate", drawn_set / "images/test", "--model", trained_model).stdout


def test_training_goes_on_from_a_model(trained_model, drawn_set, tmp_path):
    run_cli("train", drawn_set, "--from", trained_model, "--steps", 60, "--out", tmp_path / "m")
    assert read_model(tmp_path / "m").info.classes == DRAWN_CLASSES
    assert json_lines(run_cli("eval", drawn_set, "--model", tmp_path / "m", "--json"))[0]["f1"] >= 0.8


def test_training_does_not_overwrite_what_is_no_model(drawn_set):
    before = (drawn_set / "data.yaml").read_bytes()
    assert "left alone" in only_error(run_cli("train", drawn_set, "--out", drawn_set / "data.yaml"))
    assert (drawn_set / "data.yaml").read_bytes() == before


def test_a_turned_scenes_boxes_stay_tight(drawn_set):
    examples = load_examples(read_set(drawn_set, ("test",)).photos)
    scenes = Scenes(examples, Recipe(colour=0, pastes=0), 320, 256, np.random.default_rng(0))
    for _ in range(10):
        image, found = scenes.draw()
        is_part = image.min(2) < 80
        for center, size_wh in zip(
            found.center[found.visible > 0.99], found.size_wh[found.visible > 0.99], strict=True
        ):
            (x0, y0), (x1, y1) = np.rint([center - size_wh / 2, center + size_wh / 2]).astype(int).clip(0)
            assert np.ptp(np.argwhere(is_part[y0 : y1 + 1, x0 : x1 + 1]), axis=0)[::-1] == pytest.approx(size_wh, abs=4)


@given(st.floats(0, 127), st.floats(0, 127), st.floats(2, 128), st.floats(2, 128))
def test_every_part_gets_slots_that_can_reach_its_centre(x, y, width, height):
    slots, _ = match(targets([x, y, width, height]), 128, STRIDES, ANCHORS)
    table = slot_table(128, 128, STRIDES, ANCHORS)[slots]
    assert len(slots)
    assert (np.abs((np.array([x, y]) + 0.5) / table[:, 2:3] - table[:, :2] - 0.5) < 1).all()


def test_complete_iou_by_hand():
    center, size = torch.tensor([[0.0, 0], [2, 0]]), torch.full((2, 2), 4.0)
    assert complete_iou(center, size, torch.zeros(2, 2), size).tolist() == pytest.approx([1, 8 / 24 - 4 / 52])


def test_a_batch_without_parts_trains_like_any_other():
    detector = Detector(load_description("yolov4-cpu"), 2)
    learner, images = Learner(detector, Recipe()), np.random.default_rng(0).integers(0, 256, (2, 64, 64, 3), np.uint8)
    losses = []
    for _ in range(5):
        loss = detector_loss(learner.forward(images), [targets(), targets()], 64, STRIDES, ANCHORS)
        learner.step(loss, 0.2)
        losses.append(loss.item())
    assert 0 < losses[-1] < losses[0]
