"""Lay solids on the table: apart, touching or in a pile."""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.rendering.eye import Eye
from part_locator.rendering.piles import settle
from part_locator.rendering.solids import Placed, Solid

Arrangement = Literal["separate", "touching", "piled"]
TRIES = 20
LONER_CHANCE, ALONGSIDE_CHANCE = 0.25, 0.5


class Layout:
    """`placed` grows with each solid that finds room."""

    def __init__(self, camera: Eye, rng: np.random.Generator) -> None:
        self.placed: list[Placed] = []
        self._camera, self._rng = camera, rng
        self._footprints: list[Array] = []

    def add_apart(self, solid: Solid, scale: float, gap: float, is_whole: bool) -> bool:
        """At least `gap` from the others and, if it must be whole, from the frame's border."""
        resting, margin = solid.resting(self._rng), gap * polygons.box_polygon(np.array([-1, -1, 1, 1]))
        for _ in range(TRIES):
            placed = self._put(solid, scale, resting, self._anywhere())
            seen = self._camera.project(placed.carry(solid.corners))
            if is_whole and ((seen < gap) | (seen > np.array(self._camera.size_wh) - 1 - gap)).any():
                continue
            if self._is_free(polygons.convex_hull((_footprint(placed)[:, None] + margin).reshape(-1, 2))):
                return self._keep(placed)
        return False

    def add_touching(self, solid: Solid, scale: float) -> bool:
        """Pushed against another, often side by side with it."""
        rng = self._rng
        if not self.placed or rng.random() < LONER_CHANCE:
            return self.add_apart(solid, scale, 0, False)
        index = rng.integers(len(self.placed))
        center, towards = self.placed[index].position[:2], rng.uniform(0, 2 * np.pi)
        placed = self._put(solid, scale, solid.resting(rng), center)
        if rng.random() < ALONGSIDE_CHANCE:
            axis = _long_axis(self._footprints[index])
            turn = axis - _long_axis(_footprint(placed)) + np.pi * rng.integers(2) + rng.normal(0, 0.08)
            placed = placed._replace(rotation=_about_z(turn) @ placed.rotation)
            towards = axis + rng.choice([-1, 1]) * rng.normal(np.pi / 2, 0.5)
        way, footprint = np.array([np.cos(towards), np.sin(towards)], np.float32), _footprint(placed)
        near, far = 0.0, float(max(self._camera.size_wh))
        while far - near > 0.5:
            middle = (near + far) / 2
            near, far = (near, middle) if self._is_free(footprint + middle * way) else (middle, far)
        return self._keep(placed._replace(position=placed.position + np.append(far * way, 0)))

    def add_pile(self, solids: Sequence[Solid], scale: float) -> None:
        """Dropped one over the other, about one place."""
        rng, first = self._rng, len(self.placed)
        center = self._anywhere() / 2
        radius = rng.uniform(0.22, 0.55) * scale * np.sqrt(sum(solid.size**2 for solid in solids))
        for solid in solids:
            offset = radius * np.sqrt(rng.random()) * _about_z(rng.uniform(0, 2 * np.pi))[0, :2]
            placed = self._put(solid, scale, solid.resting(rng), center + offset)
            own = _footprint(placed)
            beneath = [
                each
                for each, other in zip(self.placed, self._footprints, strict=True)
                if polygons.shared_area(own, other)
            ]
            placed.position[2] += max((each.carry(each.solid.corners)[:, 2].max() for each in beneath), default=0)
            self._keep(placed)
        if solids:
            self.placed[first:] = settle(self.placed[first:])
            self._footprints[first:] = map(_footprint, self.placed[first:])

    def _anywhere(self) -> Array:
        return self._camera.on_table(self._rng.random((1, 2)) * self._camera.size_wh)[0]

    def _put(self, solid: Solid, scale: float, resting: Array, at_xy: Array) -> Placed:
        rotation = _about_z(self._rng.uniform(0, 2 * np.pi)) @ resting
        return Placed(solid, scale, rotation, np.append(at_xy, -scale * (solid.corners @ rotation[2]).min()))

    def _is_free(self, footprint: Array) -> bool:
        return not any(polygons.shared_area(footprint, other) for other in self._footprints)

    def _keep(self, placed: Placed) -> bool:
        self.placed.append(placed)
        self._footprints.append(_footprint(placed))
        return True


def _footprint(placed: Placed) -> Array:
    hull = polygons.convex_hull(placed.carry(placed.solid.corners)[:, :2])
    return cv2.approxPolyDP(hull, 0.2, True)[:, 0]


def _long_axis(footprint: Array) -> float:
    _, (first, second), degrees = cv2.minAreaRect(footprint)
    return float(np.radians(degrees + 90 * (first < second)))


def _about_z(angle: float) -> Array:
    return cv2.Rodrigues(np.array([0, 0, angle]))[0]
