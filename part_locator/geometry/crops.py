"""Cut each part out along its own axis, into a tile of one size, whatever its size and shape in the frame."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import axes
from part_locator.pyramid import Pyramid

TILE_WIDTH, TILE_HEIGHT = 96, 48
CROP_WIDTH, CROP_HEIGHT = 64, 32  # The outline network's input and output.
_ZOOM = TILE_WIDTH / CROP_WIDTH
_CROP_TO_TILE = np.array([[_ZOOM, 0, (_ZOOM - 1) / 2], [0, _ZOOM, (_ZOOM - 1) / 2], [0, 0, 1]])


class Tiles(NamedTuple):
    images: Array  # (N, TILE_HEIGHT, TILE_WIDTH, 3)
    to_frame: Array  # (N, 2, 3), from a tile's pixels to the frame's

    def crops(self) -> Array:
        """The tiles at the outline network's size."""
        stacked = cv2.resize(self.images.reshape(-1, TILE_WIDTH, 3), (CROP_WIDTH, len(self.images) * CROP_HEIGHT))
        return stacked.reshape(-1, CROP_HEIGHT, CROP_WIDTH, 3)

    def crop_to_frame(self, index: int | list[int]) -> Array:
        return self.to_frame[index] @ _CROP_TO_TILE


def cut_tiles(frame: Pyramid, rough: Array) -> Tiles:
    # A wrong angle moves a long part's ends sideways, so the margin across grows with the length.
    pixel_size = rough[:, 2:4] @ np.array([[1.2, 0.2], [0.2, 1.2]]) / (TILE_WIDTH, TILE_HEIGHT)
    linear = axes(rough[:, 4]) * pixel_size[:, None]
    middle = np.array([[TILE_WIDTH - 1], [TILE_HEIGHT - 1]]) / 2
    to_frame = np.concatenate([linear, rough[:, :2, None] - linear @ middle], 2)

    images = np.empty((len(rough), TILE_HEIGHT, TILE_WIDTH, 3), np.uint8)
    for image, affine, shrink in zip(images, to_frame, pixel_size.min(1).tolist(), strict=True):
        warp(*frame.level_for(shrink), affine, image)
    return Tiles(images, to_frame)


def warp(level: Array, factor: int, to_frame: Array, crop: Array) -> Array:
    """Fill `crop` from a level of the pyramid. A repeated border draws no false edge where the frame ends."""
    to_level = to_frame if factor == 1 else (to_frame - [0, 0, (factor - 1) / 2]) / factor
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(level, to_level, crop.shape[1::-1], crop, flags, cv2.BORDER_REPLICATE)
