"""The real node, in a process of its own."""

import signal
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticStatus
from std_msgs.msg import Header

from part_locator.ros.images import encode_image
from part_locator.ros.options import Options

from nodes import assert_same_parts, message, next_status, numbered
from processes import ROOT, only_error, run
from recordings import image_fields
from scenes import PICTURES, table

SLOWED = """
import time
from part_locator import Locator
from part_locator.ros.main import main
locate = Locator.locate
def slowly(*arguments):
    print("working", flush=True)
    time.sleep(0.2)
    return locate(*arguments)
Locator.locate = slowly
main()
"""


def test_cases_4_and_8_each_result_has_its_own_pictures_header_and_size(running, locator, picture):
    headers = [Header(stamp=Time(sec=123, nanosec=456_000_000), frame_id="cam_optical"), Header(frame_id="other")]
    pictures = [picture, cv2.resize(cv2.imread(str(PICTURES[1])), (1280, 960))]
    for header, image in zip(headers * 2, pictures * 2, strict=True):
        received = running.ask(encode_image(image, header))
        assert received.header == header
        assert (received.image_height, received.image_width) == image.shape[:2]
        assert_same_parts(received, locator.locate(image))


def test_case_6_an_empty_belt_gives_an_empty_array(running):
    received = running.ask(encode_image(table(640, 480), numbered(6)))
    assert (received.header, list(received.parts)) == (numbered(6), [])


def test_case_10_rgb8_bgr8_and_padded_rows_give_the_files_parts(running, locator, picture):
    for pixels, encoding, padding in ((picture, "bgr8", 0), (picture[..., ::-1], "rgb8", 0), (picture, "bgr8", 7)):
        assert_same_parts(running.ask(message(image_fields(pixels, encoding, padding))), locator.locate(picture))


def test_case_5_one_frame_gives_one_result_and_then_a_stale_report(bench, picture):
    bench.start_node(stale_after=1, use_sim_time=True)
    bench.wait_for_node()
    bench.camera.publish(encode_image(picture, numbered(1)))
    status = next_status(bench, lambda status: status["frames_processed"] and status["level"] == DiagnosticStatus.STALE)
    assert f"{bench.namespace}/image" in status["text"]
    assert len(bench.parts) == status["frames_processed"] == 1


def test_case_3_a_slow_locator_takes_the_newest_frame_and_counts_drops(bench, picture):
    bench.start_node([sys.executable, "-c", SLOWED])
    bench.wait_for_node()
    small = cv2.resize(picture, (320, 240))
    bench.ask(encode_image(small, numbered(0)))
    for number in range(1, 61):
        bench.camera.publish(encode_image(small, numbered(number)))
        time.sleep(1 / 30)
    status = next_status(bench, lambda status: status["frames_processed"] + status["frames_dropped"] == 61)
    bench.wait_until(lambda: len(bench.parts) == status["frames_processed"] - 1, "the last result")
    numbers = [received.header.stamp.sec for received in bench.parts]
    assert numbers[-1] == 60
    # A queue of old frames would show as neighbouring numbers. The last frame has no newer one to give way to.
    assert np.median(np.diff(numbers[:-1])) >= 4
    assert np.diff(numbers[-4:-1]).min() >= 2
    assert status["frames_dropped"] >= 40


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_case_15_a_signal_during_inference_ends_it_cleanly(number, bench, picture, tmp_path):
    log = tmp_path / "log"
    with log.open("wb") as file:
        bench.start_node([sys.executable, "-c", SLOWED], file)
    bench.wait_for_node()
    bench.camera.publish(encode_image(picture, numbered(1)))
    bench.wait_until(lambda: "working" in log.read_text(), "inference")
    bench.process.send_signal(number)
    assert bench.process.wait(30) == 0
    assert "Traceback" not in log.read_text()
    assert "running on" in log.read_text()


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        ("blur_size:=8", "blur_size = 8: must be odd"),
        ("threshold:=high", "'high'"),
        ("model:=gone.model", "gone.model"),
    ],
)
def test_a_bad_parameter_gets_one_line(parameter, cause):
    node = Path(sys.prefix) / "bin/part-locator-node"
    assert cause in only_error(run(node, "--ros-args", "-p", parameter))


def test_the_parameter_file_holds_the_defaults():
    values = yaml.safe_load((ROOT / "config/locator.yaml").read_text())["/**"]["ros__parameters"]
    assert (values.keys(), Options(**values)) == (Options.model_fields.keys(), Options())


def test_a_fatal_error_ends_the_node(bench, picture, tmp_path):
    with (log := tmp_path / "log").open("wb") as file:
        bench.start_node([sys.executable, "-c", SLOWED.replace("time.sleep(0.2)", "raise MemoryError")], file)
    bench.wait_for_node()
    bench.camera.publish(encode_image(picture, numbered(1)))
    assert bench.process.wait(30) == 1
    assert "MemoryError" in log.read_text()
