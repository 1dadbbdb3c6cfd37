"""Train Ultralytics' nano models as benchmark peers, and export them as OpenVINO int8.

Ultralytics is AGPL, so this runs in an environment of its own: see docs/benchmarks.md.
"""

import argparse
import os
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml

EXPORTED = "weights/last_int8_openvino_model"
PHOTOS_AN_EPOCH = 112  # A small set is listed several times, so that the work between epochs costs little.
MAX_WHOLE_SIDE = 640  # A larger frame is trained on in crops, as ours is. Whole, two cores would get through too few.
CROP, CROP_PITCH = 384, 288
MIN_VISIBLE = 0.3
EMPTY_CROPS_KEPT = 0.2


def import_yolo(work: Path) -> Any:
    """Import Ultralytics with its analytics and downloads off, and its settings kept in `work`."""
    work.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(work), OPENVINO_TELEMETRY_OPTOUT="1"
    )
    import ultralytics

    ultralytics.settings.update(sync=False)
    return ultralytics.YOLO


def read_hulls(file: Path, size: Any) -> Iterator[tuple[str, Any]]:
    for name, *values in map(str.split, file.read_text().splitlines()):
        points = np.array(values, float).reshape(-1, 2) * size
        if len(points) == 2:
            points = points[0] + points[1] * [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
        yield name, cv2.convexHull(points.astype(np.float32))


def label_lines(hulls: list[tuple[str, Any]], corner: Any, size: Any, oriented: bool) -> Iterator[str]:
    window = np.array(corner + size * [[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    for name, hull in hulls:
        area, inside = cv2.intersectConvexConvex(hull, window)
        if area > MIN_VISIBLE * cv2.contourArea(hull):
            points = ((cv2.boxPoints(cv2.minAreaRect(inside)) if oriented else inside[:, 0]) - corner) / size
            values = points if oriented else [(points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0)]
            yield " ".join([name, *map(str, np.clip(values, 0, 1).ravel())])


def write_set(data: Path, root: Path, long_side: int, oriented: bool) -> tuple[str, list[int]]:
    """Lay out the training photos at the peer's scale. Also returns their usual height and width."""
    for folder in ("images", "labels"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    rng, shapes = np.random.default_rng(0), []
    for path in sorted((data / "images/train").iterdir()):
        photo: Any = cv2.imread(str(path))
        full = np.rint(np.array(photo.shape[1::-1]) * long_side / max(photo.shape)).astype(int)
        photo = cv2.resize(photo, full.tolist(), interpolation=cv2.INTER_AREA)
        hulls = [*read_hulls(data / ("train_outlines" if oriented else "labels/train") / f"{path.stem}.txt", full)]
        size = full if long_side <= MAX_WHOLE_SIDE else np.minimum(full, CROP)
        shapes.append(full[::-1])
        for x, y in product(*(np.linspace(0, room, 1 - (-room // CROP_PITCH), dtype=int) for room in full - size)):
            if (lines := [*label_lines(hulls, np.array([x, y]), size, oriented)]) or rng.random() < EMPTY_CROPS_KEPT:
                cv2.imwrite(f"{root}/images/{path.stem}_{x}_{y}.png", photo[y : y + size[1], x : x + size[0]])
                (root / f"labels/{path.stem}_{x}_{y}.txt").write_text("\n".join(lines))
    photos = sorted(map(str, (root / "images").iterdir()))
    (root / "train.txt").write_text("\n".join(photos * max(1, PHOTOS_AN_EPOCH // len(photos))))
    (root / "val.txt").write_text("\n".join(photos[:: max(1, len(photos) // PHOTOS_AN_EPOCH)]))
    names = yaml.safe_load((data / "data.yaml").read_text())["names"]
    description = {"path": str(root), "train": "train.txt", "val": "val.txt", "names": names}
    (root / "data.yaml").write_text(yaml.safe_dump(description))
    return str(root / "data.yaml"), (32 * np.ceil(np.median(shapes, 0) / 32)).astype(int).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a YOLO folder. If it has train_outlines/, the peers get those")
    parser.add_argument("work", type=Path, help="where the trained peers go")
    parser.add_argument("--minutes", type=float, default=10, help="training time for each peer")
    parser.add_argument("--input-size", type=int, default=512, help="a frame's long side at the peer")
    parser.add_argument("--peers", nargs="+", default=["yolo11n", "yolo26n"])
    args = parser.parse_args()
    work = args.work.resolve()
    yolo = import_yolo(work)
    import torch

    oriented = (args.data / "train_outlines").is_dir()
    description, shape = write_set(args.data, work / "set", args.input_size, oriented)
    side = args.input_size if args.input_size <= MAX_WHOLE_SIDE else CROP
    for peer in (name + "-obb" * oriented for name in args.peers):
        model = yolo(f"{peer}.yaml")
        # Ultralytics leaves one core idle by default.
        model.add_callback("on_train_start", lambda _: torch.set_num_threads(os.cpu_count() or 1))
        # Its defaults suit long runs on large sets; these settings suit a few minutes on parts at any angle.
        model.train(
            data=description, project=str(work), name=peer, exist_ok=True, time=args.minutes / 60, imgsz=side,
            batch=4, nbs=4, optimizer="AdamW", lr0=0.002, degrees=180 * oriented, flipud=0.5, scale=0.15,
            close_mosaic=0, cache="ram", val=False, plots=False, amp=False, pretrained=False, device="cpu",
        )  # fmt: skip
        # In the photos' own shape, so that the peer spends no time on padding.
        yolo(work / peer / "weights" / "last.pt").export(format="openvino", int8=True, imgsz=shape, data=description)


if __name__ == "__main__":
    main()
