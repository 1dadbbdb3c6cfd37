"""ROS image messages as BGR. The node and bags share this, so that a replay sees the pixels that the node saw."""

import re
from collections.abc import Callable
from typing import Any

import cv2
import numpy as np
from rosbags.image.image import ImageError, convert_color, to_cvtype

from part_locator.arrays import Array, check_frame_size
from part_locator.cell.camera import Camera, Shot
from part_locator.errors import PartLocatorError
from part_locator.sources.depth import to_8_bits
from part_locator.sources.pictures import decode_picture

RAW, COMPRESSED = IMAGE_TYPES = "sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage"
CAMERA_INFO = "sensor_msgs/msg/CameraInfo"

# Encodings that name no colour order are read as OpenCV would hold them.
_UNNAMED = {"8UC1": "mono8", "8UC3": "bgr8", "8UC4": "bgra8", "16UC1": "mono16", "16UC3": "bgr16", "16UC4": "bgra16"}


def info_topic_of(image_topic: str) -> str:
    """Beside the image, as image_transport has it."""
    return re.sub("[^/]*$", "camera_info", image_topic.removesuffix("/compressed"), count=1)


def shot_of(header: Any, camera: Camera | None = None) -> Shot:
    return Shot(header.stamp.sec + header.stamp.nanosec / 1e9, header.frame_id, camera)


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


def decode_message(message: Any, bit_depth: int = 0, unpack_raw: Callable[[Any], Array] = unpack) -> Array:
    """An Image or a CompressedImage."""
    if not hasattr(message, "format"):
        return to_bgr(unpack_raw(message), message.encoding, bit_depth)
    # image_transport writes a format as "rgb8; jpeg compressed bgr8": what the camera gave, then what was packed.
    source, _, packed = message.format.partition(";")
    if "compressedDepth" in packed:
        raise PartLocatorError(f"{message.format!r} is a depth image")
    image = decode_picture(message.data.tobytes(), bit_depth)
    if source.startswith("bayer_") and "compressed bgr" not in packed:
        return to_bgr(np.ascontiguousarray(image[..., 0]), source)
    return to_bgr(image, "rgb8") if "compressed rgb" in packed else image


def to_bgr(pixels: Array, encoding: str, bit_depth: int = 0) -> Array:
    try:
        return convert_color(to_8_bits(pixels, bit_depth), re.sub("16$", "8", _UNNAMED.get(encoding, encoding)), "bgr8")
    except (ImageError, cv2.error) as error:
        raise PartLocatorError(f"cannot convert {pixels.shape[1]}x{pixels.shape[0]} {encoding} to colour") from error
