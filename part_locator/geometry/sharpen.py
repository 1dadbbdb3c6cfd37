"""Place a hull again on the frame's own pixels, since a crop wears down a large part's tips and corners.

The rim network reads strips of rays. For each ray it gives the offset at which the ray leaves the part's hull, the log
of that offset's likely error, both in steps, and the logit of there being such a place.
"""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.batching import batches_of
from part_locator.geometry import polygons
from part_locator.geometry.rays import cast_rays, cut_strips
from part_locator.pyramid import Pyramid

STEPS_A_LENGTH, MIN_STEP_PX = 100, 0.5
FINE_STEP_PX, REFINING = 0.7, 2.5  # A coarser pass is followed by one that is so many times finer.
# In steps: the likely error that half of a hull's rays must stay under for it to be taken, and to be confirmed.
MAX_ERROR, SURE_ERROR = 3.0, 0.9

Rim = Callable[[Array], Array]  # (N, RAYS, SAMPLES, 3) uint8 to (N, RAYS, 3)


class Sharpened(NamedTuple):
    hull: Array
    is_confirmed: bool


def first_steps(lengths: Array) -> Array:
    return np.maximum(lengths / STEPS_A_LENGTH, MIN_STEP_PX)


def sharpen(frame: Pyramid, hulls: Sequence[Array], wanted: Array, rim: Rim) -> dict[int, Sharpened]:
    """By index. A part whose rim is mostly unclear is left out."""
    indices = np.flatnonzero(wanted).tolist()
    batches = (_sharpen(frame, {at: hulls[at] for at in indices[batch]}, rim) for batch in batches_of(len(indices)))
    return {index: each for batch in batches for index, each in batch.items()}


def _sharpen(frame: Pyramid, pending: dict[int, Array], rim: Rim) -> dict[int, Sharpened]:
    steps = first_steps(np.array([max(cv2.minAreaRect(hull)[1]) for hull in pending.values()]))
    found = dict[int, Sharpened]()
    while pending:
        rays = cast_rays(list(pending.values()), steps)
        offset, log_error, hit = np.moveaxis(rim(cut_strips(frame, rays)), 2, 0)
        points, errors = rays.at(offset), np.exp(np.median(np.where(hit > 0, log_error, np.inf), 1))
        for index, own, is_hit, error in zip(pending, points, hit > 0, errors.tolist(), strict=True):
            if error < MAX_ERROR:
                is_confirmed = error < SURE_ERROR or (index in found and found[index].is_confirmed)
                found[index] = Sharpened(polygons.convex_hull(polygons.as_pairs(own[is_hit])), is_confirmed)
        again = (errors < MAX_ERROR) & (steps > FINE_STEP_PX)
        pending = {index: found[index].hull for index in compress(pending, again)}
        steps = np.maximum(steps[again] / REFINING, MIN_STEP_PX)
    return found
