"""Meshes of screws, nuts and washers from parameters, lying as they rest on the plane z = 0."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array

_AROUND = np.linspace(0, 2 * np.pi, 36, endpoint=False)
_HEXAGON = 1 / np.cos(_AROUND % (np.pi / 3) - np.pi / 6)  # The radius all round, where the flats are at 1.
HEADS = ("hex", "socket", "pan", "countersunk")

Ring = tuple[float | Array, float | Array]  # Position along the axis, and radius: one for all round, or one an angle.


class Mesh(NamedTuple):
    vertices: Array  # (V, 3)
    faces: Array  # (F, 3)


def washer(diameter: float, hole: float, thickness: float) -> Mesh:
    inner, outer, bevel = hole / 2, diameter / 2, thickness / 4
    top = [(thickness - bevel, outer), (thickness, outer - bevel), (thickness, inner)]
    return _revolve([(0, inner), (0, outer), *top, (0, inner)])


def nut(across_flats: float, hole: float, height: float) -> Mesh:
    flats, bore = across_flats / 2, hole / 2
    chamfer = 0.6 * flats * (_HEXAGON - 0.95)
    outside: list[Ring] = [(0, 0.95 * flats), (chamfer, flats * _HEXAGON), (height - chamfer, flats * _HEXAGON)]
    return _revolve(
        [(0, bore), *outside, (height, 0.95 * flats), (height, 1.15 * bore), (0.9 * height, bore), (0, bore)]
    )


def screw(diameter: float, length: float, head: str, pointed: bool, plain_share: float = 0.0) -> Mesh:
    """Along x, with its tip towards +x. `plain_share` of the shank has no thread."""
    r = diameter / 2
    heads: dict[str, list[Ring]] = {
        "hex": [(-1.3 * r, 1.45 * r), (-1.15 * r, 1.6 * r * _HEXAGON), (0, 1.6 * r * _HEXAGON)],
        "socket": [(-2 * r, 1.35 * r), (-1.85 * r, 1.55 * r), (0, 1.55 * r)],
        "pan": [(-1.3 * r, 0.5 * r), (-1.1 * r, 1.3 * r), (-0.6 * r, 1.9 * r), (-0.3 * r, 2 * r), (0, 2 * r)],
        "countersunk": [(-1.1 * r, 1.95 * r), (-0.85 * r, 1.95 * r)],
    }
    rings: list[Ring] = [(heads[head][0][0], 0), *heads[head], (0, 0.85 * r)]
    pitch, depth = (0.9 * r, 0.35) if pointed else (0.36 * r, 0.2)
    for along in np.linspace(plain_share * length, length, int(6 * length / pitch)):
        crest = np.abs(2 * ((along / pitch + _AROUND / (2 * np.pi)) % 1) - 1) ** (2 if pointed else 1)
        taper = min(1, 0.08 + (length - along) / (3 * r)) if pointed else min(1, 0.8 + (length - along) / r)
        rings.append((along, r * taper * (1 - depth + depth * crest)))
    mesh = _revolve([*rings, (length, 0)])

    # It tips until head and shank both touch the table, which is where its middle is lowest.
    y, z, x = (mesh.vertices - [0, 0, 0.4 * length]).T
    tilts = np.linspace(0, 0.5, 40)[:, None]
    heights = z * np.cos(tilts) - x * np.sin(tilts)
    best = heights.min(1).argmax()
    along_table = x * np.cos(tilts[best]) + z * np.sin(tilts[best])
    return Mesh(np.column_stack([along_table, y, heights[best] - heights[best].min()]), mesh.faces)


def _random_screw(size: float, rng: np.random.Generator) -> Mesh:
    head = HEADS[rng.integers(len(HEADS))]
    pointed = head in {"pan", "countersunk"} and rng.random() < 0.7
    length = size * np.exp(rng.uniform(np.log(2.8), np.log(14 if pointed else 9)))
    return screw(size * (0.75 if pointed else 1), length, head, pointed, max(0, rng.uniform(-0.4, 0.45)))


# Each makes a part for a thread of about this diameter.
RANDOM_FASTENERS: dict[str, Callable[[float, np.random.Generator], Mesh]] = {
    "screw": _random_screw,
    "nut": lambda size, rng: nut(2 * size, size * rng.uniform(0.95, 1.25), size * rng.uniform(0.6, 1.1)),
    "washer": lambda size, rng: washer(size * rng.uniform(2.2, 3.6), 1.25 * size, size * rng.uniform(0.12, 0.28)),
}


def _revolve(rings: list[Ring]) -> Mesh:
    """A surface about the z axis through these rings."""
    count = len(_AROUND)
    z, radius = (np.array([np.broadcast_to(value, count) for value in column]) for column in zip(*rings, strict=True))
    vertices = np.stack([radius * np.cos(_AROUND), radius * np.sin(_AROUND), z], -1).reshape(-1, 3)
    here = np.arange((len(rings) - 1) * count).reshape(-1, count)
    beside = np.roll(here, -1, 1)
    faces = np.stack([here, beside, beside + count, here, beside + count, here + count], -1)
    return Mesh(vertices, faces.reshape(-1, 3))
