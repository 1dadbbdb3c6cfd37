"""Share a crowded frame's parts among threads. OpenCV and the networks do most of the work, and release the GIL."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

PARTS_A_BATCH = 30
THREADS = 2  # More would only wait for the interpreter.
Result = TypeVar("Result")


def in_batches(work: Callable[[slice], Result], count: int) -> list[Result]:
    batches = [slice(start, start + PARTS_A_BATCH) for start in range(0, count, PARTS_A_BATCH)]
    if len(batches) < 2:
        return list(map(work, batches))
    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(work, batches))
