"""A mesh made ready to be drawn, dropped and outlined."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import trimesh
from scipy.spatial import ConvexHull

from part_locator.arrays import Array
from part_locator.rendering.shapes.lathe import Mesh, Shape, joined

CREASE = np.radians(32)  # A sharper edge is drawn sharp, and a softer one as a curve.
MAX_PIECES = 5
SURFACE_POINTS = 400
_DIRECTIONS = trimesh.creation.icosphere(1).vertices


class Surface(NamedTuple):
    vertices: Array
    normals: Array
    faces: Array
    is_trim: bool


class Solid:
    """Its origin is its centre of mass."""

    def __init__(self, shape: Shape, scale: float = 1.0) -> None:
        parts = {is_trim: _tidied(joined(meshes), scale) for is_trim, meshes in enumerate(shape) if meshes}
        whole = trimesh.Trimesh(*joined([Mesh(each.vertices, each.faces) for each in parts.values()]), process=False)
        center = whole.center_mass if whole.is_volume else whole.centroid
        self.surfaces = [_shaded(mesh, center, bool(is_trim)) for is_trim, mesh in parts.items()]
        self.points = trimesh.sample.sample_surface(whole, SURFACE_POINTS, seed=0)[0] - center  # Evenly over it.
        self._vertices = np.asarray(whole.vertices) - center
        hull = ConvexHull(self._vertices)
        self.corners = self._vertices[hull.vertices]  # Of its convex hull.
        self._normals, self._heights = hull.equations[:, :3], -hull.equations[:, 3]
        self.size = float(np.ptp(self.corners @ _DIRECTIONS.T, axis=0).max())  # Its greatest extent.

    def resting(self, rng: np.random.Generator) -> Array:
        """A rotation in which it rests on a table. Bouncing favours low poses, so it is the lowest of three."""
        facet = min((self._topple(rng.normal(size=3)) for _ in range(3)), key=lambda facet: self._heights[facet])
        return trimesh.geometry.align_vectors(self._normals[facet], [0, 0, -1])[:3, :3]

    def _topple(self, down: Array) -> int:
        """Lay it on the facet below its centre, until it lies on that facet. Each step lowers the centre."""
        facet = int((self._normals @ down / self._heights).argmax())
        while (
            self._heights[below := int((self._normals @ self._normals[facet] / self._heights).argmax())]
            < self._heights[facet]
        ):
            facet = below
        return facet

    @cached_property
    def pieces(self) -> list[Array]:
        """The corners of a few convex slices along it, which together are close to its shape."""
        points = np.concatenate([self._vertices, self.points])
        spreads, axes = np.linalg.eigh(np.cov(self.points.T))
        along = points @ axes[:, 2]
        cuts = np.linspace(along.min(), along.max(), min(round((spreads[2] / spreads[1]) ** 0.5), MAX_PIECES) + 1)
        overlap = 0.1 * (cuts[1] - cuts[0])
        slices = [points[(along >= low - overlap) & (along <= high + overlap)] for low, high in pairwise(cuts)]
        return [
            each[np.unique((each @ _DIRECTIONS.T).argmax(0))] for each in slices if len(each) >= SURFACE_POINTS / 50
        ]


def _tidied(mesh: Mesh, scale: float) -> trimesh.Trimesh:
    tidy = trimesh.Trimesh(mesh.vertices * scale, mesh.faces)
    tidy.update_faces(tidy.area_faces > 1e-9 * tidy.area_faces.max())
    tidy.remove_unreferenced_vertices()
    return tidy


def _shaded(mesh: trimesh.Trimesh, center: Array, is_trim: bool) -> Surface:
    """The corners of faces that meet softly share a vertex, and its normal."""
    is_soft = mesh.face_adjacency_angles < CREASE
    faces, ends = mesh.face_adjacency[is_soft][:, None], mesh.face_adjacency_edges[is_soft][..., None, None]
    links = 3 * faces + (np.asarray(mesh.faces)[faces] == ends).argmax(-1)
    vertex = trimesh.graph.connected_component_labels(links.reshape(-1, 2), mesh.faces.size)
    vertices, normals = np.zeros((2, vertex.max() + 1, 3))
    vertices[vertex] = mesh.triangles.reshape(-1, 3) - center
    np.add.at(normals, vertex, np.repeat(mesh.triangles_cross, 3, 0))
    return Surface(vertices, trimesh.util.unitize(normals), vertex.reshape(-1, 3), is_trim)


class Placed(NamedTuple):
    """A solid on the table, whose top is the plane z = 0."""

    solid: Solid
    scale: float
    rotation: Array
    position: Array

    def carry(self, points: Array) -> Array:
        """From the solid's own coordinates to the table's."""
        return points @ (self.scale * self.rotation.T) + self.position
