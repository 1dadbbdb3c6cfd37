"""Places and turns in the world."""

from typing import Any

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.grasps import Grasps
from part_locator.cell.plane import Plane
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes, wrap
from part_locator.geometry.rectangle import HEAD_TO_TIP
from part_locator.parts import Parts, Sightings


def quaternions(rotations: Array) -> Array:
    """(N, 3, 3) to rows of x, y, z, w."""
    turns = np.array([cv2.Rodrigues(rotation)[0] for rotation in rotations]).reshape(-1, 3)
    half = np.linalg.norm(turns, axis=1, keepdims=True) / 2
    return np.hstack([turns * np.sinc(half / np.pi) / 2, np.cos(half)])


def part_axes(plane: Plane, ahead: Array) -> Array:
    """(N, 3, 3), as columns in the world: x along `ahead`, and z out of the plane towards the camera."""
    up = np.broadcast_to(-plane.axes[2], ahead.shape)
    return np.stack([ahead, np.cross(up, ahead), up], 2)


def camera_pose(plane: Plane) -> Array:
    """The optical frame in the world, as x, y, z and a quaternion. This and the next two need the plane's camera."""
    return np.append(plane.camera_position_m, quaternions(plane.camera_axes[None]))


def world_in_camera(plane: Plane) -> Array:
    return _in_camera(plane, np.zeros((1, 3)), np.eye(3)[None])[0]


def poses_in_camera(plane: Plane, parts: Parts) -> Array:
    return _in_camera(plane, np.asarray(parts.position_m), part_axes(plane, _x_axes(np.asarray(parts.orientation))))


def grasp_jaws(plane: Plane, parts: Parts) -> Array:
    """(N, 2, 3): where the two open fingers meet the line that they close along."""
    across = part_axes(plane, _x_axes(np.asarray(parts.grasp_orientation)))[:, :, 1]
    half = across * np.asarray(parts.opening_m)[:, None] / 2
    return np.stack([parts.grasp_position_m - half, parts.grasp_position_m + half], 1)


def metric_fields(plane: Plane, flat: Sightings, grasps: Grasps, velocity: Array, height_m: Array) -> dict[str, Any]:
    """The fields of `Parts` that need a calibration."""
    has_head = flat.angle_kind == HEAD_TO_TIP
    yaw, ahead, is_reversed = _in_world(plane, flat.angle, has_head)
    grasp_yaw, grasp_ahead, _ = _in_world(plane, grasps.angle, has_head)
    corners = np.where(is_reversed[:, None, None], flat.corners[:, [2, 3, 0, 1]], flat.corners)
    return {
        "position_m": plane.to_world(flat.center, height_m),
        "orientation": quaternions(part_axes(plane, ahead)),
        "yaw": yaw,
        "yaw_kind": flat.angle_kind,
        "corners_m": plane.to_world(corners, height_m[:, None]),
        "length_m": flat.length * plane.unit_m,
        "width_m": flat.width * plane.unit_m,
        "grasp_position_m": plane.to_world(polygons.as_pairs(grasps.center), height_m),
        "grasp_orientation": quaternions(part_axes(plane, grasp_ahead)),
        "grasp_yaw": grasp_yaw,
        "opening_m": grasps.opening * plane.unit_m,
        "clearance_m": grasps.clearance * plane.unit_m,
        "velocity_mps": plane.vector_to_world(polygons.as_pairs(velocity)),
    }


def _x_axes(xyzw: Array) -> Array:
    x, y, z, w = xyzw.T
    return np.column_stack([1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)])


def _in_camera(plane: Plane, position_m: Array, rotations: Array) -> Array:
    place = (position_m - plane.camera_position_m) @ plane.camera_axes
    return np.hstack([place, quaternions(plane.camera_axes.T @ rotations)])


def _in_world(plane: Plane, angle: Array, has_head: Array) -> tuple[Array, Array, Array]:
    """Yaw and direction; and which were reversed, so that the yaw of a part with no known head is in (-pi/2, pi/2]."""
    ahead = axes(angle)[:, :, 0] @ plane.axes[:2]
    whole = wrap(np.arctan2(ahead[:, 1], ahead[:, 0]))
    yaw = np.where(has_head, whole, wrap(whole, np.pi))
    is_reversed = np.abs(yaw - whole) > 1
    return yaw, np.where(is_reversed[:, None], -ahead, ahead), is_reversed
