import csv
import json
import shutil

import cv2
import numpy as np
import pytest

from recordings import image_fields, write_bag
from scenes import PICTURES

PICTURE = PICTURES[0]
COUNTS = {"screw": 4, "nut": 1, "washer": 2, "gear": 0, "gear_shaft": 0, "bearing": 0}


def results(printed):
    return [json.loads(line) for line in printed[1].splitlines() if line.startswith("{")]


@pytest.fixture
def belt(picture):
    """The picture's parts enter at the left, and leave at the right."""
    strip = np.pad(picture, ((0, 0), (640, 640), (0, 0)), "edge")
    return [strip[:, start : start + 640] for start in range(1280, -1, -40)]


def test_a_picture_is_counted_by_class_with_each_part_marked(command, picture, tmp_path):
    [result] = results(command("count", PICTURE, "--json", "--draw", tmp_path))
    assert (result["total"], result["counts"], result["frames"]) == (7, COUNTS, 1)
    assert [part["number"] for part in result["parts"]] == list(range(1, 8))
    changed = cv2.absdiff(cv2.imread(str(tmp_path / f"{PICTURE.stem}.count.jpg"))[:480], picture).max(2) > 60
    for x, y in np.array([part["center"] for part in result["parts"]], int):
        assert changed[y - 15 : y + 15, x - 15 : x + 15].sum() > 50


def test_the_table_sums_and_a_bad_picture_costs_only_its_own_row(command):
    status, printed = command("count", PICTURE, "missing.jpg", PICTURE, "--classes", "nut,washer")
    assert (status, "missing.jpg: no such file" in printed) == (1, True)
    assert ["all", "2", "4", "6"] in map(str.split, printed.splitlines())


def test_names_stay_text_in_a_spreadsheet(command):
    shutil.copy(PICTURE, '=1+1,"a".jpg')
    rows = list(csv.reader(command("count", '=1+1,"a".jpg', "--csv")[1].splitlines()))
    assert rows[:2] == [["source", *COUNTS, "total"], ['\'=1+1,"a".jpg', *"412000", "7"]]


def test_a_video_counts_each_part_once_as_it_appears(command, belt):
    writer = cv2.VideoWriter("belt.avi", cv2.VideoWriter_fourcc(*"MJPG"), 30, (640, 480))
    for frame in belt:
        writer.write(frame)
    writer.release()
    first, again = results(command("count", "belt.avi", "belt.avi", "--json"))
    assert first == again
    assert (first["counts"], first["frames"]) == (COUNTS, len(belt))


def test_a_bag_counts_what_crosses_the_line(command, belt, locator, picture, tmp_path):
    frames = [("/image", image_fields(np.ascontiguousarray(frame), "bgr8")) for frame in belt]
    bag = write_bag(tmp_path / "run", "mcap", frames, 1 + np.arange(len(belt)) / 30)
    [result] = results(command("count", bag, "--line", 320, 0, 320, 240, "--json", "--draw", tmp_path / "drawn"))
    assert 0 < result["total"] == (locator.locate(picture).centroid[:, 1] < 240).sum() < 7
    assert len(list((tmp_path / "drawn").iterdir())) == len({part["frame"] for part in result["parts"]})
    assert "lies outside the 640x480 frame" in command("count", bag, "--line", 900, 0, 900, 480)[1]


def test_a_bag_of_separate_photos_is_not_passed_off_as_a_belt(command, tmp_path):
    frames = [("/image", image_fields(cv2.imread(str(path)), "bgr8")) for path in PICTURES]
    status, printed = command("count", bag := write_bag(tmp_path / "run", "mcap", frames))
    assert (status, "try --no-track" in printed) == (1, True)
    assert [each["total"] for each in results(command("count", bag, "--no-track", "--json"))] == [7, 8, 8]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--csv", "--json"], "not both"),
        (["--line", 9, 0, 9, 99], "is for tracked video"),
        (["--line", 9, 9, 9, 9], "two different ends"),
        (["--classes", "spring"], "no class 'spring'"),
    ],
)
def test_bad_options_are_named(options, cause, command):
    status, printed = command("count", PICTURE, *options)
    assert (status, cause in printed) == (1, True)
