"""Carry parts between the image and the plane, and measure them again there."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.grasps import Grasps
from part_locator.cell.plane import Plane
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes, heading, wrap
from part_locator.geometry.flats import turn_to_flats
from part_locator.geometry.rectangle import HEAD_TO_TIP, ROUND, enclose, lay_along, measure, side_angles
from part_locator.parts import Sightings


def carry(parts: Sightings, transform: Callable[[Array], Array]) -> tuple[Sightings, Array]:
    """The parts that have a place on the other side, and their indices. A part's head stays at the same end."""
    if not len(parts):
        return parts, np.zeros(0, int)
    marks = np.hstack([parts.box, parts.centroid, parts.centroid + axes(parts.angle)[:, :, 0]])
    ends = np.cumsum([len(hull) for hull in parts.hull])
    moved = transform(np.concatenate([*parts.hull, marks.reshape(-1, 2)]))
    points, marks = moved[: ends[-1]], moved[ends[-1] :].reshape(-1, 8)
    is_lost = np.logical_or.reduceat(np.isnan(points[:, 0]), np.append(0, ends[:-1])) | np.isnan(marks).any(1)
    kept = np.flatnonzero(~is_lost)
    outlines = np.split(points, ends[:-1])
    parts, marks, hulls = parts[kept], marks[kept], tuple(polygons.convex_hull(outlines[index]) for index in kept)
    to_tip = (marks[:, 6:] - marks[:, 4:6]) * (parts.angle_kind == HEAD_TO_TIP)[:, None]
    return replace(parts, hull=hulls, box=marks[:, :4], **measure(hulls, to_tip=to_tip)._asdict()), kept


def with_exact_flats(flat: Sightings) -> Sightings:
    """On the plane a nut is a regular hexagon, whatever the view."""
    if not (is_round := flat.angle_kind == ROUND).any():
        return flat
    hulls, side = polygons.padded(flat.hull), side_angles(flat.corners)
    side[is_round] = turn_to_flats(hulls[is_round], flat.centroid[is_round], side[is_round])
    has_head = flat.angle_kind == HEAD_TO_TIP
    return replace(flat, **lay_along(enclose(hulls, side), flat.centroid, flat.angle, has_head, is_round)._asdict())


def grasps_in_image(
    plane: Plane, seen: Sightings, grasps: Grasps, velocity: Array, scale: Array, shift: Array
) -> tuple[Grasps, Array]:
    """Grasps and velocities as the image shows them. `scale` and `shift` are the parallax that is undone first."""
    if not len(seen):
        return grasps, velocity
    flat = (grasps.center + np.array([[0], [1], [1j]]) * heading(grasps.angle) - shift) / scale
    center, ahead, beside = polygons.as_complex(plane.to_image(polygons.as_pairs(flat.ravel()))).reshape(3, -1)
    ahead, beside, local = ahead - center, beside - center, velocity / heading(grasps.angle)
    angle = np.where(seen.angle_kind == HEAD_TO_TIP, wrap(-np.angle(ahead)), wrap(-np.angle(ahead), np.pi))
    shown = Grasps(center, angle, grasps.opening * abs(beside), grasps.clearance * abs(beside), grasps.is_overlapped)
    return shown, local.real * ahead + local.imag * beside
