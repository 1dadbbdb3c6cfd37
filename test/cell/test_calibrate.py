from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from part_locator import PartLocatorError, Shot
from part_locator.cell.board import Board
from part_locator.cell.calibrating import calibrate, judge_points
from part_locator.cell.cell_file import read_cell
from part_locator.cell.points_file import read_points
from part_locator.rendering.viewing import View

from cells import VIEW, cluttered, photo, touched, write_lens
from recordings import image_fields, info_fields, write_bag

NAMES = [f"line {number}" for number in range(2, 11)]
WIDE = View((1280, 720), 0.4, np.radians(30), 0.4)


def write_points(rows, header="u,v,x,y,z"):
    np.savetxt("points.csv", rows, "%.6f", ",", header=header, comments="")
    cv2.imwrite("photo.png", photo())
    return "calibrate", "--points", "points.csv", "--image", "photo.png"


def test_the_printed_page_is_at_true_size_and_is_found(command, tmp_path):
    assert (
        command("calibrate", "--write-board", "board.png")[0] == command("calibrate", "--write-board", "b.pdf")[0] == 0
    )
    with Image.open("board.png") as page:
        mm_a_px = 25.4 / page.info["dpi"][0]
        assert np.array(page.size) * mm_a_px == pytest.approx([297, 210], abs=0.1)
    points = Board().find(cv2.resize(cv2.imread("board.png"), None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA))
    assert len(points) == 60
    assert np.ptp(points[:, :2], axis=0) * 4 * mm_a_px == pytest.approx(1000 * np.ptp(points[:, 2:4], axis=0), abs=0.05)
    assert b"/MediaBox [ 0 0 841.8" in Path("b.pdf").read_bytes()
    assert "exists already" in command("calibrate", "--write-board", "b.pdf")[1]


@pytest.mark.skipif(not hasattr(cv2.aruco, "CharucoDetector"), reason="needs OpenCV 4.7")
@pytest.mark.parametrize("size", [(11, 7), (5, 8)])
def test_opencvs_own_boards_are_found(size):
    theirs = cv2.aruco.CharucoBoard(size, 1, 0.5, cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_5X5_100))
    page = np.pad(theirs.generateImage((80 * size[0], 80 * size[1])), 40, constant_values=255)
    points = Board(columns=size[0], rows=size[1], square_mm=80, dictionary="DICT_5x5_100").find(np.dstack([page] * 3))
    assert len(points) == (size[0] - 1) * (size[1] - 1)
    np.testing.assert_allclose(points[:, :2], 1000 * points[:, 2:4] * [1, -1] + [39.5, 39.5 + 80 * size[1]], atol=0.1)


def test_a_board_in_a_bag_calibrates_with_the_bags_lens(command, tmp_path):
    frames = [
        ("/cam/image", image_fields(cluttered(WIDE, (695, 465)), "bgr8")),
        ("/cam/camera_info", info_fields(WIDE.camera)),
    ]
    status, printed = command("calibrate", "--image", write_bag(tmp_path / "run", "mcap", frames), "--out", "cell.yaml")
    made = read_cell("cell.yaml").calibration
    assert (status, made.camera_frame, made.frame, made.is_robot_frame) == (0, "camera", "work_plane", False)
    assert "leave-one-out error: 0.0" in printed
    assert "tilted by 30.0°" in printed
    np.testing.assert_allclose(WIDE.project(made.world_m - [0.121, 0.077, 0]), made.pixels, atol=0.3)


def test_an_opencv_without_aruco_is_named_and_still_takes_points(command, monkeypatch):
    monkeypatch.delattr(cv2, "aruco")
    assert "without ArUco" in command("calibrate", "--write-board", "board.pdf")[1]
    assert command(*write_points(touched()), "--camera", write_lens(Path("lens")), "--out", "cell.yaml")[0] == 0


def test_verify_tells_a_bumped_camera_from_other_changes(command, tmp_path):
    def verify(image):
        cv2.imwrite("now.png", image)
        return command("calibrate", "--verify", "cell.yaml", "--image", "now.png")

    cv2.imwrite("then.png", cluttered(WIDE, (695, 465)))
    command(
        "calibrate", "--image", "then.png", "--camera", write_lens(tmp_path / "lens", WIDE.camera), "--out", "cell.yaml"
    )
    for unbumped in (cluttered(WIDE, gain=0.6), cluttered(WIDE, (705, 470))):
        assert "has not moved" in verify(unbumped)[1]
    turned = cluttered(View((1280, 720), 0.4, np.radians(32), 0.4))
    for bumped in (np.roll(cluttered(WIDE), 2, 0), np.roll(cluttered(WIDE), 20, 1), turned):
        status, printed = verify(bumped)
        assert (status, "the camera has moved, so" in printed) == (1, True)
    assert "cannot tell" in verify(np.full((720, 1280, 3), 200, np.uint8))[1]
    assert "is for 1280x720 images" in verify(photo())[1]


