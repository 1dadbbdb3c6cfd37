import json

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from part_locator import Camera, PartLocatorError, Shot
from part_locator.geometry.angles import wrap
from part_locator.rendering.viewing import View, on_plane

from cells import NUT, PIXEL_M, SCREW, VIEW, judged, photo, sightings, touched, write_cell
from scenes import bar, place


def seen_at(outline_mm, height_m=0.0, view=VIEW):
    """An outline on the plane, in many points, since the lens bends its sides."""
    dense = np.concatenate(np.linspace(outline_mm, np.roll(outline_mm, -1, 0), 6))
    return view.project(np.insert(dense / 1000, 2, height_m, axis=1))


def turned(vector, xyzw):
    return vector + 2 * np.cross(xyzw[:3], np.cross(xyzw[:3], vector) + xyzw[3] * np.array(vector))


@settings(max_examples=25)
@given(st.floats(0, 55), st.floats(0, 6.3), st.floats(-179, 179), st.sampled_from([0, 0.01]))
def test_a_side_view_gives_true_poses_and_sizes(tmp_path_factory, tilt, towards, degrees, height):
    view = View((640, 480), 0.26, np.radians(tilt), towards)
    cell = write_cell(tmp_path_factory.mktemp("cell") / "cell", f"{{screw: {{center_height_m: {height}}}}}", view)
    outlines = [place(SCREW * 0.4, [30, 20], -degrees), bar([-40, 10], 30, 8, -degrees)]  # The world's y points up.
    seen = [*(seen_at(each, height, view) for each in outlines), seen_at(place(NUT / 2, [0, -30], -degrees), 0, view)]
    parts = judged(sightings(seen, ["screw", "screw", "nut"]), cell)
    np.testing.assert_allclose(parts.position_m[1:], [[-0.04, 0.01, height], [0, -0.03, 0]], atol=5e-5)
    np.testing.assert_allclose(parts.corners_m.mean(1), parts.position_m, atol=1e-7)
    np.testing.assert_allclose([parts.length_m[1:], parts.width_m[1:]], [[0.03, 0.02], [0.008, 0.01732]], atol=1e-4)
    assert parts.opening_m[1] == pytest.approx(0.010, abs=1e-4)
    assert parts.yaw_kind[1:].tolist() == ["axis", "round"]
    periods = [2 * np.pi if parts.yaw_kind[0] == "head_to_tip" else np.pi, np.pi, np.pi / 3]
    assert np.abs(wrap(parts.yaw - np.radians(degrees), np.array(periods))).max() < 0.003
    for yaw, orientation, corners in zip(parts.yaw, parts.orientation, parts.corners_m, strict=True):
        np.testing.assert_allclose(turned([1, 0, 0], orientation), [np.cos(yaw), np.sin(yaw), 0], atol=1e-4)
        np.testing.assert_allclose(turned([0, 0, 1], orientation), [0, 0, 1], atol=1e-4)
        assert (corners[1] - corners[0]) @ turned([1, 0, 0], orientation) > 0
    np.testing.assert_allclose(view.project(parts.grasp_position_m), parts.grasp_center, atol=0.05)


def test_a_robots_frame_may_be_tilted_and_upside_down(tmp_path):
    rotation, shift = cv2.Rodrigues(np.array([2.9, 0.3, 0.2]))[0], [0.5, -0.2, 0.1]
    points = touched()
    points[:, 2:] = points[:, 2:] @ rotation.T + shift
    parts = judged(
        sightings([seen_at(place(SCREW * 0.4, [30, 20], 0))]), write_cell(tmp_path / "c", points=points.tolist())
    )
    np.testing.assert_allclose(turned([1, 0, 0], parts.orientation[0]), rotation[:, 0], atol=0.003)
    np.testing.assert_allclose(turned([0, 0, 1], parts.orientation[0]), rotation[:, 2], atol=1e-4)
    assert (rotation.T @ (parts.grasp_position_m[0] - shift))[1:] == pytest.approx([0.02, 0], abs=5e-5)


def test_camera_info_gives_its_lens_to_a_cell_file_that_has_none(tmp_path):
    cell, seen = write_cell(tmp_path / "cell", camera=None), sightings([seen_at(bar([-50, 30], 30, 8, 0))])
    plain, bent = (judged(seen, cell, camera=camera).position_m[0] for camera in (None, VIEW.camera))
    assert np.abs(bent - [-0.05, 0.03, 0]).max() < 5e-5 < np.abs(plain - [-0.05, 0.03, 0]).max() < 0.003


def test_rectified_images_take_camera_infos_projection(tmp_path):
    camera, points = VIEW.camera.model_copy(update={"rectified_pinhole": (500, 500, 320, 240)}), touched()
    points[:, :2] = VIEW.camera.to_rays(points[:, :2]) * 500 + [320, 240]
    cell = write_cell(tmp_path / "cell", camera=None, rectified=True, points=points.tolist())
    seen = sightings([VIEW.camera.to_rays(seen_at(bar([-50, 30], 30, 8, 0))) * 500 + [320, 240]])
    assert judged(seen, cell, camera=camera).position_m[0] == pytest.approx([-0.05, 0.03, 0], abs=5e-5)


