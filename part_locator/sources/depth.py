"""16-bit pixels to 8."""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError

SENSOR_DEPTHS = (8, 10, 12, 14, 16)
BLACK_BELOW = 4
BIT_DEPTH_HELP = "Bits in use in 16-bit pixels; 0 takes the fewest that hold each frame's brightest pixel"


def to_8_bits(image: Array, bit_depth: int) -> Array:
    """Cameras put 10 or 12 bits into 16. A frame that `bit_depth` would turn black or white is an error."""
    if image.dtype == np.uint8:
        return image
    if image.dtype != np.uint16:
        raise PartLocatorError(f"{image.dtype} pixels are not supported; use 8 or 16 unsigned bits")
    brightest = int(image.max())
    depth = bit_depth or next(bits for bits in SENSOR_DEPTHS if brightest < 2**bits)
    gain = 255 / (2**depth - 1)
    if brightest >= 2**depth or 0 < brightest * gain < BLACK_BELOW:
        raise PartLocatorError(f"bit_depth {depth} does not suit a frame whose brightest value is {brightest}")
    return cv2.convertScaleAbs(image, alpha=gain)
