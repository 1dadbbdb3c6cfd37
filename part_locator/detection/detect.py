"""Run the detector over a frame at one scale, whole or in tiles."""

from collections.abc import Callable
from typing import Any

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import Heads, decode, finite, logit, slot_table
from part_locator.detection.resize import Scale, fit, scale_on_cpu
from part_locator.detection.suppress import Detections, suppress
from part_locator.detection.tiles import Tile, lay_tiles
from part_locator.pyramid import Pyramid

MAX_TILE_SIDE = 2048  # So that 1080p runs whole, and memory does not grow with the frame.
MIN_OVERLAP = 128

Network = Callable[[Any, float], tuple[Array, Array]]  # As `Runtime.detect`.


def detect(
    frame: Pyramid, long_side: int, network: Network, heads: Heads, threshold: float, scale: Scale = scale_on_cpu
) -> Detections:
    """The tiles' cells line up, and each cell is read from one tile. So a part on a seam is merged like any other."""
    strides, anchors = heads[:2]
    image, pixel_size = fit(frame, long_side, max(strides), scale)

    def look_at(pixels: Any) -> tuple[Array, Array]:
        chosen, output = finite(*network(pixels, logit(threshold)))
        return output, slot_table(*pixels.shape[:2], strides, anchors)[chosen]

    def own_rows(tile: Tile) -> tuple[Array, Array]:
        output, slots = look_at(tile.cut(image))
        slots[:, :2] += tile.corner / slots[:, 2:3]
        is_own = tile.owns((slots[:, :2] + 0.5) * slots[:, 2:3])
        return output[is_own], slots[is_own]

    if max(image.shape) <= MAX_TILE_SIDE:
        output, slots = look_at(image)
    else:
        # With this overlap, a cell sees the whole of a part of twice the largest anchor's size.
        overlap = min(max(MIN_OVERLAP, 2 * int(np.max(anchors))), MAX_TILE_SIDE // 2)
        tiles = lay_tiles((image.shape[1], image.shape[0]), MAX_TILE_SIDE, overlap, max(strides))
        output, slots = map(np.concatenate, zip(*map(own_rows, tiles), strict=True))
    return suppress(decode(output, slots, pixel_size, heads), threshold, (frame.width, frame.height), heads.tree)
