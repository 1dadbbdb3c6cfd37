"""A frame at full, half, quarter... size, so that shrinking it or a crop of it does not alias."""

import cv2
import numpy as np

from part_locator.arrays import Array, check_frame_size
from part_locator.errors import PartLocatorError


class Pyramid:
    """Levels are made on first use. A level's pixel is `factor` of the frame's wide, which is a power of two."""

    def __init__(self, image: Array) -> None:
        self.image = _as_bgr(image)
        self.height, self.width = self.image.shape[:2]
        self._levels = {1: self.image}  # Two threads that make a level at once do no harm.

    def factor_for(self, shrink: float) -> int:
        """That of the smallest level that is at most `shrink` times smaller than the frame."""
        return 1 if shrink < 2 else 1 << int(min(shrink, self.height, self.width)).bit_length() - 1

    def level(self, factor: int) -> Array:
        if factor not in self._levels:
            width, height = self.width // factor, self.height // factor
            even = self.level(factor // 2)[: 2 * height, : 2 * width]
            self._levels[factor] = cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)
        return self._levels[factor]

    def level_for(self, shrink: float) -> tuple[Array, int]:
        return self.level(factor := self.factor_for(shrink)), factor


def _as_bgr(image: Array) -> Array:
    if not isinstance(image, np.ndarray):
        raise PartLocatorError(f"expected an image as a numpy array, got {type(image).__name__}")
    if image.dtype != np.uint8 or image.ndim < 2 or image.shape[2:] not in {(), (1,), (3,), (4,)}:
        raise PartLocatorError(f"expected a uint8 BGR, BGRA or grey image, got {image.dtype} of shape {image.shape}")
    check_frame_size(image.shape[1], image.shape[0])
    if image.shape[2:] == (3,):
        return np.ascontiguousarray(image)
    return cv2.cvtColor(image, cv2.COLOR_BGRA2BGR if image.shape[2:] == (4,) else cv2.COLOR_GRAY2BGR)
