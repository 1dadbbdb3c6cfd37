"""The angle convention: radians, counter-clockwise as seen on screen, where y points down."""

import math
from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from part_locator.arrays import Array

Angle = TypeVar("Angle", Array, float)


def axes(angle: Array) -> Array:
    """(..., 2, 2) rotations whose columns point along `angle`, and to its right."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.stack([cos, sin, -sin, cos], -1).reshape(*np.shape(angle), 2, 2)


def heading(angle: Array) -> Array:
    """The direction of `angle` as a complex number, x + iy."""
    return np.exp(-1j * angle)


def wrap(angle: Angle, period: float = 2 * np.pi) -> Angle:
    """The equal angle in (-period / 2, period / 2]."""
    return period / 2 - (period / 2 - angle) % period


def principal_angle(moments: Mapping[str, float]) -> float:
    """The long axis, from OpenCV's moments."""
    return -math.atan2(2 * moments["mu11"], moments["mu20"] - moments["mu02"]) / 2
