"""Parts that the frame's border cuts."""

import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons

BORDER_PX = 1.5  # No edge can be found nearer to the border than this.


def clip_to_frame(hulls: list[Array], boxes_xyxy: Array, width: int, height: int) -> tuple[list[Array], Array]:
    """The hulls within the frame, and for each whether it or its box reaches the border."""
    if not hulls:
        return [], np.zeros(0, bool)
    low, high = BORDER_PX - 0.5, np.array([width, height]) - 0.5 - BORDER_PX
    points = np.concatenate(hulls)
    firsts = np.cumsum([0, *map(len, hulls[:-1])])
    is_cut = np.logical_or.reduceat(((points < low) | (points > high)).any(1), firsts)
    is_cut |= ((boxes_xyxy[:, :2] < low) | (boxes_xyxy[:, 2:] > high)).any(1)

    clipped = list(hulls)
    for index in np.flatnonzero(is_cut):
        inside = polygons.intersection(hulls[index], polygons.frame_polygon(width, height))
        clipped[index] = polygons.box_polygon(boxes_xyxy[index]) if inside is None else inside
    return clipped, is_cut
