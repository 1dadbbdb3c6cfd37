"""Parts into and out of messages."""

import array
from typing import Any

import numpy as np
from geometry_msgs.msg import Point32
from part_locator_msgs.msg import Part, PartArray
from sensor_msgs.msg import Image

from part_locator.parts import Parts

_PLAIN_FIELDS = ("class_name", "score", "length", "width", "angle", "angle_kind", "edge_confirmed", "cut_by_border")


def to_message(parts: Parts, image: Image) -> PartArray:
    """Under the image's header. A part with a number that is not finite is left out."""
    numbers = [
        parts.score,
        parts.box,
        parts.corners.reshape(-1, 8),
        parts.center,
        parts.length,
        parts.width,
        parts.angle,
    ]
    is_finite = np.isfinite(np.column_stack(numbers)).all(1)
    # tolist() gives Python's own types. rclpy refuses numpy's, or aborts on them.
    plain = zip(*(getattr(parts, name).tolist() for name in _PLAIN_FIELDS), strict=True)
    messages = [
        Part(
            **dict(zip(_PLAIN_FIELDS, values, strict=True)),
            corners=[Point32(x=x, y=y) for x, y in corners],
            center=Point32(x=center[0], y=center[1]),
            box=box,
            hull=array.array("f", hull.astype(np.float32).tobytes()),
        )
        for values, corners, center, box, hull, finite in zip(
            plain,
            parts.corners.tolist(),
            parts.center.tolist(),
            parts.box.astype(np.float32),
            parts.hull,
            is_finite,
            strict=True,
        )
        if finite and np.isfinite(hull).all()
    ]
    return PartArray(header=image.header, image_width=image.width, image_height=image.height, parts=messages)


def part_to_dict(part: Part) -> dict[str, Any]:
    """With the keys of `Parts.to_dicts`."""
    values = {name: getattr(part, name) for name in _PLAIN_FIELDS}
    return values | {
        "class": values.pop("class_name"),
        "corners": [[corner.x, corner.y] for corner in part.corners],
        "center": [part.center.x, part.center.y],
        "box": part.box.tolist(),
        "hull": np.reshape(part.hull, (-1, 2)).tolist(),
    }
