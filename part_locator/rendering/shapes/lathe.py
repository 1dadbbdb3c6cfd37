"""The few surfaces that all built-in shapes are made of. They may run into each other, as only their outside shows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array

AROUND = np.linspace(0, 2 * np.pi, 49)
Ring = tuple[float | Array, float | Array]  # Height and radius: each is one for all round, or one for each angle.


class Mesh(NamedTuple):
    vertices: Array  # (V, 3)
    faces: Array  # (F, 3)


class Shape(NamedTuple):
    body: Sequence[Mesh]
    trim: Sequence[Mesh] = ()  # Of plastic, whatever the body is made of: a seal, an insert or a handle.


def polygon(sides: int, around: Array = AROUND) -> Array:
    """The radius at each angle, where the flats are at 1."""
    return 1 / np.cos(around % (2 * np.pi / sides) - np.pi / sides)


def revolve(rings: Sequence[Ring], around: Array = AROUND, twist: float = 0.0) -> Mesh:
    """A surface about the z axis through these rings. It turns by `twist` for each unit of height."""
    columns = zip(*rings, strict=True)
    z, radius = (np.array([np.broadcast_to(value, len(around)) for value in column]) for column in columns)
    angle = around + twist * z
    return _sheet(np.stack([radius * np.cos(angle), radius * np.sin(angle), z], -1))


def ring(inner: float | Array, outer: float | Array, low: float, high: float, bevel: float = 0.0) -> Mesh:
    """A tube whose outer edges are bevelled. With `inner` at 0, a rod."""
    outside = [(low, outer - bevel), (low + bevel, outer), (high - bevel, outer), (high, outer - bevel)]
    return revolve([(low, inner), *outside, (high, inner), (low, inner)])


def sweep(path: Array, radii: float | Array, sides: int = 10, flatness: float = 1.0) -> Mesh:
    """A closed rod along (K, 3) points that run roughly level. `flatness` is its height over its width."""
    along = np.gradient(path, axis=0)
    beside = np.cross([0, 0, 1], along)
    beside /= np.linalg.norm(beside, axis=1, keepdims=True)
    angle = np.linspace(0, 2 * np.pi, sides + 1)[:, None] + np.pi / sides
    section = np.cos(angle) * beside[:, None] + np.sin(angle) * [0, 0, flatness]
    rows = path[:, None] + np.reshape(radii, (-1, 1, 1)) * section
    first, last = (np.broadcast_to(path[end], (1, sides + 1, 3)) for end in (0, -1))
    return _sheet(np.concatenate([first, rows, last]))


def ball(center: Sequence[float] | Array, radii: float | Sequence[float] | Array, rows: int = 7) -> Mesh:
    polar = np.linspace(0, np.pi, rows)
    unit = revolve(list(zip(-np.cos(polar), np.sin(polar), strict=True)), np.linspace(0, 2 * np.pi, 2 * rows - 1))
    return Mesh(unit.vertices * radii + center, unit.faces)


def block(low: Sequence[float], high: Sequence[float]) -> Mesh:
    cube = revolve([(0, 0), (0, 0.5**0.5), (1, 0.5**0.5), (1, 0)], np.pi / 4 + np.linspace(0, 2 * np.pi, 5))
    return Mesh((cube.vertices + np.array([0.5, 0.5, 0])) * np.subtract(high, low) + low, cube.faces)


def about_z(mesh: Mesh, count: int) -> list[Mesh]:
    """Copies, evenly all round."""
    x, y, z = mesh.vertices.T
    places = [(x + 1j * y) * np.exp(2j * np.pi * step / count) for step in range(count)]
    return [Mesh(np.column_stack([place.real, place.imag, z]), mesh.faces) for place in places]


def joined(meshes: Sequence[Mesh]) -> Mesh:
    firsts = np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)])
    faces = [mesh.faces + first for mesh, first in zip(meshes, firsts, strict=False)]
    return Mesh(np.concatenate([mesh.vertices for mesh in meshes]), np.concatenate(faces))


def _sheet(grid: Array) -> Mesh:
    rows, columns = grid.shape[:2]
    here = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1]
    faces = np.stack([here, here + 1, here + 1 + columns, here, here + 1 + columns, here + columns], -1)
    return Mesh(grid.reshape(-1, 3), faces.reshape(-1, 3))
