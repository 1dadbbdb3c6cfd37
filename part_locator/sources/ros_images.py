"""ROS image messages as BGR. The node and bags share this, so that a replay sees the pixels that the node saw."""

import re
from typing import Any

import cv2
import numpy as np
from rosbags.image.image import ImageError, convert_color, to_cvtype

from part_locator.arrays import Array, check_frame_size
from part_locator.errors import PartLocatorError
from part_locator.sources.depth import to_8_bits

# Encodings that name no colour order are read as OpenCV would hold them.
_UNNAMED = {"8UC1": "mono8", "8UC3": "bgr8", "8UC4": "bgra8", "16UC1": "mono16", "16UC3": "bgr16", "16UC4": "bgra16"}


def unpack(message: Any) -> Array:
    """A view of a sensor_msgs/Image's pixels that honours its step and byte order."""
    check_frame_size(message.width, message.height)
    try:
        _, _, type_name, channels = to_cvtype(message.encoding)
    except ImageError as error:
        raise PartLocatorError(f"encoding {message.encoding!r} is not supported") from error
    native = np.dtype(type_name)
    rows = message.height * 3 // 2 if message.encoding in {"nv12", "nv21"} else message.height
    pixel = channels * native.itemsize
    if message.step < message.width * pixel or len(message.data) < rows * message.step:
        raise PartLocatorError(
            f"{len(message.data)} bytes with a step of {message.step} are too few "
            f"for {message.width}x{message.height} {message.encoding}"
        )
    stored = native.newbyteorder(">" if message.is_bigendian else "<")
    strides = (message.step, pixel, native.itemsize)
    pixels: Array = np.ndarray((rows, message.width, channels), stored, message.data, strides=strides)
    return np.require(pixels[..., 0] if channels == 1 else pixels, native, ["ALIGNED"])


def to_bgr(pixels: Array, encoding: str, bit_depth: int = 0) -> Array:
    try:
        return convert_color(to_8_bits(pixels, bit_depth), re.sub("16$", "8", _UNNAMED.get(encoding, encoding)), "bgr8")
    except (ImageError, cv2.error) as error:
        raise PartLocatorError(f"cannot convert {pixels.shape[1]}x{pixels.shape[0]} {encoding} to colour") from error
