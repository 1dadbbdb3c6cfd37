"""Tell apart like long parts that cross or lie side by side, where the detector has reported them as one.

The outline network finds each of them, given a crop along it. So about a suspect detection, crops are tried at every
angle. That is costly, and among other parts it finds ghosts, so it is done only where no other result lies near,
and not at the border, where nothing is picked.
"""

import math
import operator
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import outline_support
from part_locator.detection.suppress import Detections, distinct
from part_locator.geometry import polygons
from part_locator.geometry.crops import CROP_SIZE, Crops
from part_locator.geometry.edges import Trace, dilate
from part_locator.geometry.neighbours import near_pairs
from part_locator.geometry.outline import outline_hulls
from part_locator.geometry.pairs import MIN_LENGTH, spans_two
from part_locator.geometry.rectangle import measure, oriented_boxes

MIN_SCORE = 0.55
SURE_SUPPORT = 0.88
ROUND_SUPPORTS = (0.85, 0.93)  # What a probe needs; and then, cut again along what it found.
MIN_ELONGATION = 2.5
MIN_LENGTH_PX = 48  # Shorter parts are too thin to tell apart.
REACH = 0.4  # Of each one's length.
ROUND_REACH = 2.2  # Times that. A round suspect that others touch is one of a bundle, and no cross.
MAX_FOREIGN = 0.05  # Of a crop.
MIN_CONTRAST = 45  # Between colours. Below this, a shadow or the grain would pass for a second part.
SAME_IOU = 0.6
# Each probe's turn from the suspect's axis, and its shift sideways. That and its width are in the suspect's lengths.
_TURNS, _SHIFTS = np.array(
    [(step * np.pi / 8, shift) for step in range(8) for shift in (-0.11, 0, 0.11)] + [(0, -0.2), (0, 0.2)]
).T
PROBE_WIDTH = 0.24

Outline = Callable[[Array], tuple[Crops, Array]]  # As `Runtime.outline`, on one frame.


def untangle(
    found: Detections, traces: Sequence[Trace], support: Array, is_whole: Array, outline: Outline
) -> tuple[Detections | None, list[int]]:
    """Any more detections, each of its suspect's class; and the indices of those that they replace."""
    parents, bounds, boxes, replaced = [], [], [], []
    for index in _suspects(found, traces, support, is_whole):
        parts = _probe(found.rough[index], outline)
        new = [each for each in parts if polygons.iou(each[0], traces[index].hull) <= SAME_IOU]
        if parts and (len(new) == len(parts) or support[index] < SURE_SUPPORT):
            new = parts
            replaced.append(index)
        parents += [index] * len(new)
        bounds += [polygons.bounds(hull) for hull, _ in new]
        boxes += [box for _, box in new]
    if not parents:
        return None, []
    return Detections(found.class_id[parents], found.score[parents], np.array(bounds), np.array(boxes)), replaced


def _suspects(found: Detections, traces: Sequence[Trace], support: Array, is_whole: Array) -> list[int]:
    """The lone detections that their outlines do not bear out, or that are long and look like more than one part."""
    length, is_long = found.rough[:, 2], found.rough[:, 2] >= MIN_ELONGATION * found.rough[:, 3]
    is_strong, is_borne_out = found.score >= MIN_SCORE, support >= SURE_SUPPORT
    may_be_two = is_long | ~is_borne_out
    if not len(ours := (is_strong & is_whole & may_be_two & (length >= MIN_LENGTH_PX)).nonzero()[0]):
        return []
    places, reach = polygons.as_complex(found.rough[:, :2]), REACH * length
    own, other = near_pairs(places[ours], reach[ours] * np.where(is_long[ours], 1, ROUND_REACH), places, reach)
    own = ours[own]
    may_be_piece = is_long[other] & (length[other] < MIN_LENGTH * length[own])
    may_be_piece &= np.abs(places[own] - places[other]) < reach[own]
    has_company = set(own[(own != other) & (is_strong & is_borne_out)[other] & ~may_be_piece].tolist())
    lone = [index for index in ours.tolist() if index not in has_company]
    return [index for index in lone if not is_borne_out[index] or _looks_double(traces[index])]


def _looks_double(trace: Trace) -> bool:
    """Whether the crop has the part's colour outside its hull."""
    hull = cv2.transform(trace.hull[None], cv2.invertAffineTransform(trace.to_frame))[0]
    inside = polygons.fill(hull, *CROP_SIZE)
    table, part = (cv2.mean(trace.crop, mask)[:3] for mask in (~inside, inside))
    contrast = math.dist(part, table)
    scale = 100 / max(contrast, 1) / max(contrast, MIN_CONTRAST)
    weights = [scale * (own - other) for own, other in zip(part, table, strict=True)]
    likeness = cv2.transform(trace.crop, np.array([[*weights, -sum(map(operator.mul, weights, table))]]))  # Per cent.
    return cv2.countNonZero((likeness > 60).view(np.uint8) & ~dilate(inside, 5)) > MAX_FOREIGN * inside.size


def _probe(suspect: Array, outline: Outline) -> list[tuple[Array, Array]]:
    """The hulls and oriented boxes of the long parts there, if there are several."""
    x, y, length, width, angle = suspect
    angles, shifts = angle + _TURNS, length * _SHIFTS
    sizes = np.tile([length, min(width, PROBE_WIDTH * length)], (len(angles), 1))
    boxes = np.column_stack([x + shifts * np.sin(angles), y + shifts * np.cos(angles), sizes, angles])
    for least in ROUND_SUPPORTS:
        crops, logits = outline(boxes)
        support = outline_support(logits)
        if len(sure := np.flatnonzero(support > least).tolist()) < 2:
            return []
        by_crop = outline_hulls(logits[sure], crops.to_frame[sure])
        shapes = measure(hulls := list(by_crop.values()))
        fits = (shapes.length >= MIN_ELONGATION * shapes.width) & (shapes.length >= MIN_LENGTH * length)
        score = support[sure][list(by_crop)] * (fits & ~spans_two(hulls, shapes, fits))
        boxes = oriented_boxes(shapes)
        if len(kept := distinct(boxes, score, least)) < 2:
            return []
        boxes = boxes[kept]
    return [(hulls[index], box) for index, box in zip(kept, boxes, strict=True)]
