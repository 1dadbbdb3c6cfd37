"""Render a labelled set, on all cores."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import drjit

from part_locator.datasets.labels import Photo
from part_locator.datasets.writing import write_set
from part_locator.files import filling
from part_locator.rendering.orders import Order


def render_set(
    order: Order, scenes: int, out: Path, report: Callable[[str, float], None] = lambda *_: None
) -> list[Photo]:
    """Write a YOLO folder whose labels are outlines. It appears at `out` once it is whole."""
    workers = min(len(os.sched_getaffinity(0)), scenes)
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker, (order,))

    def rendered() -> Iterator[tuple[Photo, bytes]]:
        for number, scene in enumerate(pool.map(_scene, range(scenes)), 1):
            report("rendering", number / scenes)
            yield scene

    try:
        with filling(out) as folder:
            return write_set(rendered(), order.catalogue.classes, "yolo", folder)
    finally:
        pool.shutdown(cancel_futures=True)


_order: Order  # A worker's own, so that the meshes are sent to it only once.


def _start_worker(order: Order) -> None:
    global _order
    _order = order
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears it too, and stops the pool.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    drjit.set_thread_count(1)
    cv2.setNumThreads(0)


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its pool, whose workers would wait for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _scene(number: int) -> tuple[Photo, bytes]:
    return _order.scene(number)