def test_without_a_lens_a_part_far_from_the_points_is_not_picked(tmp_path):
    cell = write_cell(tmp_path / "cell", camera=None, points=touched(half_m=(0.03, 0.03)).tolist())
    seen = sightings([seen_at(bar(center, 20, 6, 0)) for center in ([0, 0], [80, 50])])
    assert judged(seen, cell).reason.tolist() == ["", "uncalibrated"]


def test_a_part_above_the_horizon_is_left_out(tmp_path):
    view = View((640, 480), 0.26, np.radians(75))
    seen = sightings([bar([320, 20], 40, 10, 0), seen_at(bar([0, 0], 30, 20, 0), 0, view)], ["nut", "screw"])
    assert judged(seen, write_cell(tmp_path / "cell", view=view)).class_name.tolist() == ["screw"]


def test_a_part_of_the_wrong_size_is_not_picked(tmp_path):
    cell = write_cell(tmp_path / "cell", "{screw: {length_m: [0.028, 0.032], width_m: [0.005, 0.009]}}")
    outlines = [bar([0, y], *size, 0) for y, size in ((-50, (30, 8)), (-20, (36, 8)), (10, (30, 4)), (40, (36, 8)))]
    parts = judged(sightings(map(seen_at, outlines), ["screw"] * 3 + ["nut"]), cell)
    assert parts.reason.tolist() == ["", "wrong_size", "wrong_size", ""]


@pytest.mark.parametrize(
    ("made", "shot", "cause"),
    [
        ({"view": View((800, 600), 0.26)}, Shot(), "for 800x600 images"),
        ({"camera_frame": "left"}, Shot(frame_id="right"), "for camera 'left'"),
        ({}, Shot(camera=VIEW.camera.rectified()), "another lens"),
        ({}, Shot(camera=View((320, 240), 0.26).camera), "camera_info is for 320x240"),
        ({"camera": None}, Shot(camera=Camera(image_size=(640, 480), pinhole=(500, 300, 320, 240))), "disagree"),
        ({"camera": None, "classes": "{nut: {center_height_m: 0.002}}"}, Shot(), "needs the lens"),
    ],
)
def test_a_calibration_for_another_camera_gives_no_metres(made, shot, cause, locator, picture, tmp_path):
    parts = locator.changed(cell=write_cell(tmp_path / "cell", **made)).locate(picture, shot)
    assert cause in parts.plane_problem
    assert (parts.plane_frame_id, parts.position_m, len(parts.pick_order)) == ("", None, 0)
    assert [row["reason"] for row in parts.to_dicts() if "length_m" not in row] == ["uncalibrated"] * 7


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format_version: 1", "format_version: 2", "upgrade part_locator"),
        ("\nclasses:", "\nclasses: {Screw: {}}", "no class 'Screw'"),
        ("\nclasses:", "\nclasses: {nut: {height: 0.1}}", "height"),
        ("\nclasses:", "\nclasses: {nut: {length_m: [8, 12]}}", "less than 1"),
        ("\nclasses:", "\nclasses: {nut: {length_m: [0.2, 0.1]}}", "the least, then the most"),
        ("\nclasses:", "\nclasses: {nut: {}, nut: {}}", "duplicate key"),
    ],
)
def test_a_bad_cell_file_is_refused_by_its_cause(old, new, cause, cell, locator):
    cell.write_text(cell.read_text().replace(old, new))
    with pytest.raises(PartLocatorError, match=cause):
        locator.changed(cell=cell)


def test_locate_gives_the_same_metres_from_a_tilted_view_as_from_above(command, cell, locator, picture):
    cv2.imwrite("tilted.png", photo())
    status, printed = command("locate", "tilted.png", "--cell", cell, "--json")
    frame, above = json.loads(printed.splitlines()[0]), locator.changed(sharpen="always").locate(picture)
    assert (status, frame["plane_frame_id"], len(frame["parts"])) == (0, "base", len(above))
    places, errors_m = on_plane(above.centroid, picture, PIXEL_M), []
    for part in frame["parts"]:
        distances = np.linalg.norm(places - part["grasp_position_m"], axis=1)
        assert distances.min() < 0.0015
        errors_m.append(abs(part["length_m"] - above.length[distances.argmin()] * PIXEL_M))
    assert "position (mm)" in command("locate", "tilted.png", "--cell", cell)[1]
    assert len(locator.changed(cell=cell).locate(picture * 0).position_m) == 0
    # Sharpening may take in the shadow at the short screw's tip.
    assert (np.sort(errors_m)[-2:] <= [0.001, 0.0035]).all()
