"""Where two long parts lie side by side, the detector may report each of them, and also both as one."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.neighbours import near_pairs
from part_locator.geometry.rectangle import Rectangles

MIN_ELONGATION = 2.0
MAX_TURN = np.radians(20)
MIN_LENGTH = 0.7  # Of each part, as a share of that of the result which spans them.
MIN_INSIDE = 0.65  # Of each part's area, within that result.
MAX_SHARED = 0.35  # Of each part's area, within the other.


def spans_two(hulls: Sequence[Array], shapes: Rectangles, counts: Array) -> Array:
    """Which results hold two others that lie side by side. Those outside the mask `counts` are passed over."""
    result = np.zeros(len(hulls), bool)
    if len(long := np.flatnonzero(counts & (shapes.length >= MIN_ELONGATION * shapes.width))) < 3:
        return result
    places, reach = polygons.as_complex(shapes.centroid[long]), shapes.width[long] / 2
    outer, inner = long[np.array(near_pairs(places, reach, places, reach + shapes.length[long] / 4))]
    is_along = np.abs(np.sin(shapes.angle[outer] - shapes.angle[inner])) < np.sin(MAX_TURN)
    is_along &= (outer != inner) & (shapes.length[inner] >= MIN_LENGTH * shapes.length[outer])

    def share_inside(first: int, second: int) -> float:
        return polygons.shared_area(hulls[first], hulls[second]) / max(cv2.contourArea(hulls[first]), 1e-6)

    held = defaultdict(list)
    for whole, part in zip(outer[is_along].tolist(), inner[is_along].tolist(), strict=True):
        if share_inside(part, whole) >= MIN_INSIDE:
            held[whole].append(part)
    for whole, parts in held.items():
        shared = (max(share_inside(*pair), share_inside(*pair[::-1])) for pair in combinations(parts, 2))
        result[whole] = min(shared, default=1) <= MAX_SHARED
    return result
