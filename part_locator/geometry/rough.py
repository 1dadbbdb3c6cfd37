"""Rough oriented boxes: rows of centre x, centre y, length, width and angle.

The detector learns them as a *shape* of three numbers that vary smoothly, round parts included: the log of the length
over the upright box's diagonal, and a vector of size log(length / width) that points at twice the angle.
"""

import cmath
import math

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import principal_angle

MAX_LOG_ELONGATION = 4.5


def length_of(size_wh: Array, shape: Array) -> Array:
    return np.hypot(*size_wh.T) * np.exp(np.minimum(np.maximum(shape[:, 0], -1), 0.2))


def from_shape(center: Array, size_wh: Array, shape: Array) -> Array:
    length, (_, cos, sin) = length_of(size_wh, shape), shape.T
    width = length / np.exp(np.minimum(np.hypot(cos, sin), MAX_LOG_ELONGATION))
    return np.array([*center.T, length, width, np.arctan2(sin, cos) / 2]).T


def shape_of(hull: Array, size_wh: Array) -> tuple[float, float, float]:
    """The shape of a float32 hull whose upright box has this size. Scalars, since training calls it so often."""
    angle = principal_angle(cv2.moments(hull))
    turned = hull.view(np.complex64).ravel() * cmath.exp(1j * angle)
    length, width = (max(max(values) - min(values), 1) for values in (turned.real.tolist(), turned.imag.tolist()))
    elongation = cmath.rect(math.log(length / width), 2 * angle)
    return math.log(max(length, width) / math.hypot(*size_wh)), elongation.real, elongation.imag
