"""The renders that `train` makes of meshes. They are kept, so that a stopped run goes on with the same ones."""

import fcntl
import hashlib
import logging
from collections.abc import Callable
from pathlib import Path

from part_locator.errors import blaming
from part_locator.rendering.finding import find_meshes
from part_locator.rendering.orders import SIZE_WH, place_order
from part_locator.rendering.sets import render_set

_log = logging.getLogger(__name__)


def kept_renders(
    meshes: Path,
    runs: Path,
    scenes: int,
    seed: int,
    view_width: float | None,
    backgrounds: Path | None,
    report: Callable[[str, float], None],
) -> Path:
    """Their folder in `runs`. Other meshes or settings get another."""
    order = place_order([meshes], seed, SIZE_WH, view_width, backgrounds)
    digest = hashlib.sha256(repr((order.catalogue.classes, scenes, seed, view_width)).encode())
    for file in (*find_meshes(meshes), *order.backgrounds):
        digest.update(file.read_bytes())
    folder = runs / f"renders-{digest.hexdigest()[:10]}"
    with blaming(runs):
        runs.mkdir(parents=True, exist_ok=True)
        lock = (runs / ".rendering").open("w")
    with lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Under torchrun, one process renders while the others wait.
        if not folder.exists():
            _log.info("rendering %d scenes into %s", scenes, folder)
            render_set(order, scenes, folder, report)
    return folder
