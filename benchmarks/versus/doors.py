"""The node and the command beside the plainest ones around the peer, in turn."""

import json
import os
import subprocess
import sysconfig
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from racing import HERE, REST_SECONDS, Side

from part_locator.arrays import Array
from part_locator.datasets.labels import Photo
from part_locator.ros.bench import Bench
from part_locator.ros.images import encode_image

from workloads import PART_LOCATOR, RATE_HZ, belt, run_command, write_bag, write_folder, write_video

Row = tuple[str, Any]  # What was measured; and two values, ours and the peer's. Less is better.
NODE_TURNS, COMMAND_TURNS = 4, 3
# The node sets these for itself, and they belong to the transport.
ALLOCATOR = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}


def latency_rows(title: str, milliseconds: Any) -> Iterator[Row]:
    """From each side's time for every frame."""
    for name, share in (("median", 50), ("99th percentile", 99)):
        yield f"{title}, {name} ms", np.percentile(milliseconds, share, 1)


def node_rows(ours: Side, peer: Side, frames: Sequence[Array]) -> Iterator[Row]:
    """From publishing a raw image to holding its parts in another process, at a camera's pace."""
    times: list[list[float]] = [[], []]
    with ExitStack() as stack:
        first = stack.enter_context(Bench(shared_memory=True))
        first.start_node(model=ours.model, stale_after=60.0, **ours.options)
        first.wait_for_node()
        second = stack.enter_context(Bench(shared_memory=True))
        second.start_node(["env", *map("=".join, ALLOCATOR.items()), *_around(peer)])
        second.wait_until(second.camera.get_subscription_count, "the peer's node")
        second.listen_for(1)  # For it to find this side too.
        for turn in range(1 + NODE_TURNS):
            for bench, done in zip((first, second), times, strict=True):
                time.sleep(REST_SECONDS)
                done += list(_stream(bench, frames))[: len(frames) if turn else 0]
    yield from latency_rows("Image published to parts received", times)


def command_rows(ours: Side, peer: Side, photos: Sequence[Photo], count: int, folder: Path) -> Iterator[Row]:
    """Each prints a line of JSON for each frame. Start and memory are from the runs on the folder."""
    locate = [*PART_LOCATOR, "locate", "--json", "--model", ours.model]
    commands = [*locate, "--device", ours.options["device"]], _around(peer)
    inputs = {
        "folder": write_folder(folder / "photos", [photo.path for photo in photos], count),
        "video": write_video(folder / "belt.mp4", belt(photos, count)),
        "bag": write_bag(folder / "bag", belt(photos, count)),
    }
    for kind, path in inputs.items():
        runs = [[run_command([*each, str(path)]) for each in commands] for _ in range(COMMAND_TURNS)]
        assert all(run.lines == count for both in runs for run in both)
        first_s, total_s, peak_mb, _ = np.median(runs, 0).T
        yield f"`locate` on a {kind}, ms a frame", 1000 * (total_s - first_s) / (count - 1)
        if kind == "folder":
            yield "Start to first result, s", first_s
            yield "Peak memory, MB", peak_mb


def size_row(ours: Side, peer: Side) -> Row:
    def installed_mb(python: str, *packages: str) -> float:
        bare = os.environ | {"PYTHONPATH": ""}
        return float(subprocess.check_output([python, HERE / "footprint.py", *packages], env=bare))

    sizes = installed_mb(ours.python, "part_locator"), installed_mb(peer.python, "ultralytics", "openvino")
    return "Installed, MB", sizes


def _around(peer: Side) -> list[str]:
    return [
        peer.python,
        str(HERE / "peer_doors.py"),
        peer.model,
        json.dumps(peer.options),
        sysconfig.get_path("purelib"),
    ]


def _stream(bench: Bench, frames: Sequence[Array]) -> Iterator[float]:
    for frame in frames:
        message = encode_image(frame, bench.header())
        began = time.perf_counter()
        bench.ask(message)
        yield 1000 * (seconds := time.perf_counter() - began)
        time.sleep(max(1 / RATE_HZ - seconds, 0))
