"""Run what the README and the manual show, page by page, in a folder that holds the files that they name."""

import re
import shlex
import shutil
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
import trimesh
from sensor_msgs.msg import Image

from part_locator.model_file import EMBEDDED_MODEL, read_model, write_model
from part_locator.ros.bench import Bench

from cells import VIEW, cluttered, photo, touched, write_cell, write_lens
from darknet_files import SMALL, write_weights
from processes import ROOT, run, run_cli
from recordings import image_fields, write_bag
from scenes import DRAWN_CLASSES, PICTURES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These need a ROS distribution, Docker or a registry; or they are this run.
ELSEWHERE = {"ros2", "rviz2", "rosdep", "docker", "ln", "python3", "python", "pip", "export", "pytest"}
SHORTENED = {"train": ["--steps", "2"], "render": ["--scenes", "2"]}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = "".join(blocks(page, "bash")).replace("\\\n", "").splitlines()
    return [shlex.split(line.removeprefix("./dev "), comments=True) for line in lines]


def is_measurement(page, words):
    """It takes minutes on the shared photos, so only its options are tried."""
    return page.stem in {"accuracy", "benchmarks", "model-card"} and words[0] in {"python", "part-locator"}


def repeats_a_training(page, words):
    return page != PAGES[0] and words[1] == "train" and words in commands(PAGES[0])


@pytest.fixture
def files(drawn_set):
    shutil.copytree(drawn_set, "my_parts")
    shutil.copytree(PICTURES[0].parent, "photos")
    model = read_model(EMBEDDED_MODEL)
    info = model.info.model_copy(update={"classes": (*DRAWN_CLASSES, *model.info.classes[3:])})
    write_model(model._replace(info=info), Path("my.model"))
    shutil.copy(ROOT / "config/locator.yaml", "my.yaml")

    belt = [photo(0.002 * step) for step in range(4)]
    write_bag(Path("run.bag"), "ros1", [("/camera/image_raw", image_fields(each, "bgr8")) for each in belt])
    video = cv2.VideoWriter("belt.mp4", cv2.VideoWriter.fourcc(*"mp4v"), 30, VIEW.camera.image_size)
    for frame in belt:
        video.write(frame)
    video.release()
    for name, picture in {"table": belt[0], "board": cluttered(VIEW, (695, 465)), "now": cluttered(VIEW)}.items():
        cv2.imwrite(f"{name}.jpg", picture)
    write_cell(Path("cell.yaml"))
    write_lens(Path("ost.yaml"))
    np.savetxt("points.csv", touched(), "%.6f", ",", header="u,v,x,y,z", comments="")

    for folder in ("cad", "named/rod"):
        Path(folder).mkdir(parents=True)
    trimesh.creation.box((40, 20, 10)).export("cad/brick.stl")
    shutil.copy("my_parts/images/train/0.png", "named/rod")
    Path("tree.txt").write_text("bar > rod\nbar > 010")
    Path("my.names").write_text("\n".join(DRAWN_CLASSES), "utf-8")
    Path("my.cfg").write_text(SMALL)
    write_weights(Path("my.cfg"), Path("my.weights"))
    return belt


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run(page, files, command):
    for code in blocks(page, "python"):
        exec(code, {"bgr_image": files[0], "frames": [(1 + step / 30, each) for step, each in enumerate(files)]})
    for words in commands(page):
        program, *arguments = words[: words.index(">")] if ">" in words else words
        arguments += SHORTENED.get("".join(arguments[:1]), [])
        if is_measurement(page, words):
            check_options(words)
        elif program == "torchrun" or arguments[:1] == ["compare"]:  # test_training.py runs these two.
            check_options(words[words.index("part_locator") :] if program == "torchrun" else words)
        elif "--publish" in arguments:
            with Bench() as bench:
                bench.listen(Image, "/camera/image_raw")
                assert "published 4 images" in run_cli(*arguments).stdout
        elif program == "part-locator" and not repeats_a_training(page, words):
            status, printed = command(*arguments)
            assert status == 0, (words, printed)
        else:
            assert program in {*ELSEWHERE, "part-locator"}


def check_options(words):
    is_script = words[0] == "python"
    usage = run(sys.executable, words[1], "--help", cwd=ROOT) if is_script else run_cli(words[1], "--help")
    assert usage.returncode == 0, usage.stderr
    assert {word for word in words if word.startswith("--")} <= set(re.findall(r"--[\w-]+", usage.stdout))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles], path
