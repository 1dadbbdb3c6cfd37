"""Rays that cross a hull's rim all round it, and the frame's pixels along them. Points are complex numbers, x + iy."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.snap import corner_geometry
from part_locator.pyramid import Pyramid

RAYS, SAMPLES = 128, 16
FAN_RADIUS = 6  # Rays lie evenly at this many steps outside the hull, so that they fan out about tips and corners.
_LAPS = np.linspace(0, 1.08, RAYS) % 1  # The ends overlap, so that each place has neighbours on both sides.
_OFFSETS = np.arange(SAMPLES) - (SAMPLES - 1) / 2


class Rays(NamedTuple):
    origin: Array  # (N, RAYS), on the hull
    step: Array  # (N, RAYS), outwards, from one sample to the next

    def at(self, offsets: Array) -> Array:
        return self.origin + offsets * self.step


def cast_rays(hulls: Sequence[Array], steps_px: Array) -> Rays:
    counts = np.array([len(hull) for hull in hulls])
    ends, vertices = np.cumsum(counts), np.concatenate(hulls).astype(float).view(complex)[:, 0]
    outward, turn, side = corner_geometry(vertices, ends)
    radius = FAN_RADIUS * np.repeat(steps_px, counts)
    way = np.append(0, np.cumsum(radius * np.abs(turn) + np.abs(side)))
    wanted = way[ends - counts, None] + _LAPS * (way[ends] - way[ends - counts])[:, None]
    vertex = np.searchsorted(way, wanted, "right") - 1
    past, turn, radius = wanted - way[vertex], turn[vertex], radius[vertex]
    fanned = np.minimum(past / radius, turn)
    direction = outward[vertex] * np.exp(1j * (fanned - turn / 2))
    return Rays(vertices[vertex] + 1j * direction * (past - fanned * radius), direction * steps_px[:, None])


def cut_strips(frame: Pyramid, rays: Rays) -> Array:
    """(N, RAYS, SAMPLES, 3) pixels, each row from inside the hull to outside it."""
    strips = []
    for origin, step in zip(*rays, strict=True):
        level, factor = frame.level_for(abs(step[0]))
        first = (origin - (1 + 1j) * (factor - 1) / 2) / factor
        places = (first[:, None] + step[:, None] * (_OFFSETS / factor)).astype(np.complex64)
        xy = places.view(np.float32).reshape(RAYS, SAMPLES, 2)
        strips.append(cv2.remap(level, xy, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE))
    return np.array(strips)
