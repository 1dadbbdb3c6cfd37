"""The real node, with cameras of every kind."""

import array
import sys

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from rclpy.qos import DurabilityPolicy, QoSProfile, ReliabilityPolicy, qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image

from part_locator.geometry.angles import wrap
from part_locator.ros.bench import Bench
from part_locator.ros.images import decode_image, encode_image

from nodes import message, next_status, numbered
from processes import only_error, run, run_cli
from recordings import image_fields, write_bag

COUNTING = """
from part_locator.ros import outputs
from part_locator.ros.main import main
annotate = outputs.annotate
outputs.annotate = lambda *arguments: print("drawing", flush=True) or annotate(*arguments)
main()
"""


def encodings(picture):
    grey, yuv = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.cvtColor(picture, cv2.COLOR_BGR2YUV)
    chroma = np.stack([yuv[:, ::2, 1], yuv[:, ::2, 2]], 2).reshape(grey.shape)
    yield from (image_fields(grey, "8UC1"), image_fields(picture, "8UC3", padding=5))
    yield from (image_fields(grey.astype(np.uint16) * 16, "mono16", big_endian=big) for big in (False, True))
    yield from (
        image_fields(np.dstack([chroma, grey]), "yuv422"),
        image_fields(np.dstack([grey, chroma]), "yuv422_yuy2"),
    )
    for pattern in ("rggb", "bggr", "gbrg", "grbg"):
        channels = np.tile(np.reshape(["bgr".index(letter) for letter in pattern], (2, 2, 1)), (240, 320, 1))
        yield image_fields(np.take_along_axis(picture, channels, 2), f"bayer_{pattern}8")


def switch_camera(bench, message_type, topic, qos):
    bench.node.destroy_publisher(bench.camera)
    bench.camera = bench.node.create_publisher(message_type, topic, qos)


def insist(bench, image):
    """A new camera is heard only once the node has found it."""
    for _ in range(100):
        bench.camera.publish(image)
        bench.listen_for(0.1)
        if bench.parts and (received := bench.parts.pop()).header == image.header:
            return received
    pytest.fail("the camera was not heard")


def test_case_11_every_encoding_is_decoded_and_a_bad_frame_costs_only_itself(running, picture):
    for fields in encodings(picture):
        assert len(running.ask(message(fields)).parts) == 7, fields["encoding"]
    running.camera.publish(message(image_fields(np.zeros((4, 4), np.float32), "32FC1")))
    running.camera.publish(Image(height=480, width=640, step=1920, encoding="bgr8"))
    assert running.ask(encode_image(picture, numbered(7))).header == numbered(7)
    assert next_status(running, lambda status: status["frames_failed"] == 2)


def test_case_2_large_frames_from_a_reliable_camera_arrive(running, picture):
    large = cv2.resize(picture, (2592, 1944))
    assert [len(running.ask(encode_image(large, numbered(number))).parts) for number in range(3)] == [7] * 3


def test_case_20_a_screw_turned_all_round(running, locator, picture):
    parts = locator.locate(picture)
    screw = parts[int(parts.length.argmax())]
    errors = []
    for degrees in range(0, 360, 5):
        affine = cv2.getRotationMatrix2D(screw.centroid[0].tolist(), degrees, 1)
        affine[:, 2] += [320, 240] - screw.centroid[0]
        turned = cv2.warpAffine(picture, affine, (640, 480), borderMode=cv2.BORDER_REPLICATE)
        heard = running.ask(encode_image(turned, numbered(degrees))).parts
        part = min(heard, key=lambda part: np.hypot(part.centroid.x - 320, part.centroid.y - 240))
        period = 2 * np.pi if part.angle_kind == part.HEAD_TO_TIP else np.pi
        errors.append(np.degrees(wrap(part.angle - screw.angle[0] - np.radians(degrees), period)))
        first, second, third = (complex(corner.x, corner.y) * np.exp(1j * part.angle) for corner in part.corners[:3])
        assert (second - first).real > 0.9 * part.length
        assert (third - second).imag > 0.9 * part.width
    # The unturned view has an error of its own, which is the median here.
    assert max(abs(np.median(errors)), *np.abs(errors - np.median(errors))) < 2


