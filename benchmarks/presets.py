"""Each preset's size and speed, and its F1 after equal time: ./dev python benchmarks/presets.py DATA [--minutes N]"""

import argparse
import statistics
import time
from functools import partial
from pathlib import Path

import numpy as np
import torch
from torch.utils.flop_counter import FlopCounterMode

from part_locator.datasets.reading import read_sound_set
from part_locator.model_file import EMBEDDED_MODEL, read_model
from part_locator.networks.description import PRESETS, load_description
from part_locator.networks.detector import Detector
from part_locator.runtime.openvino_int8 import OpenVinoRuntime
from part_locator.training.export import export
from part_locator.training.recipe import Recipe
from part_locator.training.teaching import plan_for, teach
from part_locator.training.team import join_team

SHAPE = (384, 512, 3)
CLASSES, FRAMES = 6, 20
# On two cores, the others take too few steps to learn anything.
TRAINED = ("yolov4-cpu", "yolov4-cpu-p2", "yolov4-tiny", "yolov5n", "yolov5s", "yolov5-p2")


def size_and_speed(preset: str) -> str:
    """The time is that of the int8 detector alone, which does not hang on its weights."""
    detector, embedded = Detector(load_description(preset), CLASSES).eval(), read_model(EMBEDDED_MODEL)
    image = np.random.default_rng(0).integers(0, 256, SHAPE, np.uint8)
    with torch.device("meta"), FlopCounterMode(display=False) as counter:
        Detector(detector.description, CLASSES)(torch.zeros(1, *SHAPE))
    with torch.no_grad():
        detector.train()(torch.tensor(image[None, :128, :128]).float())
    stored = export(detector, [image[None, :128, :128]], [1, -1, -1, 3])
    detect = partial(OpenVinoRuntime(embedded._replace(detector=stored)).detect, image, np.inf)
    times = []
    for _ in range(1 + FRAMES):
        began = time.perf_counter()
        detect()
        times.append(1000 * (time.perf_counter() - began))
    parameters = sum(each.numel() for each in detector.parameters())
    return f"{parameters / 1e6:.1f} | {counter.get_total_flops() / 2e9:.1f} | {statistics.median(times[1:]):.1f}"


def accuracy(preset: str, data: Path, minutes: float) -> str:
    recipe = Recipe(network=preset, minutes=minutes, start_from="scratch")
    with join_team() as team:
        taught = teach(plan_for(read_sound_set(data), recipe), recipe, team, None, lambda *_: None, time.monotonic())
    assert taught
    return f"{taught.model.info.training.losses[-1].step} | {taught.evaluation.overall.f1:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--minutes", type=float, default=1.5)
    parser.add_argument("--presets", nargs="+", default=sorted(PRESETS.keys() - {"yolov5"}))
    parser.add_argument("--trained", nargs="*", default=TRAINED)
    args = parser.parse_args()
    print("| Preset | M parameters | G multiply-adds | ms | Steps | F1 |\n" + "|---" * 6 + "|")
    for preset in args.presets:
        learned = accuracy(preset, args.data, args.minutes) if preset in args.trained else "|"
        print(f"| `{preset}` | {size_and_speed(preset)} | {learned} |", flush=True)


if __name__ == "__main__":
    main()
