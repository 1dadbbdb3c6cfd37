"""Time and peak memory of `train` on a large set without splits, of made-up 1920x1080 photos."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from pictures import PICTURES

PARTS_A_PHOTO = 10


def write_set(folder: Path, photos: int) -> None:
    """One picture under many names, with random labels. What it teaches does not matter here."""
    picture = cv2.imread(str(PICTURES[0]))
    assert picture is not None
    encoded = cv2.imencode(".jpg", cv2.resize(picture, (1920, 1080)), (cv2.IMWRITE_JPEG_QUALITY, 40))[1].tobytes()
    rng = np.random.default_rng(0)
    (folder / "classes.txt").write_text("a\nb\nc\n")
    for number in range(photos):
        # A JPEG comment makes each file differ.
        (folder / f"{number}.jpg").write_bytes(encoded[:2] + b"\xff\xfe\x00\x0a%08d" % number + encoded[2:])
        rows = rng.uniform([0, 0.1, 0.1, 0.03, 0.05], [3, 0.9, 0.9, 0.1, 0.15], (PARTS_A_PHOTO, 5))
        np.savetxt(folder / f"{number}.txt", rows, ["%d", *["%.5f"] * 4])


def measure(*arguments: str | Path) -> str:
    started = time.monotonic()
    process = subprocess.Popen([sys.executable, "-m", "part_locator", *arguments], stdout=sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return f"{arguments[0]}: {time.monotonic() - started:.0f} s, {usage.ru_maxrss / 2**20:.2f} GB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=25_000)
    parser.add_argument("--minutes", default="10")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "set")).mkdir()
        write_set(folder, args.photos)
        print(measure("train", folder, "--minutes", args.minutes, "--out", Path(scratch, "large.model")), flush=True)


if __name__ == "__main__":
    main()