def test_case_1_a_wrong_topic_is_named_and_any_later_camera_is_heard(bench, picture, tmp_path):
    switch_camera(bench, Image, "elsewhere", 1)
    with (log := tmp_path / "log").open("wb") as file:
        bench.start_node(log=file)
    bench.wait_until(lambda: "stale input" in log.read_text(), "a warning")
    lines = [next(line for line in log.read_text().splitlines() if word in line) for word in ("running", "stale")]
    started, warned = (float(line.split()[1].strip("[]")) for line in lines)
    assert warned - started < 5
    assert f"no image on {bench.namespace}/image" in log.read_text()
    bench.wait_until(lambda: f"{bench.namespace}/elsewhere" in log.read_text(), "the other topic to be named")

    small = cv2.resize(picture, (160, 120))
    switch_camera(bench, Image, "image", QoSProfile(depth=1, durability=DurabilityPolicy.TRANSIENT_LOCAL))
    assert bench.ask(encode_image(small, numbered(1))).header == numbered(1)
    switch_camera(bench, Image, "image", qos_profile_sensor_data)
    insist(bench, encode_image(small, numbered(2)))
    grey = array.array("B", cv2.imencode(".jpg", cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))[1].tobytes())
    for number, topic in enumerate(("image/compressed", "image"), 3):
        switch_camera(bench, CompressedImage, topic, 1)
        assert len(insist(bench, CompressedImage(header=numbered(number), format="jpeg", data=grey)).parts) == 7

    for data in (grey[:99], grey[:99], grey[:99], grey):
        bench.camera.publish(CompressedImage(header=numbered(9), format="jpeg", data=data))
        bench.listen_for(0.05)
    bench.wait_until(lambda: bench.parts and bench.parts[-1].header == numbered(9), "the good frame")
    assert log.read_text().count("skipped a frame") == 1  # Case 11: the error is throttled.


def test_qos_can_be_overridden_and_lost_frames_are_diagnosed(bench, picture):
    topic = f"{bench.namespace}/image"
    bench.start_node(stale_after=30.0, **{f"qos_overrides.{topic}.subscription.reliability": "best_effort"})
    bench.wait_for_node()
    [listener] = bench.node.get_subscriptions_info_by_topic(topic)
    assert listener.qos_profile.reliability == ReliabilityPolicy.BEST_EFFORT
    small, large = (encode_image(cv2.resize(picture, size), bench.header()) for size in ((64, 48), (4000, 3000)))
    insist(bench, small)

    def has_lost(status):
        """The default shared memory holds a small part of such a frame. Its loss shows when a later one comes."""
        bench.camera.publish(large)
        insist(bench, small)
        return status["frames_lost"]

    status = next_status(bench, has_lost)
    assert (status["level"], "shared_memory.xml" in status["text"]) == (DiagnosticStatus.WARN, True)


def test_case_13_the_annotated_image_is_drawn_only_when_heard(bench, picture, tmp_path):
    with (log := tmp_path / "log").open("wb") as file:
        bench.start_node([sys.executable, "-c", COUNTING], file)
    bench.wait_for_node()
    large = cv2.resize(picture, (1920, 1080))
    for number in (1, 2):
        bench.ask(encode_image(large, numbered(number)))
    assert "drawing" not in log.read_text()
    pictures = bench.listen_to_annotated()
    bench.wait_until(lambda: bench.ask(encode_image(large, numbered(8))) and pictures, "an annotated image")
    assert (pictures[0].header, type(encode_image(large, numbered(8)).data)) == (numbered(8), array.array)
    assert 0 < (decode_image(pictures[0]) != large).mean() < 0.2


def test_case_12_the_wrong_interpreter_is_named():
    hidden = "import sys; sys.modules['openvino'] = None; from part_locator.ros.main import main; main()"
    said = only_error(run(sys.executable, "-c", hidden))
    assert (sys.executable in said, "python -m colcon build" in said) == (True, True)


def test_a_bag_is_published_to_a_live_node_but_not_over_a_live_camera(picture, tmp_path):
    frames = [("/recorded", image_fields(picture, "bgr8"))] * 12
    bag = write_bag(tmp_path / "run.bag", "ros1", frames)
    with Bench() as bench:
        bench.start_node()
        bench.wait_for_node()
        arguments = "replay", bag, "--publish", "--to", f"{bench.namespace}/image", "--rate", 6
        assert "a live camera" in only_error(run_cli(*arguments))
        bench.node.destroy_publisher(bench.camera)
        assert "published 12 images" in run_cli(*arguments).stdout
        # The first frame takes as long as several, and still none is skipped.
        assert [bench.take(bench.parts, "parts").header.stamp.sec for _ in frames] == list(range(1, 13))
