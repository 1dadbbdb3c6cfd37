"""A hull's minimum-area rectangle, and the axis to grasp it by."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import axes, heading, principal_angle, wrap
from part_locator.geometry.polygons import as_complex, as_pairs

HEAD_TO_TIP, AXIS, ROUND = "head_to_tip", "axis", "round"

MIN_AXIS_ELONGATION = 1.25
MIN_HEAD_ELONGATION = 1.6
MIN_HEAD_OFFSET = 0.025  # How far the centroid lies towards the head, in lengths.
_CORNER_SIGNS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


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
    table = np.array([_fit(hull) for hull in hulls]).reshape(-1, 11)
    center, size, side_angle, area = table[:, :2], table[:, 2:4], table[:, 4], table[:, 5]
    length, width = size.max(1), size.min(1)
    centroid = np.where(area[:, None] < 1e-3, center, table[:, 6:8])

    # OpenCV's choice of first side differs between versions, so only the rectangle itself is taken from it.
    side_angle = np.where(size[:, 0] >= size[:, 1], side_angle, side_angle + np.pi / 2)
    is_square = length - width <= 1e-4 * length
    side_angle = np.where(is_square, wrap(side_angle - 1e-6, np.pi / 2), wrap(side_angle - 1e-6, np.pi)) + 1e-6

    # On a tapered part the rectangle lies along one flank or the other. The hull's moments lie between them.
    is_round = length <= MIN_AXIS_ELONGATION * width
    angle = np.where(area < 1e-3, side_angle, principal_angle(*table[:, 8:].T))
    tip_ahead = np.einsum("ij,ij->i", center - centroid if to_tip is None else to_tip, axes(angle)[:, :, 0])
    has_head = may_claim_head & (area > 1) & (length >= MIN_HEAD_ELONGATION * width)
    has_head = has_head & (np.abs(tip_ahead) >= MIN_HEAD_OFFSET * length) if to_tip is None else tip_ahead != 0
    boxes = np.column_stack([center, length, width, side_angle])
    return lay_along(boxes, centroid, angle + np.pi * (tip_ahead < 0), has_head & ~is_round, is_round)


def lay_along(boxes: Array, centroid: Array, angle: Array, has_head: Array, is_round: Array) -> Rectangles:
    """Give oriented boxes their axis and their corners, clockwise on screen from the one behind and to the left."""
    side_angle, length, width = boxes[:, 4], boxes[:, 2:4].max(1), boxes[:, 3]
    angle = np.where(has_head, wrap(angle), wrap(np.where(is_round, side_angle, angle), np.pi))
    corners = corners_of(np.column_stack([boxes[:, :2], length, width, angle + wrap(side_angle - angle, np.pi)]))
    kind = np.where(has_head, HEAD_TO_TIP, np.where(is_round, ROUND, AXIS))
    return Rectangles(corners, boxes[:, :2], centroid, length, width, angle, kind)


def enclose(padded_hulls: Array, angle: Array) -> Array:
    """The smallest oriented boxes at these angles, as `corners_of` takes them."""
    local = padded_hulls * heading(-angle)[:, None]
    low, high = local.real.min(1) + 1j * local.imag.min(1), local.real.max(1) + 1j * local.imag.max(1)
    return np.column_stack([as_pairs((low + high) / 2 * heading(angle)), as_pairs(high - low), angle])


def oriented_boxes(shapes: Any) -> Array:
    """The rows that `corners_of` takes, from Rectangles or anything that has their fields."""
    return np.column_stack([shapes.center, shapes.length, shapes.width, shapes.angle])


def corners_of(boxes: Array) -> Array:
    """(N, 4, 2) corners from rows of centre x, centre y, length, width and angle."""
    halves = _CORNER_SIGNS * boxes[:, None, 2:4] / 2
    return boxes[:, None, :2] + halves @ axes(boxes[:, 4]).transpose(0, 2, 1)


def side_angles(corners: Array) -> Array:
    """The angle of each rectangle's length."""
    return -np.angle(as_complex(corners[:, 1] - corners[:, 0]))


def _fit(hull: Array) -> tuple[float, ...]:
    """Rectangle centre, size and angle; then the hull's area, centroid and second moments."""
    # The calipers work in float32, which is most exact near zero.
    x, y = hull[0].tolist()
    local = hull - hull[0]
    (center_x, center_y), size, degrees = cv2.minAreaRect(local)
    turn = np.radians(degrees)
    moments = cv2.moments(local)
    area = max(moments["m00"], 1e-9)
    return (
        *(x + center_x, y + center_y, *size, -turn),
        *(
            area,
            x + moments["m10"] / area,
            y + moments["m01"] / area,
            moments["mu20"],
            moments["mu11"],
            moments["mu02"],
        ),
    )
