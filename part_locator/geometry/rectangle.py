"""A hull's minimum-area rectangle, and the axis to grasp it by."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import axes, principal_angle, wrap

HEAD_TO_TIP, AXIS, ROUND = "head_to_tip", "axis", "round"

MIN_AXIS_ELONGATION = 1.25
MIN_HEAD_ELONGATION = 1.6
MIN_HEAD_OFFSET = 0.025  # How far the centroid lies towards the head, in lengths.
_CORNER_SIGNS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])


class Rectangles(NamedTuple):
    corners: Array  # (N, 4, 2)
    center: Array  # (N, 2)
    length: Array
    width: Array
    angle: Array
    angle_kind: Array  # HEAD_TO_TIP, AXIS or ROUND


def measure(hulls: Sequence[Array], may_claim_head: Array) -> Rectangles:
    """Measure float32 hulls. Corners run clockwise on screen from the one behind and to the left."""
    table = np.array([_fit(hull) for hull in hulls]).reshape(-1, 11)
    center, size, side_angle, area = table[:, :2], table[:, 2:4], table[:, 4], table[:, 5]
    length, width = size.max(1), size.min(1)

    # OpenCV's choice of first side differs between versions, so only the rectangle itself is taken from it.
    side_angle = np.where(size[:, 0] >= size[:, 1], side_angle, side_angle + np.pi / 2)
    is_square = length - width <= 1e-4 * length
    side_angle = np.where(is_square, wrap(side_angle - 1e-6, np.pi / 2), wrap(side_angle - 1e-6, np.pi)) + 1e-6

    # On a tapered part the rectangle lies along one flank or the other. The hull's moments lie between them.
    is_round = length <= MIN_AXIS_ELONGATION * width
    angle = wrap(np.where(is_round | (area < 1e-3), side_angle, principal_angle(*table[:, 8:].T)), np.pi)
    centroid_ahead = np.einsum("ij,ij->i", table[:, 6:8] - center, axes(angle)[:, :, 0])
    has_head = may_claim_head & (area > 1) & (length >= MIN_HEAD_ELONGATION * width)
    has_head &= np.abs(centroid_ahead) >= MIN_HEAD_OFFSET * length
    angle = np.where(has_head & (centroid_ahead > 0), wrap(angle + np.pi), angle)

    corners = corners_of(np.column_stack([center, length, width, angle + wrap(side_angle - angle, np.pi)]))
    return Rectangles(
        corners, center, length, width, angle, np.where(has_head, HEAD_TO_TIP, np.where(is_round, ROUND, AXIS))
    )


def corners_of(boxes: Array) -> Array:
    """(N, 4, 2) corners from rows of centre x, centre y, length, width and angle."""
    halves = _CORNER_SIGNS * boxes[:, None, 2:4] / 2
    return boxes[:, None, :2] + halves @ axes(boxes[:, 4]).transpose(0, 2, 1)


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
