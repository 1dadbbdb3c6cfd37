"""Cut a picture into overlapping tiles of one size. Each point of it belongs to one tile: that which shows it best."""

from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array


class Span(NamedTuple):
    start: int
    end: int
    own_from: float
    own_to: float


class Tile(NamedTuple):
    x: Span
    y: Span

    @property
    def corner(self) -> Array:
        return np.array([self.x.start, self.y.start])

    def cut(self, image: Array) -> Array:
        return image[self.y.start : self.y.end, self.x.start : self.x.end]

    def owns(self, points: Array) -> Array:
        """For (N, 2) points in the whole picture's pixels."""
        x, y = points.T
        return (self.x.own_from <= x) & (x < self.x.own_to) & (self.y.own_from <= y) & (y < self.y.own_to)


def lay_tiles(size_wh: tuple[int, int], max_side: int, overlap: int, multiple: int) -> list[Tile]:
    """As few and as small as will do. If the picture's sides are multiples of `multiple`, so is every tile's place."""
    sides = (_spans(side // multiple, max_side // multiple, -(-overlap // multiple), multiple) for side in size_wh)
    return [Tile(x, y) for x, y in product(*sides)]


def _spans(cells: int, max_cells: int, overlap: int, cell_px: int) -> list[Span]:
    count = 1 if cells <= max_cells else -(-(cells - overlap) // (max_cells - overlap))
    length = -(-(cells + (count - 1) * overlap) // count)
    starts = [cell_px * (index * (cells - length) // max(count - 1, 1)) for index in range(count)]
    seams = [-np.inf, *((first + cell_px * length + second) / 2 for first, second in pairwise(starts)), np.inf]
    return [Span(start, start + cell_px * length, *own) for start, own in zip(starts, pairwise(seams), strict=True)]
