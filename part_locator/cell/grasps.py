"""Two-finger grasps, and the room that they have. Points are complex numbers, x + iy, in pixels or on the plane."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import heading, wrap
from part_locator.geometry.neighbours import near_pairs
from part_locator.geometry.rectangle import ROUND
from part_locator.parts import Sightings

MAX_CLEARANCE = 5  # In finger thicknesses. Neighbours farther off are not looked for.
MIN_OVERLAP = 0.01  # Of the smaller hull.
OTHER_TURNS = np.radians([60, 90, 120])  # A hexagon's and a square's other flats.
ACROSS_FLATS = 1.05  # A grasp much wider than the first would meet corners.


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
    hulls: Array  # Padded.
    centroid: Array
    radius: Array  # About the centroid.


def plan_grasps(parts: Sightings, fingers: Fingers) -> Grasps:
    """At each part's centroid, across its axis. A round part that has no room that way is tried in others."""
    hulls, centroid = polygons.padded(parts.hull), polygons.as_complex(parts.centroid)
    layout = _Layout(hulls, centroid, np.abs(hulls - centroid[:, None]).max(1, initial=0))
    best = _grasp(layout, np.arange(len(parts)), parts.angle.copy(), fingers)
    is_overlapped = _overlapped(parts.hull, layout)
    if len(stuck := np.flatnonzero((parts.angle_kind == ROUND) & (best[3] < 0) & ~is_overlapped)):
        widest = ACROSS_FLATS * best[2][stuck]
        for turn in OTHER_TURNS:
            tried = _grasp(layout, stuck, wrap(parts.angle[stuck] + turn, np.pi), fingers)
            is_better = (tried[3] > best[3][stuck]) & (tried[2] <= widest)
            for old, new in zip(best, tried, strict=True):
                old[stuck[is_better]] = new[is_better]
    return Grasps(*best, is_overlapped)


def _grasp(layout: _Layout, chosen: Array, angle: Array, fingers: Fingers) -> tuple[Array, Array, Array, Array]:
    """The centre, angle, opening and clearance for the chosen parts."""
    half_strip, ahead = fingers.width / 2 + fingers.margin, heading(angle)
    low, high = _extent_in_strip((layout.hulls[chosen] - layout.centroid[chosen, None]) / ahead[:, None], half_strip)
    center, opening = layout.centroid[chosen] + 0.5j * (low + high) * ahead, high - low + 2 * fingers.margin
    backs = opening / 2 + fingers.thickness
    free = _free_path(layout, chosen, center, ahead, half_strip, backs + MAX_CLEARANCE * fingers.thickness)
    return center, angle, opening, np.maximum(free - backs, -fingers.thickness)


def _free_path(layout: _Layout, chosen: Array, center: Array, ahead: Array, half_strip: float, limit: Array) -> Array:
    """How far it is from each centre to the nearest neighbour in the fingers' path, up to a limit.

    The search starts at the usual distance between parts, so that a crowd costs no more for each than a few do.
    """
    free, unsettled = limit.copy(), np.arange(len(chosen))
    span = np.abs(layout.centroid - layout.centroid[:1]).max(initial=0) + limit.max(initial=0)
    look = span / np.sqrt(len(layout.centroid) or 1)
    while len(unsettled):
        reach = np.hypot(half_strip, np.minimum(look, limit[unsettled]))
        own, other = near_pairs(center[unsettled], reach, layout.centroid, layout.radius)
        own = unsettled[own]
        local = (layout.centroid[other] - center[own]) / ahead[own]
        along, across = np.where(other == chosen[own], np.inf, np.abs(local.real)), np.abs(local.imag)
        # A neighbour whose centroid lies in the path hides all that begin farther off, which spares clipping those.
        np.minimum.at(free, own[along <= half_strip], across[along <= half_strip])
        in_path = (along <= half_strip + layout.radius[other]) & (across - layout.radius[other] <= free[own])
        if len(own := own[in_path]):
            low, high = _extent_in_strip(
                (layout.hulls[other[in_path]] - center[own, None]) / ahead[own, None], half_strip
            )
            np.minimum.at(free, own, np.maximum(low, -high))
        unsettled, look = unsettled[free[unsettled] > look], 3 * look
    return free


def _extent_in_strip(hulls: Array, half_width: float) -> tuple[Array, Array]:
    """The least and most y of each hull where |x| <= half_width; inf and -inf for one that stays outside."""
    side = np.concatenate([hulls[:, 1:], hulls[:, :1]], 1) - hulls
    run = np.where(side.real == 0, 1e-9, side.real)
    left, right = (-half_width - hulls.real) / run, (half_width - hulls.real) / run
    enters, leaves = np.maximum(np.minimum(left, right), 0), np.minimum(np.maximum(left, right), 1)
    y, is_inside = hulls.imag + np.array([enters, leaves]) * side.imag, enters <= leaves
    return y.min((0, 2), where=is_inside, initial=np.inf), y.max((0, 2), where=is_inside, initial=-np.inf)


def _overlapped(hulls: tuple[Array, ...], layout: _Layout) -> Array:
    pairs = np.transpose(near_pairs(layout.centroid, layout.radius, layout.centroid, layout.radius))
    result = np.zeros(len(hulls), bool)
    for first, second in pairs[pairs[:, 0] < pairs[:, 1]].tolist():
        pair = hulls[first], hulls[second]
        if (shared := polygons.shared_area(*pair)) and shared > MIN_OVERLAP * min(map(cv2.contourArea, pair)):
            result[first] = result[second] = True
    return result
