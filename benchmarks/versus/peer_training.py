"""Train one of Ultralytics' nano OBB models, or export it. This runs in the peer's environment."""

import argparse
import os
import shutil
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import yaml
from peer import BACK_ENDS, NMS, import_yolo

# The peer is tried from the full input size down to half of it, so it learns a range of scales below that size.
TRAINED_SHARE, SCALE_JITTER = 0.875, 0.25
PHOTOS_AN_EPOCH = 112  # A small set is listed several times, so that the work between epochs costs little.
MAX_WHOLE_SIDE = 640  # A larger frame is trained on in crops, as ours is. Whole, two cores would get through too few.
CROP, CROP_PITCH = 384, 288
MIN_VISIBLE = 0.3
EMPTY_CROPS_KEPT = 0.2


def read_hulls(file: Path, size: Any) -> Iterator[tuple[str, Any]]:
    for name, *values in map(str.split, file.read_text().splitlines()):
        points = np.array(values, float).reshape(-1, 2) * size
        if len(points) == 2:
            points = points[0] + points[1] * [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
        yield name, cv2.convexHull(points.astype(np.float32))


def label_lines(hulls: list[tuple[str, Any]], corner: Any, size: Any) -> Iterator[str]:
    window = np.array(corner + size * [[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    for name, hull in hulls:
        area, inside = cv2.intersectConvexConvex(hull, window)
        if area > MIN_VISIBLE * cv2.contourArea(hull):
            points = (cv2.boxPoints(cv2.minAreaRect(inside)) - corner) / size
            yield " ".join([name, *map(str, np.clip(points, 0, 1).ravel())])


def write_set(data: Path, root: Path, long_side: int, oriented: bool) -> None:
    """Lay out the training photos at the peer's scale."""
    for folder in ("images", "labels"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    for path in sorted((data / "images/train").iterdir()):
        photo: Any = cv2.imread(str(path))
        full = np.rint(np.array(photo.shape[1::-1]) * long_side / max(photo.shape)).astype(int)
        photo = cv2.resize(photo, full.tolist(), interpolation=cv2.INTER_AREA)
        hulls = [*read_hulls(data / ("train_outlines" if oriented else "labels/train") / f"{path.stem}.txt", full)]
        size = full if long_side <= MAX_WHOLE_SIDE else np.minimum(full, CROP)
        for x, y in product(*(np.linspace(0, room, 1 - (-room // CROP_PITCH), dtype=int) for room in full - size)):
            if (lines := [*label_lines(hulls, np.array([x, y]), size)]) or rng.random() < EMPTY_CROPS_KEPT:
                cv2.imwrite(f"{root}/images/{path.stem}_{x}_{y}.png", photo[y : y + size[1], x : x + size[0]])
                (root / f"labels/{path.stem}_{x}_{y}.txt").write_text("\n".join(lines))
    photos = sorted(map(str, (root / "images").iterdir()))
    (root / "train.txt").write_text("\n".join(photos * max(1, PHOTOS_AN_EPOCH // len(photos))))
    (root / "val.txt").write_text("\n".join(photos[:: max(1, len(photos) // PHOTOS_AN_EPOCH)]))
    names = yaml.safe_load((data / "data.yaml").read_text())["names"]
    description = {"path": str(root), "train": "train.txt", "val": "val.txt", "names": names}
    (root / "data.yaml").write_text(yaml.safe_dump(description))


def train(data: Path, work: Path, name: str, input_size: int, minutes: float) -> None:
    """From random weights. It gets oriented labels where the set has them, and upright boxes otherwise."""
    model, side = import_yolo(work)(f"{name}.yaml"), 32 * round(TRAINED_SHARE * input_size / 32)
    import torch

    oriented = (data / "train_outlines").is_dir()
    write_set(data, work / "set", side, oriented)
    # Ultralytics leaves one core idle by default.
    model.add_callback("on_train_start", lambda _: torch.set_num_threads(os.cpu_count() or 1))
    # Its defaults suit long runs on large sets; these settings suit a few minutes on parts at any angle.
    model.train(
        data=str(work / "set/data.yaml"), project=str(work), name=name, exist_ok=True, time=minutes / 60,
        imgsz=side if side <= MAX_WHOLE_SIDE else CROP, batch=4, nbs=4, optimizer="AdamW", lr0=0.002,
        degrees=180 * oriented, flipud=0.5, scale=SCALE_JITTER, close_mosaic=0, cache="ram", val=False, plots=False,
        amp=False, pretrained=False,
    )  # fmt: skip
    shutil.copy(work / name / "weights/last.pt", work / f"{name}.pt")


def export(weights: Path, back_end: str, shape: list[int], out: Path) -> None:
    """In the photos' own shape, so that the peer spends no time on padding."""
    work = weights.parent
    model = import_yolo(work)(weights)
    Path(model.export(imgsz=shape, nms=NMS, data=str(work / "set/data.yaml"), **BACK_ENDS[back_end].export)).rename(out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["train", "export"])
    parser.add_argument("values", nargs="+")
    args = parser.parse_args()
    if args.job == "train":
        data, work, name, input_size, minutes = args.values
        train(Path(data), Path(work), name, int(input_size), float(minutes))
    else:
        weights, back_end, height, width, out = args.values
        export(Path(weights), back_end, [int(height), int(width)], Path(out))


if __name__ == "__main__":
    main()
