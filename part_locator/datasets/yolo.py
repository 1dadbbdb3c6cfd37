"""Read a YOLO folder: data.yaml, images/SPLIT and labels/SPLIT."""

import logging
from pathlib import Path
from typing import NamedTuple

import numpy as np
import yaml

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError, blaming
from part_locator.geometry import polygons
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files

SPLITS = ("train", "val", "valid", "test")
MAX_OVERHANG = 0.5  # Tools let a label stick out of its photo. Far outside, the numbers are pixels or a mistake.

_log = logging.getLogger(__name__)


class Label(NamedTuple):
    class_id: int
    points: Array  # (K, 2), from 0 to 1 across the photo
    is_outline: bool  # Otherwise the points are an upright box's corners.

    def hull(self, width: int, height: int) -> Array:
        return polygons.convex_hull(self.points * [width, height] - 0.5)


class Photo(NamedTuple):
    path: Path
    labels: list[Label]


class LabelledSet(NamedTuple):
    classes: tuple[str, ...]
    split: str
    photos: list[Photo]


def read_set(root: Path, splits: tuple[str, ...]) -> LabelledSet:
    """The first of `splits` that exists; or everything under images/, where the folder has no splits."""
    if root.suffix in {".yaml", ".yml"}:
        description, root = root, root.parent
    else:
        description = root / "data.yaml"
    classes = _read_classes(description)
    layouts = {
        split: (images, labels)
        for split in SPLITS
        for images, labels in ((f"images/{split}", f"labels/{split}"), (f"{split}/images", f"{split}/labels"))
        if (root / images).is_dir()
    }
    split = next((split for split in splits if split in layouts), "all")
    if layouts and split == "all":
        raise PartLocatorError(f"{root}: has no {' or '.join(splits)} split, only {', '.join(layouts)}")
    images, labels = (root / folder for folder in layouts.get(split, ("images", "labels")))
    label_files = {path.relative_to(labels).with_suffix(""): path for path in list_files(labels, {".txt"})}
    pictures = {path: path.relative_to(images).with_suffix("") for path in list_files(images, PICTURE_SUFFIXES)}
    if not pictures:
        raise PartLocatorError(f"{images}: holds no pictures")

    if unlabelled := [path for path, stem in pictures.items() if stem not in label_files]:
        _log.warning(
            "%d photos have no label file, and count as empty; the first is %s", len(unlabelled), unlabelled[0]
        )
    if orphans := sorted(set(label_files) - set(pictures.values()) - {Path("classes")}):
        _log.warning("%d label files have no photo; the first is %s", len(orphans), label_files[orphans[0]])
    photos = [
        Photo(path, read_labels(label_files[stem], len(classes)) if stem in label_files else [])
        for path, stem in pictures.items()
    ]
    if not any(photo.labels for photo in photos):
        raise PartLocatorError(f"{labels}: holds no labels for the photos in {images}")
    return LabelledSet(classes, split, photos)


def _read_classes(path: Path) -> tuple[str, ...]:
    with blaming(path):
        # The base loader keeps names such as `010`, `1.50` and `no` as they were typed.
        described = yaml.load(path.read_bytes(), yaml.BaseLoader)
        names = described.get("names") if isinstance(described, dict) else None
        if isinstance(names, dict):
            names = [names.get(str(index)) for index in range(len(names))]
        if not isinstance(names, list) or not names or not all(isinstance(name, str) and name for name in names):
            raise PartLocatorError("`names` must list the classes, or map 0, 1, 2... to them")
        if len(set(names)) < len(names):
            raise PartLocatorError("two classes have the same name")
        return tuple(names)


def read_labels(path: Path, classes: int) -> list[Label]:
    with blaming(path):
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    labels = []
    for number, line in enumerate(lines, 1):
        if line.strip():
            with blaming(f"{path}, line {number}"):
                labels.append(parse_label(line, classes))
    return labels


def parse_label(line: str, classes: int) -> Label:
    """`class x y width height`, or `class` and three or more points."""
    try:
        class_id, *values = map(float, line.split())
    except ValueError as error:
        raise PartLocatorError(f"expected numbers with spaces between them ({error})") from error
    if not class_id.is_integer() or not 0 <= class_id < classes:
        raise PartLocatorError(f"class {class_id:g} is not among the {classes} that data.yaml names, counted from 0")
    if len(values) < 4 or len(values) % 2:
        raise PartLocatorError(
            f"expected a box (4 numbers) or 3 or more points after the class, got {len(values)} numbers"
        )
    points = np.array(values).reshape(-1, 2)
    if not (np.abs(points - 0.5) <= 0.5 + MAX_OVERHANG).all():
        raise PartLocatorError("coordinates must be shares of the photo's size, from 0 to 1")
    is_outline = len(points) > 2
    if (np.ptp(points, axis=0) if is_outline else points[1]).min() <= 0:
        raise PartLocatorError("the label has no area")
    if not is_outline:
        points = polygons.box_polygon(np.concatenate([points[0] - points[1] / 2, points[0] + points[1] / 2]))
    if (points.min(0) >= 1).any() or (points.max(0) <= 0).any():
        raise PartLocatorError("the label lies outside the photo")
    return Label(int(class_id), points, is_outline)
