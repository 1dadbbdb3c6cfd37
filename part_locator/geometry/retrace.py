"""Trace a hull again with Canny on the frame's own pixels, which on a large, crisp part is more exact than any network.

Only a part that lies alone on a quiet table, with sharp edges all round, gets a new hull.
"""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes
from part_locator.geometry.crops import warp
from part_locator.geometry.rectangle import measure, side_angles
from part_locator.geometry.snap import peak_offset
from part_locator.pyramid import Pyramid

MIN_LENGTH_PX, MAX_LENGTH_PX = 56, 512  # The rim network does better on a shorter part. A longer one is shrunk.
# How far the hull may grow along and across, from its length and width; and pixels beside that.
REACH, REACH_PX = np.array([[0.07, 0], [0.025, 0.1]]), 3
RIM_PX = 4  # Of table beyond that. An edge that runs into it is a neighbour's, a shadow's or the grain's.
BLUR = 0.7
ABOVE_NOISE, MIN_GRADIENT = 3.0, 24  # Canny's lower threshold: times the table's median, and in Sobel's units.
HIGH_THRESHOLD = 1.6  # Times the lower.
BESIDE_PX, MIN_RIDGE = 2.5, 1.2  # An edge stands this far, in lower thresholds, above the slope of a soft shadow.
MIN_RUN_PX = 10  # A shorter edge outside the old hull is noise.
MIN_KEPT = 0.78  # Of the old hull. Less means that an edge is missing.
MAX_SHIFT = 0.33  # Of the centroid, in reaches. A hull that grows to one side has taken in a hard shadow.
_ACROSS = np.array([[-1], [1], [-BESIDE_PX], [BESIDE_PX]], np.float32)
_COMPASS = polygons.as_pairs(np.exp(2j * np.pi * np.arange(8) / 8))


def retrace(frame: Pyramid, hulls: list[Array], wanted: Array) -> dict[int, Array]:
    """The new hulls, by index."""
    shapes, found = measure(hulls), {}
    sides = side_angles(shapes.corners)
    for index in np.flatnonzero(wanted & (shapes.length >= MIN_LENGTH_PX)).tolist():
        source, factor = frame.level_for(2 * shapes.length[index] / MAX_LENGTH_PX)
        size = np.array([shapes.length[index], shapes.width[index]]) / factor
        reach = REACH @ size + REACH_PX
        crop_size, linear = np.ceil(size + 2 * (reach + RIM_PX)).astype(int), axes(sides[index]) * factor
        to_frame = np.column_stack([linear, shapes.center[index] - linear @ (crop_size - 1) / 2])
        crop = warp(source, factor, to_frame, np.empty((*crop_size[::-1], 3), np.uint8))
        old = polygons.transform(hulls[index], cv2.invertAffineTransform(to_frame))
        points = _edge_points(crop, old, reach)
        if len(points) >= MIN_RUN_PX and _is_same_part(old, new := polygons.convex_hull(points), reach):
            found[index] = polygons.transform(new, to_frame)
    return found


def _edge_points(crop: Array, old: Array, reach: Array) -> Array:
    """The part's edges, to a fraction of a pixel; or none, if they run on into the table."""
    height, width = crop.shape[:2]
    # Grey would lose brass on a grey table.
    clearest = cv2.extractChannel(crop, int(cv2.meanStdDev(crop[::3])[1].argmax()))
    dx, dy = cv2.spatialGradient(cv2.GaussianBlur(clearest, (5, 5), BLUR))
    # The last bit of cv2.magnitude hangs on where its arrays lie in memory, and a replay must repeat exactly.
    steepness = np.sqrt(np.square(dx, dtype=np.float32) + np.square(dy, dtype=np.float32))
    is_table = polygons.fill(polygons.convex_hull((old[:, None] + reach * _COMPASS).reshape(-1, 2)), width, height) == 0
    table = steepness[::2, ::2][is_table[::2, ::2]]
    low = max(ABOVE_NOISE * float(np.partition(table, len(table) // 2)[len(table) // 2]), MIN_GRADIENT)
    edges = cv2.Canny(dx, dy, low, HIGH_THRESHOLD * low, L2gradient=True)
    if (pixels := cv2.findNonZero(edges)) is None or len(pixels) >= 2**15 - 1:  # remap takes no more columns.
        return np.zeros((0, 2))

    x, y = pixels.reshape(-1, 2).T
    at = y * width + x
    peak = steepness.take(at)
    place, normal = np.array([x, y], np.float32), np.array([dx.take(at), dy.take(at)]) / peak
    across = place[:, None] + normal[:, None] * _ACROSS
    behind, ahead, *beside = cv2.remap(steepness, across[0], across[1], cv2.INTER_LINEAR)
    is_ridge = peak - np.minimum(*beside) > MIN_RIDGE * low
    edges.put(at, is_ridge)

    run = cv2.connectedComponents(edges)[1].take(at)
    is_inside = polygons.fill(old, width, height).take(at) > 0
    strays = is_ridge & (np.bincount(run, is_table.take(at))[run] > 0)
    if (strays & is_inside).any():
        return np.zeros((0, 2))
    offset = peak_offset(behind, peak, ahead)
    is_own = is_ridge & ~strays & (is_inside | (np.bincount(run)[run] >= MIN_RUN_PX))
    return (place + normal * offset.clip(-0.7, 0.7)).T[is_own]


def _is_same_part(old: Array, new: Array, reach: Array) -> bool:
    first, second = cv2.moments(old), cv2.moments(new)
    if len(new) < 3 or not polygons.shared_area(new, old) > MIN_KEPT * first["m00"] > 0:
        return False
    shift = [second[name] / second["m00"] - first[name] / first["m00"] for name in ("m10", "m01")]
    return bool(np.hypot(*(shift / reach)) <= MAX_SHIFT)
