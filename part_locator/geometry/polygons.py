"""Convex polygons, as (K, 2) arrays of pixel coordinates."""

from collections.abc import Iterable, Sequence, Sized
from itertools import accumulate

import cv2
import numpy as np

from part_locator.arrays import Array


def convex_hull(points: Array) -> Array:
    """Sklansky's hull, clockwise on screen."""
    return cv2.convexHull(np.ascontiguousarray(points, np.float32)).reshape(-1, 2)


def as_complex(points: Array) -> Array:
    """(K, 2) to x + iy, which takes one array operation where pairs would take several."""
    return np.ascontiguousarray(points, float).view(complex)[:, 0]


def as_pairs(points: Array) -> Array:
    return np.ascontiguousarray(points, complex).view(float).reshape(-1, 2)


def limits_of(pieces: Iterable[Sized]) -> Array:
    """Where each begins when they are laid end to end, and where the last one ends."""
    return np.array([0, *accumulate(map(len, pieces))])


def padded(hulls: Sequence[Array]) -> Array:
    """One complex row for each hull, filled up with its last vertex."""
    if not hulls:
        return np.zeros((0, 1), complex)
    limits, places = limits_of(hulls)[:, None], np.arange(max(map(len, hulls)))
    return as_complex(np.concatenate(hulls))[np.minimum(limits[:-1] + places, limits[1:] - 1)]


def box_polygon(box_xyxy: Array) -> Array:
    return np.asarray(box_xyxy, np.float32)[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2)


def frame_polygon(width: int, height: int) -> Array:
    return box_polygon(np.array([0, 0, width, height]) - 0.5)


def bounds(polygon: Array) -> Array:
    return np.concatenate([polygon.min(0), polygon.max(0)])


def all_bounds(hulls: Sequence[Array]) -> Array:
    """(N, 4): x0, y0, x1, y1."""
    if not hulls:
        return np.zeros((0, 4))
    points, firsts = np.concatenate(hulls), limits_of(hulls)[:-1]
    return np.concatenate([np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)], 1)


def transform(points: Array, affine: Array) -> Array:
    return (points @ affine[:, :2].T + affine[:, 2]).astype(np.float32)


def intersection(first: Array, second: Array) -> Array | None:
    area, points = cv2.intersectConvexConvex(first, second)
    return convex_hull(points) if area > 0 and points is not None else None


def shared_area(first: Array, second: Array) -> float:
    return max(0.0, cv2.intersectConvexConvex(first, second)[0])


def iou(first: Array, second: Array) -> float:
    first, second = first.astype(np.float32), second.astype(np.float32)
    areas = cv2.contourArea(first), cv2.contourArea(second)
    shared = min(shared_area(first, second), *areas)
    return shared / (sum(areas) - shared) if shared > 0 else 0.0


def box_ious(first_xyxy: Array, second_xyxy: Array) -> Array:
    """Of upright boxes, row by row."""
    both = np.array([first_xyxy, second_xyxy, np.maximum(first_xyxy, second_xyxy)])
    both[2, :, 2:] = np.minimum(first_xyxy[:, 2:], second_xyxy[:, 2:])
    sides = np.maximum(both[..., 2:] - both[..., :2], 0)
    first, second, shared = sides[..., 0] * sides[..., 1]
    return shared / np.maximum(first + second - shared, 1e-9)


def fill(polygon: Array, width: int, height: int) -> Array:
    """A uint8 mask of the polygon."""
    mask = np.zeros((height, width), np.uint8)
    cv2.fillConvexPoly(mask, np.rint(polygon * 16).astype(np.int32), (255,), shift=4)
    return mask
