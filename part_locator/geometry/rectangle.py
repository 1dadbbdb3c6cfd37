"""A hull's minimum-area rectangle, and the axis to grasp it by. Points are complex numbers, x + iy.

Each part is worked out in scalars: for a frame's few parts, that is several times quicker than array operations.
"""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any, NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import heading, principal_angle, wrap
from part_locator.geometry.polygons import as_complex, as_pairs

HEAD_TO_TIP, AXIS, ROUND = "head_to_tip", "axis", "round"

MIN_AXIS_ELONGATION = 1.25
MIN_HEAD_ELONGATION = 1.6
MIN_HEAD_OFFSET = 0.025  # How far the centroid lies towards the head, in lengths.

_Row = tuple[tuple[complex, ...], str]  # Corners, centre, centroid, size and angle; and the angle's kind.


class Rectangles(NamedTuple):
    corners: Array  # (N, 4, 2)
    center: Array  # (N, 2)
    centroid: Array  # (N, 2), of the hull
    length: Array
    width: Array
    angle: Array
    angle_kind: Array  # HEAD_TO_TIP, AXIS or ROUND


def measure(hulls: Sequence[Array], may_claim_head: Array | bool = False, to_tip: Array | None = None) -> Rectangles:
    """Measure float32 hulls. `to_tip` gives directions that are known already, with zeros where there is none."""
    claims = repeat(may_claim_head) if isinstance(may_claim_head, bool) else may_claim_head.tolist()
    return _gather(map(_measure, hulls, claims, repeat(None) if to_tip is None else as_complex(to_tip).tolist()))


def lay_along(boxes: Array, centroid: Array, angle: Array, has_head: Array, is_round: Array) -> Rectangles:
    """Give oriented boxes their axis and their corners, clockwise on screen from the one behind and to the left."""
    columns = (each.tolist() for each in (boxes, as_complex(centroid), angle, has_head, is_round))
    return _gather(
        _lay(complex(x, y), max(length, width), width, side, *rest)
        for (x, y, length, width, side), *rest in zip(*columns, strict=True)
    )


def enclose(padded_hulls: Array, angle: Array) -> Array:
    """The smallest oriented boxes at these angles, as `corners_of` takes them."""
    ahead = heading(angle)
    local = padded_hulls / ahead[:, None]
    low, high = local.real.min(1) + 1j * local.imag.min(1), local.real.max(1) + 1j * local.imag.max(1)
    return np.concatenate([as_pairs((low + high) / 2 * ahead), as_pairs(high - low), angle[:, None]], 1)


def oriented_boxes(shapes: Any) -> Array:
    """The rows that `corners_of` takes, from Rectangles or anything that has their fields."""
    return np.array([*shapes.center.T, shapes.length, shapes.width, shapes.angle]).T


def corners_of(boxes: Array) -> Array:
    """(N, 4, 2) corners from rows of centre x, centre y, length, width and angle."""
    corners = [_corners(complex(x, y), *rest) for x, y, *rest in boxes.tolist()]
    return as_pairs(np.array(corners)).reshape(-1, 4, 2)


def side_angles(corners: Array) -> Array:
    """The angle of each rectangle's length."""
    return -np.angle(as_complex(corners[:, 1] - corners[:, 0]))


def are_apart(first: Sequence[complex], second: Sequence[complex]) -> bool:
    """Whether a flank of one of two rectangles has the other wholly beyond it. Each is given by its corners."""
    for (back_left, front_left, _, back_right), (a, b, c, d) in ((first, second), (second, first)):
        turn = (front_left - back_left).conjugate()
        sides = (a * turn).imag, (b * turn).imag, (c * turn).imag, (d * turn).imag
        if max(sides) < (back_left * turn).imag or min(sides) > (back_right * turn).imag:
            return True
    return False


def _measure(hull: Array, may_claim_head: bool, to_tip: complex | None) -> _Row:
    local = hull - hull[0]  # The calipers work in float32, which is most exact near zero.
    middle, (length, width), degrees = cv2.minAreaRect(local)
    # OpenCV's choice of first side differs between versions, so only the rectangle itself is taken from it.
    side = -math.radians(degrees)
    if length < width:
        length, width, side = width, length, side + math.pi / 2
    side = wrap(side - 1e-6, math.pi / 2 if length - width <= 1e-4 * length else math.pi) + 1e-6

    origin, moments = complex(hull.item(0), hull.item(1)), cv2.moments(local)
    center = centroid = origin + complex(*middle)
    angle, area = side, moments["m00"]
    if area >= 1e-3:
        # On a tapered part the rectangle lies along one flank or the other. The hull's moments lie between them.
        centroid, angle = origin + complex(moments["m10"], moments["m01"]) / area, principal_angle(moments)

    tip_ahead = ((center - centroid if to_tip is None else to_tip) * cmath.rect(1, angle)).real
    shows_head = area > 1 and length >= MIN_HEAD_ELONGATION * width and abs(tip_ahead) >= MIN_HEAD_OFFSET * length
    has_head = may_claim_head and shows_head if to_tip is None else tip_ahead != 0
    is_round = length <= MIN_AXIS_ELONGATION * width
    angle += math.pi * (tip_ahead < 0)
    return _lay(center, length, width, side, centroid, angle, has_head and not is_round, is_round)


def _lay(
    center: complex,
    length: float,
    width: float,
    side: float,
    centroid: complex,
    angle: float,
    has_head: bool,
    is_round: bool,
) -> _Row:
    angle = wrap(angle) if has_head else wrap(side if is_round else angle, math.pi)
    corners = _corners(center, length, width, angle + wrap(side - angle, math.pi))
    kind = HEAD_TO_TIP if has_head else ROUND if is_round else AXIS
    return (*corners, center, centroid, complex(length, width), angle), kind


def _corners(center: complex, length: float, width: float, angle: float) -> tuple[complex, ...]:
    half = cmath.rect(0.5, -angle)
    ahead_right, ahead_left = complex(length, width) * half, complex(length, -width) * half
    return center - ahead_right, center + ahead_left, center + ahead_right, center - ahead_left


def _gather(rows: Iterable[_Row]) -> Rectangles:
    numbers, kinds = list[complex](), []
    for values, kind in rows:
        numbers += values
        kinds.append(kind)
    table = np.array(numbers, complex).view(float).reshape(-1, 8, 2)
    sizes = table[:, 6, 0], table[:, 6, 1], table[:, 7, 0]
    return Rectangles(table[:, :4], table[:, 4], table[:, 5], *sizes, np.array(kinds, f"U{len(HEAD_TO_TIP)}"))
