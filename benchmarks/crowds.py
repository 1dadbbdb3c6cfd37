"""Time crowded frames, and count a belt of 500 rendered parts: ./dev python benchmarks/crowds.py"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from part_locator import Locator
from part_locator.rendering.scene import Setup, render
from part_locator.sources.pictures import read_picture

from pictures import plain_fasteners
from workloads import PART_LOCATOR, write_video

UNSEEN = 60_000  # Neither training nor tuning used these seeds.
BELT_PARTS, VIEW, STEP_PX = 500, (640, 480), 24
REPEATS = 3


def lay_belt(seed: int, folder: Path) -> tuple[Path, Counter[str]]:
    """Scenes side by side, and their parts by class. A bare stretch comes before and after."""
    picture, truth = folder / f"belt{seed}.png", folder / f"belt{seed}.json"
    if not truth.exists():
        images, names = [render(Setup(*VIEW, parts=0), seed).image], list[str]()
        while left := BELT_PARTS - len(names):
            setup = Setup(*VIEW, parts=min(left, 30), unit_px=13, gap_px=6, samples=4)
            scene = render(setup, seed + len(images), plain_fasteners(seed))
            images.append(scene.image)
            names += scene.class_names
        cv2.imwrite(str(picture), np.hstack([*images, images[0]]))
        truth.write_text(json.dumps(names))
    return picture, Counter(json.loads(truth.read_text()))


def print_belt(picture: Path, truth: Counter[str]) -> None:
    belt, rng = read_picture(picture), np.random.default_rng(0)
    views = (belt[:, start : start + VIEW[0]] for start in range(0, belt.shape[1] - VIEW[0] + 1, STEP_PX))
    noisy = (cv2.add(view, 2 * rng.standard_normal(view.shape, np.float32), dtype=cv2.CV_8U) for view in views)
    video = write_video(picture.with_suffix(".avi"), noisy, "MJPG")
    print(f"The belt carries {truth.total()}: {dict(truth)}")
    for title, options in (("as they appear", []), ("at a line", ["--line", "320", "0", "320", "480"])):
        began, command = time.perf_counter(), [*PART_LOCATOR, "count", str(video), "--json"]
        result = json.loads(subprocess.run(command + options, stdout=subprocess.PIPE, check=True).stdout)
        pace = f"{result['frames']} frames at {result['frames'] / (time.perf_counter() - began):.0f} a second"
        print(f"Counted {title}: {result['total']}: {result['counts']}; {pace}")


def print_growth(picture: Path, device: str) -> None:
    """One scene of the belt, repeated in rows and columns."""
    locator, scene = Locator(device=device), read_picture(picture)[:, VIEW[0] : 2 * VIEW[0]]
    alone = len(locator.locate(scene))
    print("| Frame | Parts in it | Found | ms | ms a part |\n" + "|---" * 5 + "|")
    for copies in (1, 2, 4, 6, 14, 18):
        frame, times = np.tile(scene, (copies, copies, 1)), []
        for _ in range(1 + REPEATS):
            began, found = time.perf_counter(), len(locator.locate(frame))
            times.append(1000 * (time.perf_counter() - began))
        size, ms = "{1}x{0}".format(*frame.shape), np.median(times[1:])
        print(f"| {size} | {alone * copies**2} | {found} | {ms:.0f} | {ms / max(found, 1):.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=UNSEEN, help="of the first scene")
    parser.add_argument("--cache", type=Path, help="a folder of your own that keeps the renders")
    parser.add_argument("--device", default="cpu", help="for the crowded frames")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        picture, truth = lay_belt(args.seed, args.cache or Path(folder))
        print_belt(picture, truth)
        print_growth(picture, args.device)


if __name__ == "__main__":
    main()
