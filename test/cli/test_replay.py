import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from part_locator.results.runs import read_run

from cells import VIEW, photo, write_cell
from processes import ROOT, run_cli
from recordings import image_fields, info_fields, write_bag


@pytest.fixture(scope="module")
def bag(tmp_path_factory):
    frames = [("/cam/image", image_fields(photo(0.002 * n), "bgr8")) for n in range(7)]
    frames.insert(1, ("/cam/camera_info", info_fields(VIEW.camera)))
    return write_bag(tmp_path_factory.mktemp("bag") / "run", "mcap", frames, [5, 5, *(5 + np.arange(1, 7) / 10)])


def test_two_processes_give_the_same_answer_and_either_is_a_baseline(bag, command, tmp_path):
    cell = write_cell(tmp_path / "cell", "{nut: {center_height_m: 0.001}}", camera=None)  # It needs the bag's lens.
    first, second = (run_cli("replay", bag, "--cell", cell, "--json", "--out", f"{name}/results") for name in "ab")
    assert (first.returncode, first.stdout) == (0, second.stdout), first.stderr
    assert Path("a/results/results.db3").read_bytes() == Path("b/results/results.db3").read_bytes()
    last = json.loads(first.stdout.splitlines()[-1])
    assert last["parts"][0]["velocity_mps"] == pytest.approx([0.02, 0, 0], abs=0.001)
    assert [part.track_id for part in list(read_run(Path("a/results")))[-1].parts] == [
        p["track_id"] for p in last["parts"]
    ]
    Path("lines.json").write_text(first.stdout)
    for baseline in ("a/results", "lines.json"):
        status, printed = command("replay", bag, "--cell", cell, "--expect", baseline, "--tolerance-px", 0)
        assert (status, printed.strip().endswith(": none")) == (0, True), printed
    assert "exists already" in command("replay", bag, "--out", "a/results")[1]


def test_a_baseline_that_differs_shows_what_moved(bag, command):
    frames = [json.loads(line) for line in command("replay", bag, "--json")[1].splitlines() if line.startswith("{")]
    frames[0]["parts"][0]["centroid"][0] += 1.5
    frames[1]["parts"][0]["centroid"][0] += 3
    frames[2]["parts"].pop()
    frames[3]["parts"][0] |= {"class": "gear", "reason": "overlapped"}
    frames[4]["parts"].append(frames[4]["parts"][0] | {"centroid": [900, 900]})
    frames[5]["parts"][0]["track_id"] = 99
    frames[6]["stamp"] = 77
    Path("old.json").write_text("\n".join(map(json.dumps, frames)))
    status, printed = command("replay", bag, "--expect", "old.json")
    lines = {line.partition(":")[0]: line for line in printed.splitlines()}
    causes = [
        "moved 3.0 px",
        "is new",
        "(was gear), is pickable (was overlapped)",
        "(900, 900) is gone",
        "its track",
        "not in",
    ]
    assert (status, "frame 0" in lines) == (1, False)
    assert [cause in lines[f"frame {number}"] for number, cause in enumerate(causes, 1)] == [True] * 6, printed
    assert "1 of the baseline's frames" in printed


def test_the_nodes_parameter_file_sets_a_replay(bag, command):
    Path("mine.yaml").write_text(
        "/**:\n ros__parameters: {classes: nut}\ncell_1:\n part_locator:\n  ros__parameters: {classes: [washer]}"
    )
    assert "7 frames, with 14 parts" in command("replay", bag, "--params", "mine.yaml")[1]
    assert "7 frames, with 49 parts" in command("replay", bag, "--params", ROOT / "config/locator.yaml")[1]


@pytest.mark.parametrize(("kind", "compress"), [("ros1", 0), ("ros1", 1), ("mcap", 0), ("mcap", 1), ("sqlite3", 0)])
def test_a_truncated_bag_gives_what_is_readable_and_says_so(kind, compress, command, picture, tmp_path):
    frames = [("/image", image_fields(picture, "bgr8"))] * 16
    path = write_bag(tmp_path / ("run.bag" if kind == "ros1" else "run"), kind, frames, compress=compress)
    file = next(path.glob("run*"), path)
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * 0.55)])
    if compress and path.is_dir():
        (path / "metadata.yaml").unlink()  # As a killed recorder leaves it.
    status, printed = command("replay", path)
    assert (status, "8 frames, with 56 parts" in printed, "truncated" in printed) == (1, True, True), printed


@pytest.mark.parametrize(
    ("arguments", "status", "said"),
    [
        (["aruco_images.bag"], 0, "1 frames"),
        (["tiny_svo.bag"], 0, "10 frames"),
        (["images_db3"], 0, "3 frames"),
        (["all_types_mcap"], 1, "--topic: /test/sensor_msgs/compressed_image, /test/sensor_msgs/image"),
        (["all_types_mcap", "--topic", "/test/sensor_msgs/image"], 1, "frame 1: 30 bytes"),
    ],
)
def test_the_bags_of_other_tools(arguments, status, said, command, data):
    result = command("replay", data / "files/bags" / arguments[0], *arguments[1:], "--out", "results")
    assert (result[0], said in result[1], Path("results").exists()) == (status, True, not status), result
    if not status:
        assert command("replay", data / "files/bags" / arguments[0], "--expect", "results")[0] == 0


def test_a_recorded_ros_1_bag_that_is_cut(command, data, tmp_path):
    cut = Path(shutil.copyfile(data / "files/bags/tiny_svo.bag", tmp_path / "cut.bag"))
    cut.write_bytes(cut.read_bytes()[:2_000_000])
    assert "5 frames" in command("replay", cut)[1]


def test_a_bag_without_images_lists_its_topics(command, tmp_path):
    bag = write_bag(tmp_path / "run", "mcap", [("/cam/camera_info", info_fields(VIEW.camera))])
    assert "no image topic; its topics are: /cam/camera_info" in command("replay", bag)[1]


@pytest.mark.parametrize(("content", "cause"), [("", "holds no results"), ("{}", "line 1"), ("oops", "malformed")])
def test_a_bad_baseline_never_passes(content, cause, bag, command):
    Path("old.json").write_text(content)
    status, printed = command("replay", bag, "--expect", "old.json")
    assert (status, cause in printed) == (1, True)
