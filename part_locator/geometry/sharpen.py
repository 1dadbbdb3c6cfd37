"""Place a hull again on the frame's own pixels, since a tile wears down a large part's tips and corners.

The rim network reads strips of rays. For each ray it gives the offset at which the ray leaves the part's hull, the log
of that offset's likely error, both in steps, and the logit of there being such a place.
"""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.rays import RAYS, cast_rays, cut_strips
from part_locator.pyramid import Pyramid

STEPS_A_LENGTH, MIN_STEP_PX = 100, 0.5
FINE_STEP_PX, REFINING = 1.2, 2.5  # A coarser pass is followed by one that is this many times finer.
CAUTION = 0.5  # In likely errors. A hull errs outwards, so each point is drawn in.
SURE_ERROR, MIN_SURE_SHARE = 0.7, 0.5

Rim = Callable[[Array], Array]  # (N, RAYS, SAMPLES, 3) uint8 to (N, RAYS, 3)


def first_steps(lengths: Array) -> Array:
    return np.maximum(lengths / STEPS_A_LENGTH, MIN_STEP_PX)


def sharpen(frame: Pyramid, hulls: Sequence[Array], wanted: Array, rim: Rim) -> dict[int, Array]:
    """The new hulls, by index. A part whose rim is mostly unclear gets none."""
    steps = first_steps(np.array([max(cv2.minAreaRect(hull)[1]) for hull in hulls]))
    found, pending = dict[int, Array](), {index: hulls[index] for index in np.flatnonzero(wanted).tolist()}
    while pending:
        rays = cast_rays(list(pending.values()), steps[list(pending)])
        offset, log_error, hit = np.moveaxis(rim(cut_strips(frame, rays)), 2, 0)
        error, is_hit = np.exp(log_error), hit > 0
        is_clear = (is_hit & (error < SURE_ERROR)).sum(1) >= MIN_SURE_SHARE * RAYS
        rows = zip(pending, rays.at(offset - CAUTION * error), is_hit, is_clear, strict=True)
        new = {
            index: polygons.convex_hull(polygons.as_pairs(points[kept])) for index, points, kept, clear in rows if clear
        }
        found |= new
        pending = {index: hull for index, hull in new.items() if steps[index] > FINE_STEP_PX}
        steps /= REFINING
    return found
