"""Fit a frame to the detector's input."""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.pyramid import Pyramid

PADDING_GREY = 114


def fit(frame: Pyramid, long_side: int, multiple: int) -> tuple[Array, Array]:
    """Scale to `long_side`, and pad right and below to a multiple. Also returns frame pixels per input pixel (x, y)."""
    shrink = max(frame.width, frame.height) / long_side
    source, factor = frame.level_for(shrink)
    width, height = max(1, round(frame.width / shrink)), max(1, round(frame.height / shrink))
    fitted = source if source.shape[:2] == (height, width) else cv2.resize(source, (width, height))
    if width % multiple or height % multiple:
        fitted = cv2.copyMakeBorder(
            fitted, 0, -height % multiple, 0, -width % multiple, cv2.BORDER_CONSTANT, value=(PADDING_GREY,) * 3
        )
    return fitted, factor * np.array([source.shape[1] / width, source.shape[0] / height])
