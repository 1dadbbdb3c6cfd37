"""Two-finger grasps, and the room that they have. Points are complex numbers, x + iy, in pixels or on the plane."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.neighbours import near_pairs
from part_locator.geometry import polygons
from part_locator.geometry.angles import heading, wrap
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


def plan_grasps(parts: Sightings, fingers: Fingers) -> Grasps:
    """At each part's centroid, across its axis. A round part that has no room that way is tried in others."""
    hulls, centroid = polygons.padded(parts.hull), polygons.as_complex(parts.centroid)
    radius = np.abs(hulls - centroid[:, None]).max(1, initial=0)
    half_strip, farthest = fingers.width / 2 + fingers.margin, MAX_CLEARANCE * fingers.thickness
    reach = radius + np.hypot(half_strip, fingers.margin + fingers.thickness + farthest)
    own, other = near_pairs(centroid, reach, centroid, radius)
    own, other = own[own != other], other[own != other]

    def grasp_at(angle: Array, own: Array, other: Array) -> tuple[Array, ...]:
        to_local = heading(angle).conj()
        # Only a neighbour whose circle reaches into the fingers' path can be in their way.
        along = ((centroid[other] - centroid[own]) * to_local[own]).real
        in_path = np.abs(along) <= half_strip + radius[other]
        everyone = np.arange(len(parts))
        own, other = np.concatenate([everyone, own[in_path]]), np.concatenate([everyone, other[in_path]])
        low, high = _extent_in_strip((hulls[other] - centroid[own, None]) * to_local[own, None], half_strip)
        middle, opening = (low[everyone] + high[everyone]) / 2, high[everyone] - low[everyone] + 2 * fingers.margin
        room = np.maximum(low - middle[own], middle[own] - high) - opening[own] / 2 - fingers.thickness
        clearance = np.full(len(parts), farthest)
        np.minimum.at(clearance, own[len(parts) :], room[len(parts) :])
        return centroid + 1j * middle * to_local.conj(), angle, opening, np.maximum(clearance, -fingers.thickness)

    best = first = grasp_at(parts.angle, own, other)
    if (is_stuck := (parts.angle_kind == ROUND) & (first[3] < 0)).any():
        for turn in OTHER_TURNS:
            tried = grasp_at(wrap(parts.angle + turn, np.pi), own[is_stuck[own]], other[is_stuck[own]])
            is_better = is_stuck & (tried[3] > best[3]) & (tried[2] <= ACROSS_FLATS * first[2])
            best = tuple(np.where(is_better, new, old) for new, old in zip(tried, best, strict=True))
    may_touch = (own < other) & (np.abs(centroid[own] - centroid[other]) < radius[own] + radius[other])
    return Grasps._make([*best, _overlapped(parts.hull, own[may_touch], other[may_touch])])


def _extent_in_strip(hulls: Array, half_width: float) -> tuple[Array, Array]:
    """The least and most y of each hull where |x| <= half_width; inf and -inf for one that stays outside."""
    side = np.concatenate([hulls[:, 1:], hulls[:, :1]], 1) - hulls
    run = np.where(side.real == 0, 1e-9, side.real)
    left, right = (-half_width - hulls.real) / run, (half_width - hulls.real) / run
    enters, leaves = np.maximum(np.minimum(left, right), 0), np.minimum(np.maximum(left, right), 1)
    y, is_inside = hulls.imag + np.array([enters, leaves]) * side.imag, enters <= leaves
    return y.min((0, 2), where=is_inside, initial=np.inf), y.max((0, 2), where=is_inside, initial=-np.inf)


def _overlapped(hulls: tuple[Array, ...], firsts: Array, seconds: Array) -> Array:
    result = np.zeros(len(hulls), bool)
    for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True):
        pair = hulls[first], hulls[second]
        if (shared := polygons.shared_area(*pair)) and shared > MIN_OVERLAP * min(map(cv2.contourArea, pair)):
            result[first] = result[second] = True
    return result
