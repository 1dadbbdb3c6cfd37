"""Fit a frame to the detector's input."""

from collections.abc import Callable
from typing import Any

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.pyramid import Pyramid

PADDING_GREY = 114

# From a frame, a level's factor, a size, and the padding right and below, to (H, W, 3) pixels.
Scale = Callable[[Pyramid, int, tuple[int, int], tuple[int, int]], Any]


def scale_on_cpu(frame: Pyramid, factor: int, size_wh: tuple[int, int], padding: tuple[int, int]) -> Array:
    level = frame.level(factor)
    scaled = level if level.shape[1::-1] == size_wh else cv2.resize(level, size_wh)
    if not any(padding):
        return scaled
    return cv2.copyMakeBorder(scaled, 0, padding[1], 0, padding[0], cv2.BORDER_CONSTANT, value=(PADDING_GREY,) * 3)


def fit(frame: Pyramid, long_side: int, multiple: int, scale: Scale = scale_on_cpu) -> tuple[Any, Array]:
    """Scale to `long_side`, and pad right and below to a multiple. Also returns frame pixels per input pixel (x, y)."""
    shrink = max(frame.width, frame.height) / long_side
    factor = frame.factor_for(shrink)
    width, height = max(1, round(frame.width / shrink)), max(1, round(frame.height / shrink))
    pixel_size = np.array([frame.width // factor * factor / width, frame.height // factor * factor / height])
    return scale(frame, factor, (width, height), (-width % multiple, -height % multiple)), pixel_size
