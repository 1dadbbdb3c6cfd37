"""Washers of 10 px in frames of 1920 px, with no option given."""

from pathlib import Path

import cv2
import numpy as np
import pytest

from part_locator import Locator
from part_locator.datasets.labels import Label, Photo
from part_locator.detection import detect
from part_locator.model_file import EMBEDDED_MODEL, read_model
from part_locator.networks.detector import Detector
from part_locator.networks.weights import restore_detector
from part_locator.ros.bench import Bench
from part_locator.ros.images import encode_image
from part_locator.training.census import take_census
from part_locator.training.examples import Source
from part_locator.training.recipe import Recipe
from part_locator.training.sizes import choose_sizes
from part_locator.training.start import start_detector

from processes import run_cli
from scenes import matches, scattered, washers

SIZE = (1920, 256)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    """The model file, and what `train` printed. One training photo and the test photo hold 1,000 washers each."""
    root = tmp_path_factory.mktemp("washers")
    (root / "data.yaml").write_text("names: [washer]")
    ring = 5.5 * np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(8) * np.pi / 4])
    for seed, (split, count) in enumerate([("train", 1000), ("train", 100), ("val", 60), ("test", 1000)]):
        centers = scattered(*SIZE, count, 18, seed)
        for kind in ("images", "labels"):
            (root / kind / split).mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(root / f"images/{split}/{seed}.png"), washers(*SIZE, centers))
        rows = ((centers[:, None] + ring + 0.5) / SIZE).reshape(count, -1)
        np.savetxt(root / f"labels/{split}/{seed}.txt", np.column_stack([np.zeros(count), rows]), "%.6g")
    result = run_cli("train", root, "--steps", 100, "--out", root / "m")
    assert result.returncode == 0, result.stderr
    return root / "m", result.stdout


def test_case_7_a_10_px_washer_in_a_1920_px_frame_is_published(trained):
    info = read_model(trained[0]).info
    assert (info.input_size, sorted(info.strides), np.shape(info.anchors)) == (1920, [4, 8, 16, 32], (4, 3, 2))
    with Bench() as bench:
        bench.start_node(device="cpu", model=str(trained[0]))
        bench.wait_for_node()
        [part] = bench.ask(encode_image(washers(1920, 1080, [(1500.3, 700.6)]), bench.header())).parts
    assert (part.center.x, part.center.y) == pytest.approx((1500.3, 700.6), abs=1)
    assert part.length == pytest.approx(10, abs=2)


def test_case_21_training_and_evaluation_have_no_cap(trained):
    assert "2 training photos, 1100 parts" in trained[1]
    assert "It found 1000 of 1000 parts, and 1000 of its 1000 results were right" in trained[1]


def test_case_21_washers_on_the_seams_of_tiles_count_once(trained, monkeypatch):
    monkeypatch.setattr(detect, "MAX_TILE_SIDE", 384)  # Many seams in few pixels: every 256 px, from 320.
    centers = scattered(1920, 640, 1000, 32, 9)
    parts = Locator(trained[0], device="cpu").locate(washers(1920, 640, centers))
    assert (np.abs(centers - 320) % 256 < 5).any(1).sum() > 50
    assert len(parts) == 1000
    assert (matches(parts.center, centers, 1.5) == 1).all()


def sources(size_wh, part_px, count):
    label = Label(0, np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * part_px / np.array(size_wh), False)
    return [Source(Photo(Path(), size_wh, [label] * count))]


@pytest.mark.parametrize(
    ("size_wh", "part_px", "count", "input_size", "heads", "revisits"),
    [
        ((640, 480), 60, 8, 320, 3, False),
        ((4000, 3000), 200, 8, 352, 3, False),
        ((4000, 3000), 200, 200, 608, 3, True),
        ((4000, 3000), 30, 8, 2400, 3, True),
        ((1920, 1080), 10, 8, 1920, 4, True),
    ],
)
def test_the_parts_size_and_number_choose_the_model(size_wh, part_px, count, input_size, heads, revisits):
    census = take_census(sources(size_wh, part_px, count))
    strides = Detector(network := census.network(Recipe(), None), 1).strides
    assert (choose_sizes(census, Recipe(), strides).input, len(strides)) == (input_size, heads)
    assert bool(census.fill_in(Recipe(), 1000, network).revisits) == revisits
    assert census.fill_in(Recipe(revisits=0), 1000, network).revisits == 0


def test_a_network_with_a_head_more_and_its_spp_elsewhere_starts_from_the_layers_that_it_shares():
    recipe, model = Recipe(network="yolov4-cpu-p2", spp_after="c3"), read_model(EMBEDDED_MODEL)
    detector = Detector(take_census(sources((640, 480), 60, 8)).network(recipe, model), len(model.info.classes))
    start_detector(detector, model.info.classes, model, [], None, recipe)
    ours, theirs = (
        {each.detach().numpy().tobytes() for each in network.parameters() if each.ndim > 1}
        for network in (detector, restore_detector(model))
    )
    assert len(theirs - ours) == 3 + 3  # The convolutions after SPP's usual place; the heads, with other anchors.
