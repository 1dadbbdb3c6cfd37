"""Parts into and out of part_locator_msgs. The node publishes the very bytes that a replay stores."""

from collections.abc import Callable
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import Any

import numpy as np
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from part_locator.arrays import Array
from part_locator.parts import METRIC_FIELDS, PIXEL_FIELDS, VELOCITY_FIELDS, Parts

PART, PART_ARRAY = "part_locator_msgs/msg/Part", "part_locator_msgs/msg/PartArray"
ASSETS = Path(__file__).parents[1] / "assets"


@cache
def typestore() -> Typestore:
    store = get_typestore(Stores.ROS2_HUMBLE)
    for name in (PART, PART_ARRAY):
        store.register(get_types_from_msg((ASSETS / f"{Path(name).name}.msg").read_text(), name))
    return store


def publishable(parts: Parts) -> Parts:
    """Without any part that has a number which is not finite. NaN in a velocity only means that it is not known."""
    names = [name for name in PIXEL_FIELDS + METRIC_FIELDS if name not in VELOCITY_FIELDS]
    numbers = [
        each for name in names if isinstance(each := getattr(parts, name), np.ndarray) and each.dtype.kind == "f"
    ]
    if np.isfinite(np.concatenate([*numbers, *parts.hull], axis=None)).all():
        return parts
    rows = zip(*numbers, parts.hull, strict=True)
    return parts[np.array([np.isfinite(np.concatenate(row, axis=None)).all() for row in rows])]


def serialize(parts: Parts, header: Any, size: tuple[int, int]) -> bytes:
    """A PartArray in CDR, under the image's header."""
    store, makers, unset = typestore(), _makers(), {} if parts.plane_frame_id else _unset()
    columns = [
        repeat(unset[name]) if name in unset else makers.get(name, np.ndarray.tolist)(getattr(parts, name))
        for name, _ in store.fielddefs[PART][1]
    ]
    order = parts.pick_order.astype(np.uint32)
    message = store.types[PART_ARRAY](
        header, *size, parts.plane_frame_id, list(map(store.types[PART], *columns)), order
    )
    return bytes(store.serialize_cdr(message, PART_ARRAY))


def part_to_dict(part: Any, is_calibrated: bool) -> dict[str, Any]:
    """A Part of rclpy or of rosbags, with the keys of `Parts.to_dicts`."""
    values = {name: _plain(getattr(part, name), 2) for name in PIXEL_FIELDS}
    values |= {name: _plain(getattr(part, name), 4) for name in METRIC_FIELDS if is_calibrated}
    values |= {name: values[name] or None for name in VELOCITY_FIELDS if name in values}
    return values | {"class": values.pop("class_name"), "hull": np.reshape(values["hull"], (-1, 2)).tolist()}


def _plain(value: Any, axes: int) -> Any:
    if hasattr(value, "x"):
        return [getattr(value, axis) for axis in "xyzw"[:axes] if hasattr(value, axis)]
    if isinstance(value, list):
        return [_plain(each, axes) for each in value]
    return value.tolist() if hasattr(value, "tolist") else value


@cache
def _makers() -> dict[str, Callable[[Any], list[Any]]]:
    """For the fields that are no plain numbers or strings: from a column of `Parts` to each message's value."""
    types: dict[str, Any] = typestore().types
    pixel, point, turn = (types[f"geometry_msgs/msg/{name}"] for name in ("Point32", "Point", "Quaternion"))

    def pixels(rows: Array) -> list[Any]:
        return [pixel(x, y, 0.0) for x, y in rows.tolist()]

    def points(rows: Array) -> list[Any]:
        return [point(*row) for row in rows.tolist()]

    def velocities(rows: Array) -> list[Array]:
        lengths = np.isfinite(rows).all(1) * rows.shape[1]
        return [row[:length] for row, length in zip(rows.astype(np.float32), lengths.tolist(), strict=True)]

    return {
        "hull": lambda hulls: [hull.astype(np.float32).ravel() for hull in hulls],
        "box": lambda boxes: list(boxes.astype(np.float32)),
        "corners": lambda corners: list(map(pixels, corners)),
        "corners_m": lambda corners: list(map(points, corners)),
        **dict.fromkeys(("center", "centroid", "grasp_center"), pixels),
        **dict.fromkeys(("position_m", "grasp_position_m"), points),
        **dict.fromkeys(("orientation", "grasp_orientation"), lambda rows: [turn(*row) for row in rows.tolist()]),
        **dict.fromkeys(VELOCITY_FIELDS, velocities),
    }


@cache
def _unset() -> dict[str, Any]:
    """The quaternions are all zero, which no library takes for a turn."""
    sizes = {"position_m": 3, "grasp_position_m": 3, "orientation": 4, "grasp_orientation": 4}
    zeros = {name: _makers()[name](np.zeros((1, size)))[0] for name, size in sizes.items()}
    empty = {"yaw_kind": "", "corners_m": [], "velocity_mps": np.zeros(0, np.float32)}
    return dict.fromkeys(METRIC_FIELDS, 0.0) | zeros | empty
