import os
import sys

import cv2
import numpy as np
import pytest
import torch

from part_locator import Locator, PartLocatorError, runtime
from part_locator.detection.resize import fit
from part_locator.model_file import EMBEDDED_MODEL, read_model
from part_locator.pyramid import Pyramid

from processes import json_lines, run, run_cli
from scenes import PICTURES, axis_error_deg, nearest

needs_cuda = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
needs_no_cuda = pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine without CUDA")


@pytest.mark.parametrize("device", ["torch-cpu", pytest.param("cuda", marks=needs_cuda)])
def test_torch_gives_the_parts_that_int8_gives(device, locator):
    """The tolerance that docs/architecture.md states."""
    other = Locator(device=device)
    assert "torch" in other.device
    for picture in map(cv2.imread, map(str, PICTURES)):
        expected, found = locator.locate(picture), other.locate(picture)
        assert len(found) == len(expected)
        for part in expected:
            twin = nearest(found, part.center[0])
            assert twin.class_name == part.class_name or part.score < locator.threshold + 0.1
            assert abs(twin.score - part.score) <= 0.1
            differences = [*(twin.centroid - part.centroid).T, twin.length - part.length, twin.width - part.width]
            assert np.abs(differences).max() <= max(3, 0.05 * part.length[0])
            assert part.angle_kind == "round" or axis_error_deg(twin.angle, np.degrees(part.angle)) <= 2


@pytest.mark.parametrize("device", ["torch-cpu", pytest.param("cuda", marks=needs_cuda)])
@pytest.mark.parametrize("size", [(640, 480), (1283, 961)])
def test_torch_scales_and_crops_as_opencv_does(device, size, picture):
    model, frame = read_model(EMBEDDED_MODEL), Pyramid(cv2.resize(picture, size)[::-1])
    ours, theirs = (runtime.open_runtime(model, each) for each in (device, "cpu"))
    for side in (500, 200):
        scaled, expected = (fit(frame, side, 32, each.scale)[0] for each in (ours, theirs))
        np.testing.assert_allclose(scaled.cpu(), expected, atol=2)
    # From three levels, out of order, and over the border.
    boxes = np.array([[300, 200, 400, 150, 0.4], [10, 470, 60, 20, -2], [320, 100, 180, 50, 1], [99, 99, 30, 30, 0]])
    (crops, logits), (expected, _) = ours.outline(frame, boxes), theirs.outline(frame, boxes)
    np.testing.assert_allclose(crops.images, expected.images.astype(int), atol=3)
    np.testing.assert_array_equal(crops.to_frame, expected.to_frame)
    np.testing.assert_allclose(logits[2], ours.outline(frame, boxes[2:3])[1][0], atol=0.1)


def test_int8_does_not_saturate_on_a_cpu_without_vnni(locator, picture):
    result = run_cli(
        "locate", PICTURES[0], "--json", "--device", "cpu", env=os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    )
    scores = [part["score"] for part in json_lines(result)[0]["parts"]]
    assert scores == pytest.approx(locator.locate(picture).score, abs=0.02)


@needs_cuda
def test_auto_takes_the_gpu():
    assert "float16" in Locator().device


@needs_no_cuda
def test_auto_warns_of_a_gpu_that_torch_cannot_use(monkeypatch, caplog):
    caplog.set_level("WARNING", "part_locator")  # OpenVINO's converter leaves the root logger at another level.
    monkeypatch.setattr(runtime, "count_gpus", lambda: 1)
    assert "OpenVINO" in Locator().device
    assert "there is an NVIDIA GPU, but torch" in caplog.text


@needs_no_cuda
def test_cuda_without_a_gpu_is_an_error():
    with pytest.raises(PartLocatorError, match="'cuda' cannot be used"):
        Locator(device="cuda")


SPY = """
import atexit, sys, urllib.request
import openvino_telemetry.utils.sender as sender
sent = []
sender.TelemetrySender.send = urllib.request.urlopen = lambda *arguments, **_: sent.append(arguments)
atexit.register(lambda: print("sent", len(sent)))
from part_locator.cli import main
main()
"""


@pytest.mark.parametrize("command", ["locate", "train"])
def test_nothing_is_sent_and_nothing_is_left_at_home(command, drawn_set, tmp_path):
    (home := tmp_path / "home").mkdir()
    arguments = {"locate": [PICTURES[0]], "train": [drawn_set, "--steps", 2, "--out", tmp_path / "m"]}[command]
    result = run(sys.executable, "-c", SPY, command, *arguments, env={"HOME": str(home), "PATH": os.defpath})
    assert result.returncode == 0, result.stderr
    assert result.stdout.endswith("sent 0\n")
    assert not list(home.iterdir())
