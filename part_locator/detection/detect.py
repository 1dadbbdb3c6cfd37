"""Run the detector over a frame at one scale, whole or in tiles."""

from collections.abc import Callable

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import Heads, decode, logit, slot_table
from part_locator.detection.resize import fit
from part_locator.detection.suppress import Detections, suppress
from part_locator.detection.tiles import lay_tiles
from part_locator.pyramid import Pyramid

MAX_TILE_SIDE = 2048  # So that 1080p runs whole, and memory does not grow with the frame.
MIN_OVERLAP = 128

Network = Callable[[Array, float], tuple[Array, Array]]  # As `Runtime.detect`.


def detect(frame: Pyramid, long_side: int, network: Network, heads: Heads, threshold: float) -> Detections:
    """The tiles' cells line up, and each cell is read from one tile. So a part on a seam is merged like any other."""
    strides, anchors = heads[:2]
    image, pixel_size = fit(frame, long_side, max(strides))
    # With this overlap, a cell sees the whole of a part of twice the largest anchor's size.
    overlap = min(max(MIN_OVERLAP, 2 * int(np.max(anchors))), MAX_TILE_SIDE // 2)
    rows, slots = [], []
    for tile in lay_tiles((image.shape[1], image.shape[0]), MAX_TILE_SIDE, overlap, max(strides)):
        pixels = tile.cut(image)
        chosen, output = network(pixels, logit(threshold))
        table = slot_table(*pixels.shape[:2], strides, anchors)[chosen]
        table[:, :2] += tile.corner / table[:, 2:3]
        is_own = tile.owns((table[:, :2] + 0.5) * table[:, 2:3])
        rows.append(output[is_own])
        slots.append(table[is_own])
    candidates = decode(np.concatenate(rows), np.concatenate(slots), pixel_size, heads)
    return suppress(candidates, threshold, (frame.width, frame.height), heads.tree)
