"""Cut each part out along its own axis, into a crop of one size, whatever its size and shape in the frame."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.pyramid import Pyramid

CROP_WIDTH, CROP_HEIGHT = CROP_SIZE = 64, 32  # The outline network's input and output.
MARGIN = 0.2  # Of the length and the width together, since a wrong angle moves a long part's ends sideways.


class Crops(NamedTuple):
    images: Array  # (N, height, width, 3)
    to_frame: Array  # (N, 2, 3), from a crop's pixels to the frame's


def cut_crops(frame: Pyramid, boxes: Array, size_wh: tuple[int, int] = CROP_SIZE) -> Crops:
    """One for each oriented box."""
    to_frame, factors = place_crops(frame, boxes, size_wh)
    images = np.empty((len(boxes), *size_wh[::-1], 3), np.uint8)
    for image, affine, factor in zip(images, to_frame, factors, strict=True):
        warp(frame.level(factor), factor, affine, image)
    return Crops(images, to_frame)


def place_crops(frame: Pyramid, boxes: Array, size_wh: tuple[int, int] = CROP_SIZE) -> tuple[Array, list[int]]:
    """Each crop's `to_frame`, and the factor of the level that it is cut from."""
    (columns, rows), entries, factors = size_wh, [], []
    right, down = (columns - 1) / 2, (rows - 1) / 2
    for x, y, length, width, angle in boxes.tolist():
        margin, cos, sin = MARGIN * (length + width), math.cos(angle), math.sin(angle)
        along, across = (length + margin) / columns, (width + margin) / rows
        entries += [along * cos, across * sin, x - right * along * cos - down * across * sin]
        entries += [-along * sin, across * cos, y + right * along * sin - down * across * cos]
        factors.append(frame.factor_for(min(along, across)))
    return np.array(entries).reshape(-1, 2, 3), factors


def warp(level: Array, factor: int, to_frame: Array, crop: Array) -> Array:
    """Fill `crop` from a level of the pyramid. A repeated border draws no false edge where the frame ends."""
    to_level = to_frame if factor == 1 else (to_frame - [0, 0, (factor - 1) / 2]) / factor
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(level, to_level, crop.shape[1::-1], crop, flags, cv2.BORDER_REPLICATE)
