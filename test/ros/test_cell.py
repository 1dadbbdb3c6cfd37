"""The real node in a robot cell: its life cycle, parameters, service and metric topics."""

import hashlib
import json
import subprocess
import time

import cv2
import numpy as np
import pytest
from diagnostic_msgs.msg import DiagnosticStatus
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState, GetState
from part_locator_msgs.msg import Counts, PartArray
from part_locator_msgs.srv import Locate
from rcl_interfaces.srv import DescribeParameters
from rclpy.qos import DurabilityPolicy, QoSProfile
from sensor_msgs.msg import CameraInfo, Image
from std_srvs.srv import Trigger
from tf2_msgs.msg import TFMessage
from vision_msgs.msg import Detection2DArray
from visualization_msgs.msg import MarkerArray

from part_locator import Shot, Tracker
from part_locator.model_file import EMBEDDED_MODEL, read_model, write_model
from part_locator.ros.bench import NODE, Bench
from part_locator.ros.images import encode_image
from part_locator.ros.options import Options

from cells import VIEW, photo, write_cell
from nodes import assert_same_parts, next_status, numbered
from recordings import info_fields

LATCHED = QoSProfile(depth=5, durability=DurabilityPolicy.TRANSIENT_LOCAL)


@pytest.fixture(scope="module")
def node():
    with Bench() as bench:
        bench.start_node(device="cpu")
        bench.wait_for_node()
        yield bench


@pytest.fixture
def live(node):
    """A running node whose parameters are put back afterwards."""
    yield node
    assert not node.set_parameters(cell="", classes="", roi=[0] * 4, threshold=0.0, geometry="guided", track=True)
    node.parts.clear()


def xyz(point):
    return np.array([point.x, point.y, point.z])


def rotation(quaternion):
    axis = xyz(quaternion)
    return cv2.Rodrigues(axis / np.linalg.norm(axis) * 2 * np.arctan2(np.linalg.norm(axis), quaternion.w))[0]


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def test_every_parameter_is_described_and_numbers_have_ranges(live):
    described = live.call(DescribeParameters, "part_locator/describe_parameters", names=list(Options.model_fields))
    for descriptor, field in zip(described.descriptors, Options.model_fields.values(), strict=True):
        assert descriptor.description
        assert bool(descriptor.integer_range or descriptor.floating_point_range) == (field.annotation in (int, float))


def test_counts_and_totals_that_a_service_resets(live, picture):
    heard, belt = live.listen(Counts, "counts"), np.pad(picture, ((0, 0), (200, 200), (0, 0)), "edge")
    live.wait_until(lambda: live.node.count_publishers(f"{live.namespace}/counts"), "the topic")

    def play(shifts, start_s):
        for number, shift in enumerate(shifts):
            header = numbered(start_s + number / 10)
            live.ask(encode_image(np.roll(belt, shift, 1), header))
        live.wait_until(lambda: heard and heard[-1].header == header, "the last frame's counts")
        return [dict(zip(heard[-1].class_names, row, strict=True)) for row in (heard[-1].in_view, heard[-1].totals)]

    live.call(Trigger, "reset_counts")
    in_view, totals = play([0] * 8, 100)
    assert in_view == totals == {"screw": 4, "nut": 1, "washer": 2, "gear": 0, "gear_shaft": 0, "bearing": 0}
    assert json.loads(live.call(Trigger, "reset_counts").message) == {"screw": 4, "nut": 1, "washer": 2}
    assert play([0] * 3, 101) == [in_view, dict.fromkeys(totals, 0)]

    assert "two different ends" in live.set_parameters(count_line=[5, 5, 5, 5])
    assert not live.set_parameters(count_line=[520, 0, 520, 480])
    crossing = sum(abs(part.centroid.x - 520) < 150 for part in live.ask(encode_image(belt, numbered(199))).parts)
    assert 0 < sum(play(range(-160, 161, 40), 300)[1].values()) == crossing < 7
    assert not live.set_parameters(count_line=[0] * 4)


