"""Place a hull's vertices to a fraction of a pixel.

Canny's edges are whole pixels of a blurred tile, whose blur has worn down tips and corners. The frame has them sharp.
Points and directions here are complex numbers, x + iy.
"""

import cv2
import numpy as np

from part_locator.arrays import Array

STEP = 0.4
OFFSETS = np.arange(-7, 11) * STEP  # In tile pixels, outwards.
MAX_STEP_PX = 1.2
MIN_STEP_IN_GREY = 4
_PREFERENCE = np.exp(-(OFFSETS[2:-2] ** 2) / 8)  # Of two like changes, the nearer is taken.


def corner_geometry(vertices: Array, ends: Array) -> tuple[Array, Array, Array]:
    """For hulls laid end to end: each vertex's outward direction, its hull's turn there, and the side that follows."""
    following = np.arange(1, len(vertices) + 1)
    following[ends - 1] = 0, *ends[:-1]
    after = vertices[following] - vertices
    before = np.empty_like(after)
    before[following] = after
    turn = np.angle(after * before.conj())
    return np.exp(1j * (np.angle(before) + (turn - np.pi) / 2)), turn, after


def peak_offset(before: Array, middle: Array, after: Array) -> Array:
    """Where the parabola through three evenly spaced samples peaks, in steps from the middle one."""
    return (after - before) / np.maximum(2 * (2 * middle - before - after), 1e-3)


def snap_to_edges(image: Array, points: Array, outward: Array) -> tuple[Array, Array]:
    """Move each point along `outward` (one tile pixel long) to the steepest change near it, if there is one.

    Also returns how steep each change is, in grey levels a pixel.
    """
    line = (points[:, None] + outward[:, None] * OFFSETS).astype(np.complex64)
    samples = cv2.remap(image, line.real, line.imag, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    # The mean of the channels' changes also sees brass on a grey table.
    slope = cv2.transform(cv2.absdiff(samples[:, 2:], samples[:, :-2]).astype(np.float32), np.full((1, 3), 1 / 3))
    inner, middle, outer = slope[:, :-2], slope[:, 1:-1], slope[:, 2:]
    is_edge = middle >= np.maximum(np.maximum(inner, outer), MIN_STEP_IN_GREY)
    best = np.arange(len(points)), (middle * is_edge * _PREFERENCE).argmax(1)
    inner, middle, outer = inner[best], middle[best], outer[best]
    offset = OFFSETS[best[1] + 2] + STEP * peak_offset(inner, middle, outer)
    moved = points + outward * offset * is_edge[best]
    # On a large part the samples lie pixels apart, so a finer search follows.
    if len(coarse := np.flatnonzero(np.abs(outward) * STEP > MAX_STEP_PX)):
        moved[coarse] = snap_to_edges(image, moved[coarse], outward[coarse] / 4)[0]
    return moved, middle * is_edge[best] / np.minimum(2 * STEP * np.abs(outward), 1)
