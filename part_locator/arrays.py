"""Array types, and the limits on a frame."""

from typing import TypeAlias

import numpy as np

from part_locator.errors import PartLocatorError

Array: TypeAlias = np.ndarray

MAX_PIXELS = 100_000_000
MAX_SIDE = 32_000  # OpenCV's warps address pixels with 16 bits.


def check_frame_size(width: int, height: int) -> None:
    if width < 1 or height < 1:
        raise PartLocatorError(f"the frame is empty ({width}x{height})")
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE:
        raise PartLocatorError(
            f"the frame is {width}x{height}; the limit is {MAX_PIXELS // 10**6} megapixels and {MAX_SIDE} px a side"
        )
