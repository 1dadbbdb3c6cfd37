"""Which parts are reported, which may be picked, and in what order."""

import cmath
from typing import Any

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.grasps import Grasps
from part_locator.cell.motion import middle
from part_locator.cell.tracker import Followed
from part_locator.geometry import polygons
from part_locator.parts import Parts, Reason, Sightings
from part_locator.settings import Settings

MIN_BELT_SPEED = 0.02  # In widths of the view a second.
MIN_CONFIRMED_SCORE, MIN_OUTLINE_SCORE = 0.6, 0.8  # For a shape that edges confirm, and one that only its outline does.
MIN_BOX_AGREEMENT = 0.55


def judge(
    seen: Sightings,
    followed: Followed,
    grasps: Grasps,
    faults: dict[str, Array],
    size: tuple[int, int],
    settings: Settings,
    fields: dict[str, Any],
) -> Parts:
    """`faults` are the reasons that only a calibration can give, and `fields` go into the result as they are."""
    faults = faults | {
        Reason.PREDICTED: followed.predicted,
        Reason.CUT_BY_BORDER: seen.cut_by_border,
        Reason.OVERLAPPED: grasps.is_overlapped,
        Reason.DOUBTFUL_SHAPE: _is_doubtful(seen, settings) | followed.disputed,
        Reason.HEMMED_IN: grasps.clearance < 0,
    }
    names = [name for name in Reason.IN_ORDER if name in faults]
    first = np.array([*(faults[name] for name in names), np.ones(len(seen), bool)]).argmax(0)

    # On a belt, what leaves first. At rest, what has most room, since taking it makes room for others.
    belt = middle([each for each in followed.velocity.tolist() if not cmath.isnan(each)] or [0j])
    priority = (grasps.center / belt).real if abs(belt) > MIN_BELT_SPEED * max(size) else grasps.clearance
    return Parts(
        **vars(seen),
        **fields,
        reason=np.array([*names, ""])[first],
        priority=priority,
        track_id=followed.track_id,
        predicted=followed.predicted,
    )


def is_wanted(parts: Parts, size: tuple[int, int], settings: Settings) -> Array:
    x, y, width, height = settings.roi
    right, bottom = min(x + (width or size[0]), size[0]) - 0.5, min(y + (height or size[1]), size[1]) - 0.5
    inside = np.array([x - 0.5 <= u <= right and y - 0.5 <= v <= bottom for u, v in parts.centroid.tolist()], bool)
    return inside & np.isin(parts.class_name, settings.classes) if settings.classes else inside


def _is_doubtful(seen: Sightings, settings: Settings) -> Array:
    """The detector's box and the hull are found apart, so they check each other."""
    unconfirmed = MIN_OUTLINE_SCORE if settings.geometry == "guided" else np.inf
    is_sure = seen.score >= np.where(seen.edge_confirmed, MIN_CONFIRMED_SCORE, unconfirmed)
    return ~is_sure | (polygons.box_ious(polygons.all_bounds(seen.hull), seen.box) <= MIN_BOX_AGREEMENT)
