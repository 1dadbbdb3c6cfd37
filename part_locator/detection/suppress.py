"""Merge the slots that saw the same part.

Upright boxes of two crossing screws can coincide, so candidates are compared by their rough oriented shapes.
"""

import cmath
import math
from bisect import bisect
from itertools import chain
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.class_tree import ClassTree
from part_locator.detection.decode import Candidates
from part_locator.errors import PartLocatorError
from part_locator.geometry import rough
from part_locator.geometry.polygons import as_complex, limits_of

MAX_PARTS = 20_000
# Two candidates are one part when their differences, each divided by its limit, lie within the unit ball.
ALONG_LIMIT = 0.45  # of the length
ACROSS_LIMIT = 0.55  # of the width
ACROSS_LIMIT_BY_LENGTH = 0.02  # The centre of a long part is less sure.
LOG_LENGTH_LIMIT = 0.7
ELONGATION_LIMIT = 1.3
# The rough shape of a long part beside or across another is too fat, so rough shapes must agree more closely.
# What that leaves twice is merged once it is measured.
ROUGH_ELONGATION_LIMIT, ROUGH_NARROWING = 0.8, 0.5


class Detections(NamedTuple):
    class_id: Array  # (N,)
    score: Array  # (N,), falling
    box_xyxy: Array  # (N, 4)
    rough: Array  # (N, 5), see `geometry.rough`


def suppress(candidates: Candidates, threshold: float, size_wh: tuple[int, int], tree: ClassTree) -> Detections:
    """One detection for each group of candidates: their weighted mean, if its centre lies in the frame."""
    center, size, shape, objectness, chances = candidates
    groups = _group(center, rough.length_of(size, shape), as_complex(shape[:, 1:]), objectness, is_rough=True)
    members, firsts = np.fromiter(chain(*groups), int), limits_of(groups)[:-1]
    weights = objectness[members, None] ** 3
    values = np.concatenate([center, size, shape, chances], 1)[members]
    means = np.add.reduceat(weights * values, firsts) / np.add.reduceat(weights, firsts)

    score = objectness[members[firsts]] * np.sqrt(means[:, 7:].max(1)) * lie_in_frame(means[:, :2], size_wh)
    kept = (-score).argsort(kind="stable")[: np.count_nonzero(score >= threshold)]
    means = means[kept]
    center, size, shape, chances = means[:, :2], means[:, 2:4], means[:, 4:7], means[:, 7:]
    boxes = boxes_in_frame(center, size, size_wh)
    return Detections(tree.deepest_sure(chances), score[kept], boxes, rough.from_shape(center, size, shape))


def lie_in_frame(center: Array, frame_wh: tuple[int, int]) -> Array:
    return ((center > -0.5) & (center + 0.5 < frame_wh)).all(1)


def boxes_in_frame(center: Array, size_wh: Array, frame_wh: tuple[int, int]) -> Array:
    """x0, y0, x1, y1, for boxes whose centres lie in it."""
    half, last = size_wh / 2, (frame_wh[0] - 0.5, frame_wh[1] - 0.5)
    return np.concatenate([np.maximum(center - half, -0.5), np.minimum(center + half, last)], 1)


def distinct(boxes: Array, score: Array, threshold: float) -> list[int]:
    """The indices, best first, of the oriented boxes that reach the threshold and repeat no better one."""
    length, width = np.maximum(boxes[:, 2:4], 0.1).T
    elongation = np.log(length / width) * np.exp(2j * boxes[:, 4])
    groups = _group(boxes[:, :2], length, elongation, score, is_rough=False)
    return [leader for leader, *_ in groups if score.item(leader) >= threshold]


def _group(center: Array, length: Array, elongation: Array, score: Array, is_rough: bool) -> list[list[int]]:
    """The indices that show one part, the surest first. An elongation is a shape's last two numbers, as one complex.

    Only a band of the frame is searched for each part, which keeps crowded frames quick.
    """
    by_x = center[:, 0].argsort(kind="stable")
    (xs, ys), lengths, elongations = center[by_x].T.tolist(), length[by_x].tolist(), elongation[by_x].tolist()
    narrowing, limit = (ROUGH_NARROWING, ROUGH_ELONGATION_LIMIT) if is_rough else (0, ELONGATION_LIMIT)
    indices, is_free, groups = by_x.tolist(), [True] * len(xs), list[list[int]]()
    for leader in (-score[by_x]).argsort(kind="stable").tolist():
        if not is_free[leader]:
            continue
        if len(groups) == MAX_PARTS:
            raise PartLocatorError(f"the frame shows more than the limit of {MAX_PARTS:,} parts")
        x, y, own_length, own_elongation = xs[leader], ys[leader], lengths[leader], elongations[leader]
        stretch, twice_angle = cmath.polar(own_elongation)
        thinness, turn = math.exp(-min(stretch, rough.MAX_LOG_ELONGATION)), cmath.rect(1, twice_angle / 2)
        along = ALONG_LIMIT * own_length
        across = (ACROSS_LIMIT * thinness + ACROSS_LIMIT_BY_LENGTH) * thinness**narrowing * own_length
        wide = math.hypot(along * turn.real, across * turn.imag)
        high = math.hypot(along * turn.imag, across * turn.real)
        top, bottom, is_free[leader] = y - high, y + high, False
        groups.append(group := [indices[leader]])
        for other in range(bisect(xs, x - wide), bisect(xs, x + wide)):
            if top < ys[other] < bottom and is_free[other]:
                offset = complex(xs[other] - x, ys[other] - y) * turn
                longer = math.log(lengths[other] / own_length) / LOG_LENGTH_LIMIT
                unlike = abs(elongations[other] - own_elongation) / limit
                if math.hypot(offset.real / along, offset.imag / across, longer, unlike) < 1:
                    is_free[other] = False
                    group.append(indices[other])
    return groups
