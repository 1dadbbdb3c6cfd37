"""Parts that the frame's border cuts."""

import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons

BORDER_PX = 1.5  # No edge can be found nearer to the border than this.


def reach_border(boxes_xyxy: Array, width: int, height: int) -> Array:
    low, right, bottom = BORDER_PX - 0.5, width - 0.5 - BORDER_PX, height - 0.5 - BORDER_PX
    return np.array([x0 < low or y0 < low or x1 > right or y1 > bottom for x0, y0, x1, y1 in boxes_xyxy.tolist()], bool)


def clip_to_frame(hulls: list[Array], boxes_xyxy: Array, width: int, height: int) -> tuple[list[Array], Array]:
    """The hulls within the frame, and for each whether it or its box reaches the border."""
    is_cut = reach_border(polygons.all_bounds(hulls), width, height) | reach_border(boxes_xyxy, width, height)
    clipped = list(hulls)
    for index in is_cut.nonzero()[0].tolist():
        inside = polygons.intersection(hulls[index], polygons.frame_polygon(width, height))
        clipped[index] = polygons.box_polygon(boxes_xyxy[index]) if inside is None else inside
    return clipped, is_cut
