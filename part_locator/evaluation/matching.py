"""Pair a photo's results with its labels."""

from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.labels import Label
from part_locator.geometry import polygons
from part_locator.geometry.angles import wrap
from part_locator.geometry.rectangle import measure
from part_locator.parts import Sightings

MIN_IOU = 0.5
MIN_CORNERS_IOU = 0.35  # Between an upright label and the corners' bounds, which differ even when both are right.
MIN_LONG_ELONGATION = 2.0


class Truth(NamedTuple):
    """A photo's labels, in pixels."""

    class_name: Array
    is_outline: Array
    box: Array
    corners: Array
    angle: Array  # NaN unless the label is the outline of a long part

    @classmethod
    def of(cls, labels: list[Label], classes: tuple[str, ...], width: int, height: int) -> "Truth":
        hulls = [label.hull(width, height) for label in labels]
        is_outline = np.array([label.is_outline for label in labels], bool)
        shapes = measure(hulls)
        angle = np.where(is_outline & (shapes.length >= MIN_LONG_ELONGATION * shapes.width), shapes.angle, np.nan)
        boxes = polygons.all_bounds(hulls)
        return cls(
            np.array([classes[label.class_id] for label in labels], str), is_outline, boxes, shapes.corners, angle
        )


class Pair(NamedTuple):
    result: int
    label: int
    rectangle_iou: float  # NaN against an upright label
    axis_error: float  # NaN where the label has no axis


def pair_up(parts: Sightings, truth: Truth, any_class: bool) -> list[Pair]:
    """Each result, best first, takes the free label that it overlaps most."""
    free, pairs = np.ones(len(truth.box), bool), []
    for index, corners in enumerate(parts.corners):
        extent = polygons.bounds(corners)
        is_near = (truth.box[:, :2] < extent[2:]).all(1) & (truth.box[:, 2:] > extent[:2]).all(1)
        candidates = np.flatnonzero(free & is_near & (any_class | (truth.class_name == parts.class_name[index])))
        overlaps = [_overlap(corners, parts.box[index], truth, label) for label in candidates.tolist()]
        if max(overlaps, default=0) >= MIN_IOU:
            label = int(candidates[np.argmax(overlaps)])
            free[label] = False
            error = abs(wrap(parts.angle[index] - truth.angle[label], np.pi))
            pairs.append(Pair(index, label, max(overlaps) if truth.is_outline[label] else np.nan, float(error)))
    return pairs


def _overlap(corners: Array, box: Array, truth: Truth, label: int) -> float:
    if truth.is_outline[label]:
        return polygons.iou(corners, truth.corners[label])
    if polygons.iou(polygons.box_polygon(polygons.bounds(corners)), truth.corners[label]) < MIN_CORNERS_IOU:
        return 0.0
    return polygons.iou(polygons.box_polygon(box), truth.corners[label])
