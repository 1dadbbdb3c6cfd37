"""Two-finger grasps, and the room that they have. Points are complex numbers, x + iy, in pixels or on the plane."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import heading, wrap
from part_locator.geometry.neighbours import FEW_PAIRS, near_pairs
from part_locator.geometry.rectangle import ROUND, are_apart
from part_locator.parts import Sightings

MAX_CLEARANCE = 5  # In finger thicknesses. Neighbours farther off are not looked for.
MIN_OVERLAP = 0.01  # Of the smaller hull.
OTHER_TURNS = np.radians([60, 90, 120])  # A hexagon's and a square's other flats.
ACROSS_FLATS = 1.05  # A grasp much wider than the first would meet corners.
_BOTH_ENDS = np.array([[0], [1]])


class Fingers(NamedTuple):
    width: float  # Along the part.
    thickness: float
    margin: float  # Kept free between a finger and its part, and at both of its ends.


class Grasps(NamedTuple):
    center: Array
    angle: Array  # The fingers close across it.
    opening: Array
    clearance: Array  # Behind the open fingers. Below 0, a finger would land on a neighbour.
    is_overlapped: Array


class _Layout(NamedTuple):
    hulls: Array  # Padded, and closed by their first vertices.
    centroid: Array
    radius: Array  # About the centroid.
    span: float  # Roughly, of all the parts.


def plan_grasps(parts: Sightings, fingers: Fingers) -> Grasps:
    """At each part's centroid, across its axis. A round part that has no room that way is tried in others."""
    hulls, centroid = polygons.padded(parts.hull), polygons.as_complex(parts.centroid)
    radius = np.abs(hulls - centroid[:, None]).max(1)
    span = np.abs(centroid - centroid[:1]).max(initial=0)
    layout = _Layout(np.concatenate([hulls, hulls[:, :1]], 1), centroid, radius, span)
    best = _grasp(layout, np.arange(len(parts)), parts.angle.copy(), fingers)
    is_overlapped = _overlapped(parts, layout)
    if len(stuck := ((best[3] < 0) & ~is_overlapped & (parts.angle_kind == ROUND)).nonzero()[0]):
        chosen = stuck.repeat(len(OTHER_TURNS))
        tried = _grasp(layout, chosen, wrap(parts.angle[stuck, None] + OTHER_TURNS, np.pi).ravel(), fingers)
        room = np.where(tried[2] <= ACROSS_FLATS * best[2][chosen], tried[3], -np.inf)
        roomiest = room.reshape(len(stuck), -1).argmax(1) + np.arange(0, len(room), len(OTHER_TURNS))
        better = roomiest[room[roomiest] > best[3][stuck]]
        for old, new in zip(best, tried, strict=True):
            old[chosen[better]] = new[better]
    return Grasps(*best, is_overlapped)


def _grasp(layout: _Layout, chosen: Array, angle: Array, fingers: Fingers) -> tuple[Array, Array, Array, Array]:
    """The centre, angle, opening and clearance for the chosen parts."""
    half_strip, ahead, centroid = fingers.width / 2 + fingers.margin, heading(angle), layout.centroid[chosen]
    low, high = _extent_in_strip(layout.hulls[chosen], centroid, ahead, half_strip)
    center, opening = centroid + 0.5j * (low + high) * ahead, high - low + 2 * fingers.margin
    backs = opening / 2 + fingers.thickness
    free = _free_path(layout, chosen, center, ahead, half_strip, backs + MAX_CLEARANCE * fingers.thickness)
    return center, angle, opening, np.maximum(free - backs, -fingers.thickness)


def _free_path(layout: _Layout, chosen: Array, center: Array, ahead: Array, half_strip: float, limit: Array) -> Array:
    """How far it is from each centre to the nearest neighbour in the fingers' path, up to a limit.

    The search starts at the usual distance between parts, so that a crowd costs no more for each than a few do.
    """
    free, unsettled = limit.copy(), np.arange(len(chosen))
    count, farthest = len(layout.centroid), limit.max(initial=0)
    look = farthest if len(chosen) * count <= FEW_PAIRS else (layout.span + farthest) / math.sqrt(count)
    while len(unsettled):
        reach = np.hypot(half_strip, np.minimum(look, limit[unsettled]))
        own, other = near_pairs(center[unsettled], reach, layout.centroid, layout.radius)
        own = unsettled[own]
        local = (layout.centroid[other] - center[own]) / ahead[own]
        along, across = np.where(other == chosen[own], np.inf, np.abs(local.real)), np.abs(local.imag)
        # A neighbour whose centroid lies in the path hides all that begin farther off, which spares clipping those.
        blocks, radius = along <= half_strip, layout.radius[other]
        np.minimum.at(free, own[blocks], across[blocks])
        in_path = (along <= half_strip + radius) & (across - radius <= free[own])
        if len(own := own[in_path]):
            low, high = _extent_in_strip(layout.hulls[other[in_path]], center[own], ahead[own], half_strip)
            np.minimum.at(free, own, np.maximum(low, -high))
        unsettled, look = unsettled[free[unsettled] > look], 3 * look
    return free


def _extent_in_strip(hulls: Array, origin: Array, ahead: Array, half_width: float) -> tuple[Array, Array]:
    """The least and most y of each closed hull where |x| <= half_width; inf and -inf for one that stays outside.

    x runs from `origin` along `ahead`. Each vertex in the strip counts, and each place where a side crosses its edge.
    """
    local = (hulls - origin[:, None]) * ahead.conj()[:, None]
    x, y = local.real.copy(), local.imag.copy()
    held = np.minimum(np.maximum(x, -half_width), half_width)
    owner, start = ((held[:, 1:] != held[:, :-1]) | (held == x)[:, :-1]).nonzero()  # The sides that touch the strip.
    ends = owner * x.shape[1] + start + _BOTH_ENDS
    x, y, held = x.take(ends), y.take(ends), held.take(ends)
    y += (held - x) * ((y[1] - y[0]) / np.where(x[1] == x[0], np.inf, x[1] - x[0]))
    low, high = np.full(len(hulls), np.inf), np.full(len(hulls), -np.inf)
    np.minimum.at(low, owner, y.min(0))
    np.maximum.at(high, owner, y.max(0))
    return low, high


def _overlapped(parts: Sightings, layout: _Layout) -> Array:
    ours, theirs = near_pairs(layout.centroid, layout.radius, layout.centroid, layout.radius)
    result, corners = [False] * len(parts), polygons.as_complex(parts.corners.reshape(-1, 2)).reshape(-1, 4).tolist()
    for first, second in zip(ours.tolist(), theirs.tolist(), strict=True):
        is_news = first < second and not (result[first] and result[second])
        if is_news and not are_apart(corners[first], corners[second]):
            pair = parts.hull[first], parts.hull[second]
            if (shared := polygons.shared_area(*pair)) and shared > MIN_OVERLAP * min(map(cv2.contourArea, pair)):
                result[first] = result[second] = True
    return np.array(result, bool)
