"""Place a hull's vertices to a fraction of a pixel.

Canny's edges are whole pixels of a blurred crop, whose blur has worn down tips and corners. The frame has them sharp.
Points and directions here are complex numbers, x + iy.
"""

import cv2
import numpy as np

from part_locator.arrays import Array

STEP = 0.3
OFFSETS = np.arange(-7, 11)[:, None] * STEP  # In crop pixels, outwards.
MAX_STEP_PX = 1.2
MIN_STEP_IN_GREY = 4
_PREFERENCE = np.exp(-(OFFSETS[2:-2] ** 2) / 4).astype(np.float32)  # Of two like changes, the nearer is taken.
_AROUND = np.arange(3)[:, None]
_MEAN = np.full((1, 3), 1 / 3)


def corner_geometry(vertices: Array, ends: Array) -> tuple[Array, Array, Array]:
    """For hulls laid end to end: each vertex's outward direction, its hull's turn there, and the side that follows."""
    following = np.arange(1, len(vertices) + 1)
    following[ends - 1] = 0, *ends[:-1].tolist()
    after = vertices[following] - vertices
    before = np.empty_like(after)
    before[following] = after
    turn = np.angle(after * before.conj())
    return np.exp(1j * (np.angle(before) + (turn - np.pi) / 2)), turn, after


def peak_offset(before: Array, middle: Array, after: Array) -> Array:
    """Where the parabola through three evenly spaced samples peaks, in steps from the middle one."""
    return (after - before) / np.maximum(2 * (2 * middle - before - after), 1e-3)


def snap_to_edges(image: Array, points: Array, outward: Array) -> tuple[Array, Array]:
    """Move each point along `outward` (one crop pixel long) to the steepest change near it, if there is one.

    Also returns how steep each change is, in grey levels a pixel.
    """
    lines = (points + outward * OFFSETS).astype(np.complex64).view(np.float32).reshape(len(OFFSETS), -1, 2)
    samples = cv2.remap(image, lines, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    # The mean of the channels' changes also sees brass on a grey table.
    slope = cv2.transform(cv2.absdiff(samples[2:], samples[:-2]).astype(np.float32), _MEAN)
    is_edge = slope[1:-1] >= np.maximum(np.maximum(slope[:-2], slope[2:]), MIN_STEP_IN_GREY)
    best, each = (slope[1:-1] * is_edge * _PREFERENCE).argmax(0), np.arange(len(points))
    (inner, middle, outer), is_edge = slope[best + _AROUND, each], is_edge[best, each]
    offset = OFFSETS.item(2) + STEP * (best + peak_offset(inner, middle, outer))
    return points + outward * (offset * is_edge), middle * is_edge / np.minimum(2 * STEP * np.abs(outward), 1)


def refine(image: Array, snapped: Array, outward: Array) -> Array:
    """In place. On a large part the samples lie pixels apart, so finer searches follow."""
    while len(coarse := (np.abs(outward) > MAX_STEP_PX / STEP).nonzero()[0]):
        outward = outward / 4
        snapped[coarse] = snap_to_edges(image, snapped[coarse], outward[coarse])[0]
    return snapped
