"""Cut each part out along its own axis, at one scale across, whatever its size in the frame."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.angles import axes
from part_locator.pyramid import Pyramid

TILE_HEIGHT = 64
CROP_WIDTH, CROP_HEIGHT = 64, 32  # The outline network's input and output.


class Tiles(NamedTuple):
    images: list[Array]  # BGR, TILE_HEIGHT high and as wide as the part is long, with square pixels
    to_frame: Array  # (N, 2, 3), from a tile's pixels to the frame's

    def crops(self) -> Array:
        """The tiles squeezed to the outline network's size."""
        return np.array([cv2.resize(image, (CROP_WIDTH, CROP_HEIGHT)) for image in self.images])

    def crop_to_frame(self, index: int) -> Array:
        x, y = self.images[index].shape[1] / CROP_WIDTH, TILE_HEIGHT / CROP_HEIGHT
        return self.to_frame[index] @ np.array([[x, 0, (x - 1) / 2], [0, y, (y - 1) / 2], [0, 0, 1]])


def cut_tiles(frame: Pyramid, rough: Array) -> Tiles:
    length, width, angle = rough[:, 2:].T
    # A wrong angle moves a long part's ends sideways, so the margin across grows with the length.
    along, across = 1.2 * length + 0.2 * width, 1.2 * width + 0.2 * length
    pixel_size = across / TILE_HEIGHT
    widths = np.rint(along / pixel_size).astype(int)
    linear = axes(angle) * pixel_size[:, None, None]
    middle = np.column_stack([widths - 1, np.full(len(rough), TILE_HEIGHT - 1)])[:, :, None] / 2
    to_frame = np.concatenate([linear, rough[:, :2, None] - linear @ middle], 2)

    images = []
    for affine, shrink, tile_width in zip(to_frame, pixel_size.tolist(), widths.tolist(), strict=True):
        source, factor = frame.level_for(shrink)
        to_source = affine if factor == 1 else (affine - [0, 0, (factor - 1) / 2]) / factor
        # A repeated border draws no false edge where the frame ends.
        flags, border = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.BORDER_REPLICATE
        images.append(cv2.warpAffine(source, to_source, (tile_width, TILE_HEIGHT), flags=flags, borderMode=border))
    return Tiles(images, to_frame)
