"""Parts that the frame's border cuts."""

import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons

BORDER_PX = 1.5  # No edge can be found nearer to the border than this.


def clip_to_frame(hulls: list[Array], boxes_xyxy: Array, width: int, height: int) -> tuple[list[Array], Array]:
    """The hulls within the frame, and for each whether it or its box reaches the border."""
    low, high = BORDER_PX - 0.5, np.array([width, height]) - (0.5 + BORDER_PX)
    corners = np.concatenate([polygons.all_bounds(hulls), boxes_xyxy], 1).reshape(-1, 4, 2)
    is_cut = ((corners < low) | (corners > high)).any((1, 2))
    clipped = list(hulls)
    for index in is_cut.nonzero()[0].tolist():
        inside = polygons.intersection(hulls[index], polygons.frame_polygon(width, height))
        clipped[index] = polygons.box_polygon(boxes_xyxy[index]) if inside is None else inside
    return clipped, is_cut
