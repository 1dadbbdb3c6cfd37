"""A hexagon's flats, from all six of its sides. Its smallest rectangle rests on one side, and errs by a degree."""

import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import wrap

MIN_SIXFOLD = 0.03  # A regular hexagon has 0.063, and a circle or a square 0.
MAX_TURN = np.radians(6)


def turn_to_flats(padded_hulls: Array, centroid: Array, side: Array) -> Array:
    """The angle nearest to `side` at which a pair of flats runs; `side` itself for any other shape."""
    start = padded_hulls - polygons.as_complex(centroid)[:, None]
    end = np.roll(start, -1, 1)
    area = (start.conj() * end).imag / 2  # Of the triangle on each side.
    # The integral of z^6 over the hull. Its argument is six times that of a corner.
    moment = (area * sum(start**power * end ** (6 - power) for power in range(7))).sum(1) / 28
    turn = wrap(-np.angle(moment) / 6 - side, np.pi / 3)
    is_hexagon = np.abs(moment) > MIN_SIXFOLD * area.sum(1) ** 4 / np.pi**3
    return side + turn * (is_hexagon & (np.abs(turn) <= MAX_TURN))
