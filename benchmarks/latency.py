"""What the node adds to the library's time, at 30 Hz, in milliseconds: ./dev python benchmarks/latency.py"""

import time
from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from part_locator import Locator, Shot, Tracker
from part_locator.arrays import Array
from part_locator.ros.bench import Bench
from part_locator.ros.images import encode_image
from part_locator.sources.pictures import read_picture

from pictures import PICTURES

RATE_HZ, ROUNDS, FRAMES = 30, 5, 90


def paced_ms(work: Callable[[], object], rate_hz: float = RATE_HZ) -> list[float]:
    """Both sides idle between frames, since a CPU that has rested is slower than one in a tight loop."""
    times, start = [], time.perf_counter()
    for number in range(FRAMES):
        time.sleep(max(0, start + number / rate_hz - time.perf_counter()))
        began = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - began))
    return times


def measure(bench: Bench, locator: Locator, image: Array) -> str:
    message, tracker = encode_image(image, bench.header()), Tracker()

    def send(wait: Callable[[], object]) -> None:
        message.header = bench.header()
        bench.camera.publish(message)
        wait()

    # Without waiting for answers, from the first frame of this size on.
    for _ in range(ROUNDS):
        paced_ms(partial(send, partial(bench.listen_for, 0.005)))
    bench.listen_for(1)
    lost = ROUNDS * FRAMES - len(bench.parts)
    bench.parts.clear()
    sides: tuple[Callable[[], object], ...] = (
        partial(locator.locate, image),
        lambda: locator.locate(image, Shot(time.time()), tracker),
        partial(send, partial(bench.take, bench.parts, "parts")),
    )
    medians = np.median(np.hstack([[paced_ms(side) for side in sides] for _ in range(ROUNDS)]), 1)
    busy = np.median(np.hstack([[paced_ms(side, np.inf) for side in sides[1:]] for _ in range(ROUNDS)]), 1)
    figures = " | ".join(f"{each:.1f}" for each in (*medians, medians[2] - medians[1], busy[1] - busy[0]))
    return f"{figures} | {lost} of {ROUNDS * FRAMES}"


def main() -> None:
    locator, picture = Locator(device="cpu"), read_picture(PICTURES[0])
    wide = cv2.resize(cv2.copyMakeBorder(picture, 0, 0, 107, 106, cv2.BORDER_REPLICATE), (1920, 1080))
    print("| Frame | Library | with tracking | Node | Added | Added, back to back | Lost |\n" + "|---" * 7 + "|")
    with Bench(shared_memory=True) as bench:
        bench.start_node(device="cpu")
        bench.wait_for_node()
        for image in (picture, wide):
            print("| {1}x{0} | {3} |".format(*image.shape, measure(bench, locator, image)))


if __name__ == "__main__":
    main()