def test_settings_change_while_it_runs_and_bad_ones_are_refused(live, locator, picture):
    for changes in (
        {"classes": ["screw", "nut"]},
        {"roi": [300, 0, 0, 300]},
        {"threshold": 0.9},
        {"geometry": "edges"},
    ):
        assert not live.set_parameters(track=False, **changes)
        locator = locator.changed(**changes)
        assert_same_parts(live.ask(encode_image(picture, live.header())), locator.locate(picture))
    for changes, cause in (({"threshold": 2.0}, "range"), ({"classes": "cog"}, "'cog'"), ({"blur_size": 4}, "odd")):
        assert cause in live.set_parameters(roi=[0] * 4, **changes)
    assert_same_parts(live.ask(encode_image(picture, live.header())), locator.locate(picture))


def test_a_new_model_takes_over_and_a_bad_one_is_refused(live, picture, tmp_path):
    model, path = read_model(EMBEDDED_MODEL), tmp_path / "new.model"
    write_model(model._replace(info=model.info.model_copy(update={"classes": tuple("abcdef")})), path)
    assert not live.set_parameters(model=str(path))
    good = sha256(path)
    write_model(model._replace(detector=model.outline), path)  # It loads, and fails on its first frame.
    for bad in (path, tmp_path / "gone.model", __file__):
        assert live.set_parameters(model=str(bad))
        assert {part.class_name for part in live.ask(encode_image(picture, live.header())).parts} == {"a", "b", "c"}
    assert next_status(live, lambda status: status["model_sha256"] == good)["device"].startswith("CPU")
    assert not live.set_parameters(model="")


def test_case_16_a_belt_gives_the_librarys_metres_and_a_looping_bag_resets_tracks(live, locator, cell):
    assert not live.set_parameters(cell=str(cell))
    calibrated, tracker, first = locator.changed(cell=cell), Tracker(), None
    for number, stamp in enumerate([*(9 + np.arange(6) / 8), 9, 9, 0, 0]):
        image = photo(0.002 * number)
        received, expected = (
            live.ask(encode_image(image, numbered(stamp))),
            calibrated.locate(image, Shot(stamp), tracker),
        )
        first = first or received.parts[0].track_id
        expected.track_id[:] += first - 1
        assert_same_parts(received, expected)
        assert (received.header, bool(received.parts[0].velocity_mps)) == (numbered(stamp), number in (4, 5))
    status = next_status(
        live, lambda status: "zero stamps" in status["text"] or not live.ask(encode_image(image, numbered(0)))
    )
    assert (status["level"], status["cell_sha256"]) == (DiagnosticStatus.WARN, sha256(cell))

    assert live.ask(encode_image(image[:400], numbered(1))).plane_frame_id == ""
    status = next_status(live, lambda status: "for 640x480 images" in status["text"])
    assert status["level"] == DiagnosticStatus.ERROR


@pytest.mark.parametrize("is_robot_frame", [True, False])
def test_camera_info_brings_tf_detections_and_markers(is_robot_frame, live, tmp_path):
    frame = {} if is_robot_frame else {"frame": "work_plane", "is_robot_frame": False}
    assert not live.set_parameters(cell=str(write_cell(tmp_path / "cell", camera=None, **frame)))
    lens = live.node.create_publisher(CameraInfo, "camera_info", LATCHED)
    lens.publish(CameraInfo(**{name: np.array(each).tolist() for name, each in info_fields(VIEW.camera).items()}))
    detections, markers = live.listen(Detection2DArray, "detections"), live.listen(MarkerArray, "markers")
    transforms, image = live.listen(TFMessage, "/tf_static", LATCHED), encode_image(photo(), numbered(0, "optical"))
    wanted = "optical_calibrated" if is_robot_frame else f"{live.namespace[1:]}/work_plane"
    live.wait_until(
        lambda: (
            live.ask(image)
            and detections
            and markers
            and transforms
            and transforms[-1].transforms[0].child_frame_id == wanted
        ),
        "TF",
    )
    image.header = numbered(3, "optical")
    received = live.ask(image)
    live.wait_until(
        lambda: detections[-1].header == image.header and markers[-1].markers[0].header.stamp.sec, "the rest"
    )
    live.node.destroy_publisher(lens)

    [link] = transforms[-1].transforms
    assert link.header.frame_id == ("base" if is_robot_frame else "optical")
    place, axes = (VIEW.position_m, VIEW.axes) if is_robot_frame else (-VIEW.position_m @ VIEW.axes, VIEW.axes.T)
    np.testing.assert_allclose(xyz(link.transform.translation), place, atol=1e-5)
    np.testing.assert_allclose(rotation(link.transform.rotation), axes, atol=1e-4)
    for part, detection in zip(received.parts, detections[-1].detections, strict=True):
        [result], box = detection.results, detection.bbox
        assert (result.hypothesis.class_id, detection.id, box.size_x) == (
            part.class_name,
            str(part.track_id),
            part.length,
        )
        corner = complex(-box.size_x, -box.size_y) / 2 * np.exp(-1j * box.center.theta)
        assert (box.center.position.x + corner.real, box.center.position.y + corner.imag) == pytest.approx(
            (part.corners[0].x, part.corners[0].y), abs=0.01
        )
        np.testing.assert_allclose(
            VIEW.axes @ xyz(result.pose.pose.position) + VIEW.position_m, xyz(part.position_m), atol=1e-5
        )
        np.testing.assert_allclose(
            VIEW.axes @ rotation(result.pose.pose.orientation), rotation(part.orientation), atol=1e-4
        )
    shown = markers[-1].markers
    assert {marker.header.frame_id for marker in shown} == {received.plane_frame_id}
    assert (shown[0].action, shown[1].points[0]) == (shown[0].DELETEALL, received.parts[0].corners_m[0])