def test_verify_takes_touched_points(command, cell):
    assert command(*write_points(touched()[:2]), "--verify", cell)[0] == 0
    assert command(*write_points(np.add(touched()[:2], [30, 0, 0, 0, 0])), "--verify", cell)[0] == 1


def test_a_small_slip_among_good_points_is_named():
    points = touched()
    points[4, 2] += 0.003
    with pytest.raises(PartLocatorError, match=r"^row 4 looks mistyped: it is 3\.0 mm off"):
        calibrate(points, photo(), Shot(camera=VIEW.camera))


def test_calibrating_again_keeps_classes_and_comments_and_replaces_no_other_file(command, cell, tmp_path):
    cell.write_text(cell.read_text().replace("\nclasses:", "\nclasses:\n  nut: {center_height_m: 2e-3}  # M5"))
    arguments = *write_points(touched()), "--camera", write_lens(tmp_path / "lens"), "--frame", "/arm"
    assert command(*arguments, "--out", cell)[0] == 0
    assert "# M5" in cell.read_text()
    assert (read_cell(cell).classes["nut"].center_height_m, read_cell(cell).calibration.frame) == (0.002, "arm")
    assert "not a cell file" in command(*arguments, "--out", tmp_path / "lens")[1]


@given(st.integers(0, 8), st.integers(0, 4), st.sampled_from([-1, 1, 4]), st.booleans())
def test_a_mistyped_point_is_named(index, column, size, has_lens):
    points = touched()
    if not has_lens:
        points[:, :2] = VIEW.camera.to_rays(points[:, :2]) * 500 + [320, 240]
    points += np.random.default_rng(index).normal(0, [0.3, 0.3, 1e-4, 1e-4, 1e-4], points.shape)
    camera = VIEW.camera if has_lens else None
    assert judge_points(points, NAMES, (640, 480), camera, 2).max() < 1.5
    points[index, column] += size * (25 * np.sign(200 - points[index, column]) * np.sign(size) if column < 2 else 0.02)
    with pytest.raises(PartLocatorError, match=f"^{NAMES[index]} .*looks mistyped"):
        judge_points(points, NAMES, (640, 480), camera, 2)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (np.add(touched(), np.outer(np.arange(9) == 4, [0, 0, 0.01, 0, 0])), "line 6 (u 3"),
        (touched()[:5], "has 5 points"),
        (touched() * [1, 1, 1000, 1000, 1000], "not millimetres"),
        (touched() * [3, 3, 1, 1, 1], "outside the 640x480 picture"),
        (touched(half_m=(0.09, 0.003)), "on one line"),
        (touched(half_m=(0.004, 0.004)), "cover under 1%"),
        (touched()[[0, 1, 2, 3, 4, 0]], "repeats the pixel of line 2 (u 117"),
        (touched() * [1, 1, 1, 0, 1], "fix no plane"),
        (touched() + np.random.default_rng(0).normal(0, 0.01, (9, 5)), "poor fit"),
    ],
    ids=range(9),
)
def test_unfit_points_are_refused_and_nothing_is_written(rows, cause, command, tmp_path):
    status, printed = command(*write_points(rows), "--out", tmp_path / "cell.yaml")
    assert (status, cause in printed, (tmp_path / "cell.yaml").exists()) == (1, True, False), printed


@given(
    st.lists(st.tuples(*[st.integers(-9999, 9999)] * 4), max_size=5),
    st.sampled_from([(",", "."), (", ", "."), (";", ","), ("\t", ".")]),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
    st.sampled_from(["", "\ufeff", "Touched on Monday\n", "# "]),
)
def test_points_are_read_as_spreadsheets_save_them(tmp_path_factory, rows, marks, newline, mark):
    lines = [("Y", "name", "X", "U", "V")] + [(y / 8, "a", x / 8, u / 8, v / 8) for u, v, x, y in rows]
    text = newline.join(marks[0].join(str(cell).replace(".", marks[1]) for cell in line) for line in lines)
    (path := tmp_path_factory.mktemp("csv") / "points.csv").write_bytes((mark + text).encode())
    assert read_points(path)[0].tolist() == [[*(value / 8 for value in row), 0] for row in rows]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("u,v,x,y\n#REF!,2,3,4", "line 2: u"),
        ("1,2,3,4", "must name the columns"),
        ("u,v,x,y\n1,2,0,3,0,4", "line 2: has 6 values"),
        ("u,v,x,y\n\n1,2,3", "line 3: y"),
        ("u,v,x,y\n1,2,nan,4", "finite"),
    ],
)
def test_a_bad_points_file_is_refused_by_its_cause(text, cause, tmp_path):
    (tmp_path / "points.csv").write_text(text)
    with pytest.raises(PartLocatorError, match=cause):
        read_points(tmp_path / "points.csv")
