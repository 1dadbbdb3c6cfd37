"""Place a hull's vertices to a fraction of a pixel.

Canny's edges are whole pixels of a blurred tile, whose blur has worn down tips and corners. The frame has them sharp.
"""

import cv2
import numpy as np

from part_locator.arrays import Array

STEP = 0.5
OFFSETS = np.arange(-3, 4.01, STEP)  # In tile pixels, outwards.
MIN_STEP_IN_GREY = 4


def snap_to_edges(image: Array, points: Array, outward: Array) -> Array:
    """Move each point along `outward` (one tile pixel long) to the steepest change near it, if there is one."""
    x, y = (points.T[:, :, None] + outward.T[:, :, None] * OFFSETS).astype(np.float32)
    samples = cv2.remap(image, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    # The mean of the channels' changes also sees brass on a grey table.
    slope = cv2.transform(cv2.absdiff(samples[:, 2:], samples[:, :-2]).astype(np.float32), np.full((1, 3), 1 / 3))
    peak, rows = slope[:, 1:-1].argmax(1) + 1, np.arange(len(points))
    inner, middle, outer = slope[rows, peak - 1], slope[rows, peak], slope[rows, peak + 1]
    offset = OFFSETS[peak + 1] + STEP * (outer - inner) / np.maximum(2 * (2 * middle - inner - outer), 1e-3)
    is_edge = (middle >= MIN_STEP_IN_GREY) & (middle >= np.maximum(inner, outer))
    return points + outward * np.where(is_edge, offset, 0)[:, None]