def test_locate_answers_from_a_frame_stamped_after_the_request(live, picture):
    def ask(header, timeout):
        answer = live.begin(Locate, "locate", timeout=timeout)
        live.wait_until(lambda: live.ask(encode_image(picture, header())) and answer.done(), "an answer")
        return answer.result()

    old = live.header()
    waiting = live.begin(Locate, "locate", timeout=30.0)  # It holds up no other.
    for header, cause in ((old, "s before it"), (numbered(0), "zero stamps"), (numbered(2e9), "in the future")):
        refusal = ask(lambda header=header: header, 0.3)
        assert (refusal.success, "timed out" in refusal.message, cause in refusal.message) == (False, True, True)
    assert not waiting.done()
    asked = time.time()
    answer = ask(live.header, 30.0)
    assert (answer.success, len(answer.parts.parts), live.finish(waiting, "locate").success) == (True, 7, True)
    assert answer.parts.header.stamp.sec + answer.parts.header.stamp.nanosec / 1e9 > asked
    assert "no image came" in live.call(Locate, "locate", timeout=0.1).message
    assert "from 0 to 60" in live.call(Locate, "locate", timeout=-1.0).message
    assert next_status(
        live, lambda status: "clock skew" in status["text"] or not live.ask(encode_image(picture, numbered(5)))
    )


def test_a_second_camera_runs_beside_it_under_a_lifecycle_manager(live, picture):
    def change(label):
        return live.call(ChangeState, "second/part_locator/change_state", transition=Transition(label=label)).success

    def state(name):
        return live.call(GetState, f"{name}/get_state").current_state.label

    camera, parts = live.node.create_publisher(Image, "second/image", 5), live.listen(PartArray, "second/parts")
    arguments = "--ros-args", "-r", f"__ns:={live.namespace}/second", "-p", "autostart:=false", "-p", "classes:=nut"
    with subprocess.Popen([*NODE, *arguments]) as second:
        try:
            assert (state("part_locator"), state("second/part_locator")) == ("active", "unconfigured")
            for _ in range(2):
                assert change("configure")
                assert (camera.get_subscription_count(), change("activate")) == (0, True)
                live.wait_until(camera.get_subscription_count, "the second node to listen")
                camera.publish(encode_image(picture, numbered(1, "second")))
                assert len(live.ask(encode_image(picture, numbered(1, "first"))).parts) == 7
                assert (len(live.take(parts, "the second node's parts").parts), len(live.parts)) == (1, 0)
                assert change("deactivate")
                assert "not active" in live.call(Locate, "second/locate").message
                live.wait_until(lambda: not camera.get_subscription_count(), "the second node to stop listening")
                assert change("cleanup")
        finally:
            second.terminate()
    assert second.returncode == 0
