"""From what a frame shows to what a robot may pick: place on the plane, follow, grasp, and order."""

import cmath
from dataclasses import replace
from typing import Any

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.camera import Shot
from part_locator.cell.carrying import carry, with_exact_flats
from part_locator.cell.grasps import Fingers, Grasps, plan_grasps
from part_locator.cell.motion import middle
from part_locator.cell.plane import Plane
from part_locator.cell.poses import metric_fields
from part_locator.cell.tracker import Followed, Tracker
from part_locator.cell.workspace import Workspace
from part_locator.geometry import polygons
from part_locator.geometry.angles import heading, wrap
from part_locator.geometry.rectangle import HEAD_TO_TIP
from part_locator.parts import Parts, Reason, Sightings
from part_locator.settings import Settings

MIN_BELT_SPEED = 0.02  # In widths of the view a second.
MIN_CONFIRMED_SCORE, MIN_OUTLINE_SCORE = 0.6, 0.8  # For a shape that edges confirm, and one that only its outline does.
MIN_BOX_AGREEMENT = 0.55


def assess(
    seen: Sightings,
    size: tuple[int, int],
    shot: Shot,
    settings: Settings,
    workspace: Workspace | None,
    tracker: Tracker | None,
) -> tuple[Parts, Array]:
    """The parts, and for each its index in `seen`, or -1 if it is predicted."""
    plane = workspace.plane_for(size, shot.camera, shot.frame_id) if workspace else ""
    if workspace is None or isinstance(plane, str):
        followed = _follow(seen, tracker, shot.stamp, (size, shot.frame_id))
        grasps = plan_grasps(followed.parts, _fingers(settings, settings.view_width_m / max(size)))
        faults: dict[str, Any] = {Reason.UNCALIBRATED: np.full(len(followed.parts), workspace is not None)}
        parts = _verdict(
            followed.parts, followed, grasps, faults, size, settings, _pixel_fields(grasps, followed.velocity)
        )
        index = np.arange(len(parts))
        return replace(parts, plane_problem=str(plane)), np.where(parts.predicted, -1, index)

    flat, index = carry(seen, plane.to_flat)
    followed = _follow(with_exact_flats(flat), tracker, shot.stamp, (plane, shot.frame_id))
    seen, kept = carry(followed.parts, plane.to_image) if tracker else (seen[index], np.arange(len(index)))
    index = np.append(index, np.full(followed.predicted.sum(), -1))[kept]
    followed = Followed._make(each[kept] for each in followed)

    # Tracks run on the plane itself, since the height hangs on the class that they steady.
    height_m, *limits_m = workspace.facts(followed.parts.class_name).T
    scale, shift = plane.parallax(height_m)
    followed = followed._replace(parts=followed.parts.moved(shift, scale), velocity=followed.velocity * scale)
    grasps = plan_grasps(followed.parts, _fingers(settings, plane.unit_m))
    metric = metric_fields(plane, followed.parts, grasps, followed.velocity, height_m)
    sizes_m = np.array([metric["length_m"], metric["width_m"]])
    faults = {
        Reason.UNCALIBRATED: ~workspace.is_trusted(plane, seen.centroid),
        Reason.WRONG_SIZE: ((sizes_m < limits_m[::2]) | (sizes_m > limits_m[1::2])).any(axis=0),
    }
    in_image = _in_image(plane, seen, grasps, followed.velocity, scale, polygons.as_complex(shift))
    parts = _verdict(seen, followed, grasps, faults, size, settings, metric | _pixel_fields(*in_image))
    return replace(parts, plane_frame_id=workspace.calibration.frame), index


def is_wanted(parts: Parts, size: tuple[int, int], settings: Settings) -> Array:
    x, y, width, height = settings.roi
    low, high = np.array([x, y]) - 0.5, np.minimum([x + (width or size[0]), y + (height or size[1])], size) - 0.5
    inside = ((parts.centroid >= low) & (parts.centroid <= high)).all(1)
    return inside & np.isin(parts.class_name, settings.classes) if settings.classes else inside


def _follow(parts: Sightings, tracker: Tracker | None, stamp: float | None, view: tuple) -> Followed:
    if tracker:
        return tracker.follow(parts, stamp, view)
    unknown = np.full(len(parts), complex(np.nan, np.nan))
    return Followed(parts, np.zeros(len(parts), int), unknown, *np.zeros((2, len(parts)), bool))


def _fingers(settings: Settings, unit_m: float) -> Fingers:
    sizes_m = settings.finger_width_m, settings.finger_thickness_m, settings.finger_margin_m
    return Fingers(*(size / unit_m for size in sizes_m))


def _pixel_fields(grasps: Grasps, velocity: Array) -> dict[str, Any]:
    return {
        "grasp_center": polygons.as_pairs(grasps.center),
        "grasp_angle": grasps.angle,
        "opening": grasps.opening,
        "clearance": grasps.clearance,
        "velocity": polygons.as_pairs(velocity),
    }


def _in_image(
    plane: Plane, seen: Sightings, grasps: Grasps, velocity: Array, scale: Array, shift: Array
) -> tuple[Grasps, Array]:
    """Grasps and velocities as the image shows them."""
    if not len(seen):
        return grasps, velocity
    flat = (grasps.center + np.array([[0], [1], [1j]]) * heading(grasps.angle) - shift) / scale
    center, ahead, beside = polygons.as_complex(plane.to_image(polygons.as_pairs(flat.ravel()))).reshape(3, -1)
    ahead, beside, local = ahead - center, beside - center, velocity / heading(grasps.angle)
    angle = np.where(seen.angle_kind == HEAD_TO_TIP, wrap(-np.angle(ahead)), wrap(-np.angle(ahead), np.pi))
    shown = Grasps(center, angle, grasps.opening * abs(beside), grasps.clearance * abs(beside), grasps.is_overlapped)
    return shown, local.real * ahead + local.imag * beside


def _is_doubtful(seen: Sightings, settings: Settings) -> Array:
    """The detector's box and the hull are found apart, so they check each other."""
    hulls = polygons.padded(seen.hull)
    low, high = (np.column_stack([end(hulls.real, 1), end(hulls.imag, 1)]) for end in (np.min, np.max))
    shared = (np.minimum(high, seen.box[:, 2:]) - np.maximum(low, seen.box[:, :2])).clip(0).prod(1)
    whole = (high - low).prod(1) + (seen.box[:, 2:] - seen.box[:, :2]).prod(1) - shared
    unconfirmed = MIN_OUTLINE_SCORE if settings.geometry == "guided" else np.inf
    is_sure = seen.score >= np.where(seen.edge_confirmed, MIN_CONFIRMED_SCORE, unconfirmed)
    return ~is_sure | (shared <= MIN_BOX_AGREEMENT * whole)


def _verdict(
    seen: Sightings,
    followed: Followed,
    grasps: Grasps,
    faults: dict[str, Array],
    size: tuple[int, int],
    settings: Settings,
    fields: dict[str, Any],
) -> Parts:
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
