"""Time the library, the command and the node, on small and large inputs: ./dev python benchmarks/interfaces.py"""

import statistics
import subprocess
import sys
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

REPEATS = 50
STARTS = 5
# A child inherits its parent's peak memory as its own, so it is read from /proc, which counts from the exec.
COMMAND = """
import atexit, pathlib, re
from part_locator.cli import main
atexit.register(lambda: print(re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]))
main()
"""


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def run_command(picture: Path, copies: int) -> tuple[float, float, float]:
    """Seconds to the first result, milliseconds for each further one, and peak megabytes."""
    command = [sys.executable, "-c", COMMAND, "locate", "--json", "--device", "cpu", *[str(picture)] * copies]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        times, lines = zip(*((time.perf_counter() - start, line) for line in process.stdout or ()), strict=True)
    return times[0], 1000 * (times[-2] - times[0]) / (copies - 1), int(lines[-1]) * 1024 / 1e6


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
            first, further, peak = np.median([run_command(path, 20) for _ in range(STARTS)], axis=0)
            parts = len(locator.locate(image))
            print(f"| {name} | {parts} | {library:.1f} | {node:.1f} | {first:.2f} | {further:.1f} | {peak:.0f} |")


if __name__ == "__main__":
    main()
