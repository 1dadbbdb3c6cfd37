"""Time the library, the command and the node, on small and large inputs: ./dev python benchmarks/interfaces.py"""

import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from part_locator import Locator
from part_locator.arrays import Array
from part_locator.ros.bench import Bench
from part_locator.ros.images import encode_image
from part_locator.sources.pictures import read_picture, write_picture

from pictures import PICTURES
from workloads import PART_LOCATOR, run_command

REPEATS = 30
STARTS = 3
COPIES = 20


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def inputs() -> dict[str, Array]:
    picture = read_picture(PICTURES[0])
    sizes = [(640, 480), (1920, 1440), (4000, 3000)]
    scaled = {"{}x{}".format(*size): cv2.resize(picture, size) for size in sizes}
    return scaled | {"1920x1440, crowded": np.tile(picture, (3, 3, 1))}


def main() -> None:
    locator = Locator(device="cpu")
    print("| Frame | Parts | Library ms | Node ms | Command: first result s | each further ms | peak MB |")
    print("|---" * 7 + "|")
    with Bench(shared_memory=True) as bench, tempfile.TemporaryDirectory() as folder:
        bench.start_node(device="cpu")
        bench.wait_for_node()
        for name, image in inputs().items():
            library = median_ms(partial(locator.locate, image))
            node = median_ms(partial(bench.ask, encode_image(image, bench.header())))
            write_picture(path := Path(folder) / "frame.jpg", image)
            command = [*PART_LOCATOR, "locate", "--json", "--device", "cpu", *[str(path)] * COPIES]
            first, total, peak, _ = np.median([run_command(command) for _ in range(STARTS)], axis=0)
            further = 1000 * (total - first) / (COPIES - 1)
            parts = len(locator.locate(image))
            print(f"| {name} | {parts} | {library:.1f} | {node:.1f} | {first:.2f} | {further:.1f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
