import os
import pty
import shutil
import subprocess

import cv2
import pytest

from processes import COMMAND, json_lines, only_error, run_cli
from recordings import image_fields, write_bag
from scenes import PICTURES

PICTURE = PICTURES[0]


def test_json_has_the_documented_keys(locator, picture):
    result = run_cli("locate", PICTURE, "--json", "--device", "cpu")
    [frame] = json_lines(result)
    parts, order = frame.pop("parts"), frame.pop("pick_order")
    assert frame == {
        "source": str(PICTURE),
        "frame": 0,
        "stamp": None,
        "width": 640,
        "height": 480,
        "plane_frame_id": "",
    }
    assert sorted(order) == list(range(len(parts)))
    assert "position_m" not in parts[0]
    assert set(parts[0]) >= {"class", "score", "corners", "hull", "box", "center", "length", "width", "angle"}
    assert parts == locator.locate(picture).to_dicts()
    assert result.stderr == "running on CPU (OpenVINO, int8)\n"


def test_frames_that_are_worked_on_together_come_out_in_order(locator, tmp_path):
    names = [f"{number}{'é' * (number == 3)}.jpg" for number in range(9)]
    for name, source in zip(names, PICTURES * 3, strict=True):
        shutil.copy(source, tmp_path / name)
    result = run_cli("locate", tmp_path, "--json", "--device", "cpu")
    assert result.stdout.isascii()
    assert [frame["source"] for frame in json_lines(result)] == [str(tmp_path / name) for name in names]
    expected = [locator.locate(cv2.imread(str(path))).to_dicts() for path in PICTURES]
    assert [frame["parts"] for frame in json_lines(result)] == expected * 3


def test_case_10_a_file_rgb8_and_bgr8_give_the_same_parts(picture, tmp_path):
    frames = [("/image", image_fields(picture, "bgr8")), ("/image", image_fields(picture[..., ::-1], "rgb8"))]
    file, bgr, rgb = json_lines(
        run_cli("locate", PICTURE, write_bag(tmp_path / "run", "mcap", frames), "--json", "--no-track")
    )
    assert file["parts"] == bgr["parts"] == rgb["parts"] != []


def test_a_bad_picture_costs_a_folder_only_its_own_result(tmp_path):
    for name in ("a.jpg", "c.jpg"):
        shutil.copy(PICTURE, tmp_path / name)
    (tmp_path / "b.jpg").write_text("oops")
    result = run_cli("locate", tmp_path, "--json")
    assert "b.jpg: not a picture" in only_error(result)
    assert [frame["source"][-5:] for frame in json_lines(result)] == ["a.jpg", "c.jpg"]


@pytest.mark.parametrize("geometry", ["guided", "edges"])
def test_drawings_replace_neither_each_other_nor_a_photo(geometry, picture, tmp_path):
    (tmp_path / "other").mkdir()
    for name in ("a.jpg", "other/a.jpg"):
        shutil.copy(PICTURE, tmp_path / name)
    result = run_cli("locate", tmp_path, "--draw", tmp_path, "--stages", 1, "--geometry", geometry)
    assert "screw" in result.stdout
    assert (tmp_path / "a.jpg").read_bytes() == PICTURE.read_bytes()
    assert {path.name for path in tmp_path.glob("a*.*.*")} == {
        f"{stem}.{kind}" for stem in ("a", "a~2") for kind in ("parts.jpg", "stages-1.png")
    }
    assert (cv2.absdiff(cv2.imread(str(tmp_path / "a.parts.jpg")), picture) > 60).sum() > 1000


def test_the_table_prints_on_an_ascii_terminal():
    result = run_cli("locate", PICTURE, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert (result.returncode, "screw" in result.stdout) == (0, True)


def test_a_progress_bar_on_the_terminal_leaves_piped_json_clean():
    ours, theirs = pty.openpty()
    command, env = [COMMAND, "locate", PICTURE, "--json"], os.environ | {"TERM": "xterm"}
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, text=True, env=env, check=True, timeout=60)
    assert b"locating" in os.read(ours, 1 << 16)
    assert len(json_lines(result)) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["locate", "missing.jpg"], "missing.jpg: no such file"),
        (["locate", "."], "holds no pictures"),
        (["locate", PICTURE, "--model", "missing.model"], "missing.model: No such file"),
        (["locate", PICTURE, "--model", PICTURE], "not a model file"),
        (["locate", PICTURE, "--geometry", "magic"], "'guided' or 'edges'"),
        (["locate", PICTURE, "--threshold", "high"], "--threshold"),
        (["locate", PICTURE, "--draw", PICTURE], str(PICTURE)),
        (["locate", PICTURE, "--stages", "1"], "--draw"),
        (["eval", "."], "holds no label files"),
        (["train", ".", "--out", "m", "--minutes", "-1"], "minutes"),
        (["train", "."], "--out"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(arguments, cause, tmp_path):
    assert cause in only_error(run_cli(*arguments, cwd=tmp_path))
