"""Time each command at its usual size and at ten times that: ./dev python benchmarks/commands.py ../shared/data"""

import argparse
import shlex
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np

from part_locator.cell.board import Board
from part_locator.datasets.reading import read_sound_set
from part_locator.rendering.viewing import View

from workloads import PART_LOCATOR, belt, write_bag, write_folder, write_video

FRAMES, POINTS, SCENES = 30, 12, 5
# Each command, and what its usual size is. They run in turn, in one folder.
COMMANDS = {
    "locate photos": f"{FRAMES} photos",
    "locate photos --draw drawn": f"{FRAMES} photos",
    "count belt.mp4": f"{FRAMES} frames",
    "replay bag --out baseline": f"{FRAMES} frames",
    "replay bag --expect baseline": f"{FRAMES} frames",
    "demo photos": f"{FRAMES} photos",
    "label photos": f"{FRAMES} photos",
    "check set": "150 photos",
    "convert set --format coco --augment 1 --out coco": "150 photos",
    "eval set --any-class": "30 test photos",
    "train set --steps 2 --out my.model": "150 photos",
    "calibrate --image board.jpg --out cell.yaml": "1 megapixel",
    "calibrate --image board.jpg --verify cell.yaml": "1 megapixel",
    "calibrate --image board.jpg --points points.csv --out robot.yaml": f"{POINTS} points",
    "render --scenes {scenes} --out renders": f"{SCENES} scenes",
    "import-darknet my.cfg my.weights --names my.names --out darknet.model": "3 M parameters",
    "export --model darknet.model --out onnx": "3 M parameters",
}


def write_set(source: Path, folder: Path, copies: int) -> None:
    """A JPEG comment makes each copy's file differ."""
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns("*.jpg", "*.txt"), copy_function=shutil.copyfile)
    for photo in source.glob("images/*/*.jpg"):
        encoded, split = photo.read_bytes(), photo.parent.name
        for copy in range(copies):
            name = f"{split}/{photo.stem}_{copy}"
            (folder / f"images/{name}.jpg").write_bytes(encoded[:2] + b"\xff\xfe\x00\x04%02d" % copy + encoded[2:])
            shutil.copyfile(source / f"labels/{split}/{photo.stem}.txt", folder / f"labels/{name}.txt")


def write_calibration_inputs(folder: Path, times: int) -> None:
    view, rng = View((round(1280 * times**0.5), round(780 * times**0.5)), 0.4, 0.3, 0), np.random.default_rng(0)
    page = cv2.cvtColor(np.pad(Board().draw(110), 50, constant_values=255), cv2.COLOR_GRAY2BGR)
    cv2.imwrite(str(folder / "board.jpg"), view.photograph(page, 0.0002))
    world = rng.uniform(-1, 1, (POINTS * times, 3)) * [0.05, 0.04, 0]
    np.savetxt(folder / "points.csv", np.hstack([view.project(world), world]), "%.6f", ",", "\n", "u,v,x,y,z", "", "")


def write_darknet(folder: Path, times: int) -> None:
    """A plain stack of convolutions, with weights of zero."""
    layers = [(64, 3, 2), (256, 3, 2), *[(256, 3, 1)] * (5 * times), (6, 1, 1)]  # Filters, size and stride.
    section = "[convolutional]\nfilters={}\nsize={}\nstride={}\npad=1\nactivation=linear\n"
    body = "".join(section.format(*layer) for layer in layers)
    head = "[yolo]\nmask=0\nanchors=9,9\nnum=1\nclasses=1\n"
    (folder / "my.cfg").write_text(f"[net]\nwidth=64\nheight=64\nchannels=3\n{body}{head}")
    inputs = [3, *(filters for filters, _, _ in layers)]
    count = sum(filters * (1 + given * size**2) for (filters, size, _), given in zip(layers, inputs, strict=False))
    np.concatenate([[0, 2, 5, 0, 0], np.zeros(count)]).astype("<i4").tofile(folder / "my.weights")
    (folder / "my.names").write_text("part")


def seconds_at(times: int, data: Path, chosen: list[str]) -> list[float]:
    photos, seconds = read_sound_set(data / "metal_parts").of_split("train"), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder / "photos", [photo.path for photo in photos], FRAMES * times)
        write_video(folder / "belt.mp4", belt(photos, FRAMES * times))
        write_bag(folder / "bag", belt(photos, FRAMES * times))
        write_set(data / "metal_parts", folder / "set", times)
        write_calibration_inputs(folder, times)
        write_darknet(folder, times)
        for command in chosen:
            words, began = shlex.split(command.format(scenes=SCENES * times)), time.perf_counter()
            subprocess.run([*PART_LOCATOR, *words], cwd=folder, stdout=subprocess.PIPE, check=True)
            seconds.append(time.perf_counter() - began)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds metal_parts")
    parser.add_argument("--only", nargs="+", help="the commands to time")
    args = parser.parse_args()
    chosen = [command for command in COMMANDS if not args.only or command.split()[0] in args.only]
    usual, tenfold = (seconds_at(times, args.data, chosen) for times in (1, 10))
    print("| Command | Usual size | s | Ten times that, s |\n|---|---|---|---|")
    for command, short, long in zip(chosen, usual, tenfold, strict=True):
        print(f"| `{command}` | {COMMANDS[command]} | {short:.1f} | {long:.1f} |")


if __name__ == "__main__":
    main()
