"""The real node, in a process of its own."""

import array
import signal
import sys
import time
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from builtin_interfaces.msg import Time
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import Image
from std_msgs.msg import Header

from part_locator.ros.bench import Bench
from part_locator.ros.images import decode_image, encode_image
from part_locator.ros.messages import part_to_dict
from part_locator.ros.parameters import Parameters

from processes import ROOT, only_error, run
from recordings import image_fields
from scenes import DEMO_PICTURES, table

NODE = [sys.executable, "-m", "part_locator.ros"]
SLOWED = """
import time
from part_locator import Locator
from part_locator.ros.main import main
locate = Locator.locate
def slowly(self, image):
    print("working", flush=True)
    time.sleep(0.2)
    return locate(self, image)
Locator.locate = slowly
main()
"""


def numbered(number):
    return Header(stamp=Time(sec=number))


def message(fields):
    return Image(**fields | {"data": array.array("B", fields["data"].tobytes())})


def next_status(bench, wanted):
    """The node's next report that `wanted` accepts, as a dictionary."""
    reports = bench.listen(DiagnosticArray, "/diagnostics")
    for _ in range(15):
        [status] = bench.take(reports, "diagnostics").status
        values = {pair.key: float(pair.value) for pair in status.values} | {
            "level": status.level,
            "text": status.message,
        }
        if status.name.startswith(bench.namespace) and wanted(values):
            return values
    pytest.fail(f"no such report; the last was {values}")


def assert_same_parts(received, parts):
    assert len(received.parts) == len(parts)
    for heard, expected in zip(map(part_to_dict, received.parts), parts.to_dicts(), strict=True):
        assert heard.keys() == expected.keys()
        for key, value in expected.items():
            assert heard[key] == (value if isinstance(value, str | bool) else pytest.approx(np.array(value), abs=2e-3))


def test_cases_4_and_8_each_result_has_its_own_pictures_header_and_size(running, locator, picture):
    headers = [Header(stamp=Time(sec=123, nanosec=456_000_000), frame_id="cam_optical"), Header(frame_id="other")]
    pictures = [picture, cv2.resize(cv2.imread(str(DEMO_PICTURES[1])), (1280, 960))]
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


def test_a_bad_frame_is_reported_and_the_next_is_served(running, picture):
    running.camera.publish(Image(height=9000, width=12000, step=12000, encoding="mono8"))
    assert next_status(running, lambda status: status["frames_failed"])["frames_failed"] == 1
    assert running.ask(encode_image(picture, numbered(7))).header == numbered(7)


def test_the_annotated_image_comes_under_the_images_header(bench, picture):
    bench.start_node(NODE)
    pictures = bench.listen_to_annotated()
    bench.wait_for_node()
    bench.ask(encode_image(picture, numbered(8)))
    annotated = bench.take(pictures, "an annotated image")
    assert annotated.header == numbered(8)
    assert 0 < (decode_image(annotated) != picture).mean() < 0.2


def test_case_5_one_frame_gives_one_result_and_then_a_stale_report(bench, picture):
    bench.start_node(NODE, stale_after=1, use_sim_time=True)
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


def test_a_best_effort_camera_is_heard(picture):
    with Bench(qos_profile_sensor_data) as bench:
        bench.start_node(NODE)
        bench.wait_for_node()
        assert bench.ask(encode_image(cv2.resize(picture, (160, 120)), numbered(9))).header == numbered(9)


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
    assert (
        yaml.safe_load((ROOT / "config/locator.yaml").read_text())["/**"]["ros__parameters"]
        == Parameters().model_dump()
    )
