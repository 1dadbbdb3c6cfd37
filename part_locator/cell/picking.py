"""From what a frame shows to what a robot may pick: place on the plane, follow, grasp, and order."""

from typing import Any

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.camera import Shot
from part_locator.cell.carrying import carry, grasps_in_image, with_exact_flats
from part_locator.cell.grasps import Fingers, Grasps, plan_grasps
from part_locator.cell.poses import metric_fields
from part_locator.cell.tracker import Followed, Tracker
from part_locator.cell.verdict import judge
from part_locator.cell.workspace import Workspace
from part_locator.geometry import polygons
from part_locator.parts import Parts, Reason, Sightings
from part_locator.settings import Settings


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
        fields = _pixel_fields(grasps, followed.velocity) | {"plane_problem": str(plane)}
        parts = judge(followed.parts, followed, grasps, faults, size, settings, fields)
        return parts, np.where(parts.predicted, -1, np.arange(len(parts)))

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
    in_image = grasps_in_image(plane, seen, grasps, followed.velocity, scale, polygons.as_complex(shift))
    fields = metric | _pixel_fields(*in_image) | {"plane_frame_id": workspace.calibration.frame}
    return judge(seen, followed, grasps, faults, size, settings, fields), index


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
