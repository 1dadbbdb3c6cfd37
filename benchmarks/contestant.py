"""One side of side_by_side.py, in a process and an environment of its own.

For each line on standard input it times one pass over the photos, and answers with one line of JSON.
"""

import contextlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import yaml
from peer import import_yolo

PEER_THRESHOLD = 0.1  # Low, so that the peer can be scored at whichever threshold suits it best.

Locate = Callable[[Any], tuple[Any, Any, Any]]  # From a BGR image to class names, scores and corners.


def open_ours(model: Path) -> Locate:
    from part_locator import Locator

    locator = Locator(model, device="cpu")

    def locate(image: Any) -> tuple[Any, Any, Any]:
        parts = locator.locate(image)
        return parts.class_name.tolist(), parts.score, parts.corners

    return locate


def open_peer(model: Path) -> Locate:
    stored = yaml.safe_load((model / "metadata.yaml").read_text())
    yolo = import_yolo(model.parents[2])(model, task=stored["task"])

    def locate(image: Any) -> tuple[Any, Any, Any]:
        [result] = yolo.predict(image, imgsz=stored["imgsz"], conf=PEER_THRESHOLD, max_det=5000, verbose=False)
        found = result.boxes if result.obb is None else result.obb
        corners = found.xyxy[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2) if result.obb is None else found.xyxyxyxy
        # Its pixel centres lie at halves.
        return [result.names[index] for index in found.cls.int().tolist()], found.conf.numpy(), corners.numpy() - 0.5

    return locate


def main() -> None:
    model, *photos = sys.argv[1:]
    answers = sys.stdout
    with contextlib.redirect_stdout(sys.stderr):
        locate = (open_peer if Path(model).is_dir() else open_ours)(Path(model))
        images = list(map(cv2.imread, photos))
        for _ in sys.stdin:
            milliseconds, results = [], []
            for image in images:
                start = time.perf_counter()
                names, scores, corners = locate(image)
                milliseconds.append(1000 * (time.perf_counter() - start))
                results.append([names, scores.tolist(), corners.tolist()])
            print(json.dumps({"milliseconds": milliseconds, "results": results}), file=answers, flush=True)


if __name__ == "__main__":
    main()
