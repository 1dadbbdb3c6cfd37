"""Rough oriented boxes: rows of centre x, centre y, length, width and angle.

The detector learns them as a *shape* of three numbers that vary smoothly, round parts included: the log of the length
over the upright box's diagonal, and a vector of size log(length / width) that points at twice the angle.
"""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import axes, principal_angle

MAX_LOG_ELONGATION = 4.5


def from_shape(center: Array, size_wh: Array, shape: Array) -> Array:
    length = np.hypot(*size_wh.T) * np.exp(np.clip(shape[:, 0], -1, 0.2))
    width = length * np.exp(-np.minimum(np.hypot(shape[:, 1], shape[:, 2]), MAX_LOG_ELONGATION))
    return np.column_stack([center, length, width, np.arctan2(shape[:, 2], shape[:, 1]) / 2])


def shape_of(hull: Array, size_wh: Array) -> Array:
    """The shape of a hull whose upright box has this size."""
    moments = cv2.moments(hull)
    angle = principal_angle(*np.array([moments["mu20"], moments["mu11"], moments["mu02"]]))
    length, width = np.maximum(np.ptp(hull @ axes(angle), axis=0), 1)
    elongation = np.log(length / width)
    log_length = np.log(max(length, width) / np.hypot(*size_wh))
    return np.array([log_length, elongation * np.cos(2 * angle), elongation * np.sin(2 * angle)])
