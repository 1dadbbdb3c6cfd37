"""The published steps: blur, Canny, closing, and the contour with the most points."""

from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.settings import Settings

MIN_BOX_AGREEMENT = 0.5


class Trace(NamedTuple):
    """A part's hull, and the pictures that led to it."""

    hull: Array  # (K, 2), in the frame's pixels
    confirmed: bool
    crop: Array
    blurred: Array
    edges: Array
    closed: Array
    to_frame: Array  # (2, 3), from these pictures' pixels to the frame's


def find_edges(grey: Array, settings: Settings) -> tuple[Array, Array]:
    blurred = cv2.GaussianBlur(grey, (settings.blur_size,) * 2, 0)
    return blurred, cv2.Canny(blurred, settings.canny_low, settings.canny_high)


def dilate(mask: Array, size: int) -> Array:
    return cv2.dilate(mask, _square(size))


def erode(mask: Array, size: int) -> Array:
    return cv2.erode(mask, _square(size))


@cache
def _square(size: int) -> Array:
    return np.ones((size, size), np.uint8)


def close(edges: Array, size: int) -> Array:
    """Dilate, then erode. The padding keeps a shape from sticking to the picture's border."""
    pad = size // 2 + 1
    padded = cv2.copyMakeBorder(edges, pad, pad, pad, pad, cv2.BORDER_CONSTANT, value=(0,))
    return erode(dilate(padded, size), size)[pad:-pad, pad:-pad]


def find_contours(closed: Array) -> list[Array]:
    """Outer contours, each (K, 1, 2), the one with the most points last."""
    return sorted(cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)


def trace_edges(image: Array, box_xyxy: Array, settings: Settings) -> Trace:
    """Run the steps on the box's own pixels. Where they find no area, the box stands in, unconfirmed."""
    # The blur must see background on every side, even where the box is a little tight.
    margin = settings.blur_size // 2 + 1 + 0.04 * max(box_xyxy[2:] - box_xyxy[:2])
    x0, y0, x1, y1 = np.maximum(np.rint(box_xyxy + margin * np.array([-1, -1, 1, 1])), 0).astype(int)
    crop = image[y0 : y1 + 1, x0 : x1 + 1]
    blurred, edges = find_edges(cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY), settings)
    closed = close(edges, settings.closing_size)
    contours = find_contours(closed)

    box = polygons.box_polygon(box_xyxy)
    hull, confirmed = box, False
    if contours and cv2.contourArea(found := polygons.convex_hull(contours[-1] + [x0, y0])) > 0:
        hull, extent = found, polygons.bounds(found)
        runs_out = (extent[:2] <= [x0, y0]).any() or (extent[2:] >= [x1, y1]).any()
        confirmed = not runs_out and polygons.iou(polygons.box_polygon(extent), box) >= MIN_BOX_AGREEMENT
    return Trace(hull, confirmed, crop, blurred, edges, closed, np.array([[1.0, 0, x0], [0, 1, y0]]))
