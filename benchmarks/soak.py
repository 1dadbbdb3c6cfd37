"""Run the node for a long time, with mishaps mixed in: ./dev python benchmarks/soak.py [FRAMES]

It exits with 1 if the node dies, a result comes under the wrong header, or memory is not flat.
"""

import argparse
import array
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from part_locator_msgs.msg import PartArray
from rclpy.qos import qos_profile_sensor_data
from sensor_msgs.msg import CompressedImage, Image

from part_locator import Locator
from part_locator.cell.cell_file import Calibration, write_calibration
from part_locator.rendering.viewing import View
from part_locator.ros.bench import Bench
from part_locator.ros.images import encode_image
from part_locator.sources.pictures import read_picture

from pictures import PICTURES

SIZES = ((640, 480), (640, 480), (641, 479), (1280, 720), (320, 240), (480, 640), (1920, 1080))
SCENE_FRAMES, PARAMETER_FRAMES, RESTART_FRAMES, MODEL_FRAMES = 20, 130, 470, 1990
MALFORMED_SHARE = 0.02
IN_FLIGHT = 2
MAX_GROWTH = 0.05
WINDOWS = 10  # Memory is averaged over each. The first is the warm-up.


class Soak:
    def __init__(self, bench: Bench, cell: Path) -> None:
        self._bench, self._random = bench, random.Random(0)
        pictures, locator = list(map(read_picture, PICTURES)), Locator(device="cpu")
        images = [cv2.resize(picture, size) for picture in pictures for size in SIZES]
        encoded = [cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 95])[1] for image in images]
        self._raw = [encode_image(image, bench.header()) for image in images]
        self._compressed = [CompressedImage(format="jpeg", data=array.array("B", each.tobytes())) for each in encoded]
        self._boxes = [locator.changed(threshold=0.05).sight(image)[0].box for image in images]
        self._sent: dict[tuple[int, int], int | None] = {}
        self._late: dict[tuple[int, int], int | None] = {}
        self._scene, self._is_compressed = 0, False
        self._changes: dict[str, list[Any]] = {
            "threshold": [0.0, 0.8, 7.0],
            "classes": ["", ["screw"], "gear"],
            "roi": [[0, 0, 0, 0], [100, 50, 300, 300]],
            "geometry": ["guided", "guided", "edges"],
            "track": [True, True, False],
            "cell": ["", str(cell), "gone.yaml"],
        }
        self.counts: Counter[str] = Counter()

    def step(self, number: int) -> None:
        if number % SCENE_FRAMES == 0:
            self._scene = self._random.randrange(len(self._raw))
        if number % PARAMETER_FRAMES == 0:
            name = self._random.choice(list(self._changes))
            self._change(**{name: self._random.choice(self._changes[name])})
        if number % MODEL_FRAMES == 0:
            self._change(model="")
            self._change(model=__file__)
        if number % RESTART_FRAMES == 0:
            self._restart_camera()
        self._send(None if self._random.random() < MALFORMED_SHARE else self._scene)
        self.drain(IN_FLIGHT)

    def drain(self, left: int) -> None:
        """A frame that has no answer within a second is not waited for: a restart may have lost it."""
        for _ in range(50):
            while self._bench.parts:
                self._check(self._bench.parts.popleft())
            if sum(scene is not None for scene in self._sent.values()) <= left:
                return
            self._bench.listen_once()
        self._late |= self._sent
        self._sent = {}

    def _change(self, **values: Any) -> None:
        self.counts["changes refused" if self._bench.set_parameters(**values) else "changes made"] += 1

    def _restart_camera(self) -> None:
        bench, self._is_compressed = self._bench, self._random.random() < 0.2
        bench.node.destroy_publisher(bench.camera)
        qos = self._random.choice([5, qos_profile_sensor_data])
        bench.camera = bench.node.create_publisher(CompressedImage if self._is_compressed else Image, "image", qos)
        bench.wait_until(bench.camera.get_subscription_count, "the node to find the camera")
        self.counts["camera restarts"] += 1

    def _send(self, scene: int | None) -> None:
        if scene is not None:
            message = (self._compressed if self._is_compressed else self._raw)[scene]
        elif self._is_compressed:
            message = CompressedImage(format="jpeg", data=self._compressed[0].data[: self._random.randrange(5000)])
        else:
            encoding, height = self._random.choice(
                [("bgr8", 480), ("32FC1", 1), ("", 1), ("mono8", 0), ("rgb8", 2**31)]
            )
            message = Image(height=height, width=2, step=8, encoding=encoding, data=array.array("B", bytes(8)))
        message.header = self._bench.header()
        self._sent[message.header.stamp.sec, message.header.stamp.nanosec] = scene
        self._bench.camera.publish(message)
        self.counts["malformed" if scene is None else "good frames"] += 1

    def _check(self, result: PartArray) -> None:
        """Each part's box must be one that the library finds in the picture that was sent under this header."""
        stamp = result.header.stamp.sec, result.header.stamp.nanosec
        scene = self._sent.pop(stamp, self._late.pop(stamp, None))
        self._forget(stamp)
        self.counts["results"] += 1
        if scene is None or (result.image_width, result.image_height) != SIZES[scene % len(SIZES)]:
            self.counts["wrong header"] += 1
            return
        for part in result.parts:
            if not part.predicted and np.abs(self._boxes[scene] - part.box).max(1).min() > 0.3 * part.length:
                self.counts["wrong header"] += 1

    def _forget(self, until: tuple[int, int]) -> None:
        self._sent = {stamp: sent for stamp, sent in self._sent.items() if stamp > until}


def write_cell(path: Path) -> Path:
    view, world = View((640, 480), 0.26), np.array([[x, y, 0] for x in (-0.1, 0, 0.1) for y in (-0.07, 0.07)])
    points = np.hstack([view.project(world), world]).tolist()
    write_calibration(
        Calibration(frame="base", image_size=(640, 480), camera=view.camera, max_error_mm=1, points=points), path
    )
    return path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("frames", type=int, nargs="?", default=100_000)
    frames, megabytes = parser.parse_args().frames, []
    with Bench(shared_memory=True) as bench, tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile() as log:
        bench.start_node(log=log, device="cpu")
        bench.wait_for_node()
        soak, status = (
            Soak(bench, write_cell(Path(folder, "cell.yaml"))),
            Path(f"/proc/{bench.process and bench.process.pid}/status"),
        )
        for number in range(frames):
            soak.step(number)
            if number % (frames // WINDOWS // 10) == 0:
                megabytes.append(int(re.findall(r"VmRSS:\s*(\d+)", status.read_text())[0]) * 1024 / 1e6)
        soak.drain(0)
    means = [float(window.mean()) for window in np.array_split(np.array(megabytes), WINDOWS)]
    growth = max(means[1:]) / means[1] - 1
    print(f"{dict(soak.counts)}; {soak.counts['wrong header']} under a wrong header")
    print(f"MB by tenths of the run: {' '.join(f'{each:.0f}' for each in means)}; growth after the first {growth:.1%}")
    sys.exit(bool(soak.counts["wrong header"] or growth > MAX_GROWTH or (bench.process and bench.process.returncode)))


if __name__ == "__main__":
    main()
