"""Things that lie on a table and are no parts."""

import numpy as np
from numpy.random import Generator

from part_locator.arrays import Array
from part_locator.rendering.shapes.lathe import Shape, ball, block, polygon, revolve, ring, sweep


def _level(points: Array, z: float | Array = 0.0) -> Array:
    """From x + iy."""
    return np.column_stack([points.real, points.imag, np.broadcast_to(z, len(points))])


def hand(rng: Generator) -> Shape:
    """With its forearm."""
    body = [
        ball((0, 0, 0), (5.2, 4.3, 1.7), 11),
        sweep(_level(np.array([-3, -7, -22]) + 0j), np.array([3, 2.8, 3.6]), 14, 0.6),
    ]
    spread, curl, steps = rng.uniform(0.02, 0.3), rng.uniform(0, 0.25), np.array([0, 0.3, 0.6, 0.88, 0.97, 1])
    fingers = [(3 + 2j * side, side * spread, 9.5 - 0.8 * abs(side + 0.3) ** 2) for side in (-1.5, -0.5, 0.5, 1.5)]
    for root, angle, length in [*fingers, (-1.5 - 2.5j, -rng.uniform(0.5, 1.1), 8)]:
        path = root + length * rng.uniform(0.7, 1) * steps * np.exp(1j * (angle + rng.normal(0, 0.1) * steps))
        body.append(sweep(_level(path, -curl * length * steps**2), np.array([1.15, 1.05, 0.95, 0.85, 0.6, 0.25])))
    return Shape([], body)


def screwdriver(rng: Generator) -> Shape:
    grip, reach, radius = rng.uniform(6, 11), rng.uniform(6, 15), rng.uniform(0.9, 1.5)
    flutes = radius * polygon(int(rng.choice([6, 8, 48])))
    handle = [(0, 0), (0.3, 0.7 * radius), (1, flutes), (0.7 * grip, flutes), (0.82 * grip, 0.6 * radius)]
    blade = revolve([(grip, 0.28), (grip + reach, 0.28), (grip + reach + 0.7, 0.08), (grip + reach + 0.7, 0)])
    return Shape([blade], [revolve([*handle, (0.95 * grip, 0.85 * radius), (grip, 0)])])


def spanner(rng: Generator) -> Shape:
    length, jaw = rng.uniform(10, 20), rng.uniform(1, 1.5)
    arc = jaw * np.exp(1j * np.linspace(0.9, 2 * np.pi - 0.7, 14))
    thickness = 0.25 + 0.35 * np.sin(np.linspace(0, np.pi, 14))
    bar = sweep(_level(np.array([0.9 * jaw, length - jaw]) + 0j), rng.uniform(0.55, 0.8), 8, 0.35)
    eye = ring(0.75 * jaw * polygon(12), 1.2 * jaw, -0.3, 0.3, 0.08)
    return Shape([bar, sweep(_level(length + arc), thickness * jaw, 8, 0.5), eye])


def pliers(rng: Generator) -> Shape:
    along, opening = np.linspace(0, 1, 8), rng.uniform(1.8, 3.5)
    jaws = [sweep(_level(np.array([1.5, -0.5, -4.5]) + 0.4j * side), np.array([0.6, 0.9, 0.25]), 4) for side in (-1, 1)]
    grips = [sweep(_level(1 + 10 * along + 1j * side * (0.4 + opening * np.sin(2 * along))), 0.6) for side in (-1, 1)]
    return Shape(jaws, grips)


def hex_key(rng: Generator) -> Shape:
    bend = 0.8 * np.exp(1j * np.linspace(0, np.pi / 2, 5))
    path = np.array([0.8 - 1j * rng.uniform(2, 3.5), *bend, 0.8j - rng.uniform(7, 13)])
    return Shape([sweep(_level(path), rng.uniform(0.2, 0.45), 6)])


def pen(rng: Generator) -> Shape:
    length, radius = rng.uniform(11, 18), rng.uniform(0.4, 0.75) * polygon(int(rng.choice([6, 48])))
    cap = [ring(0, 1.15 * radius, -0.1, 0.3 * length, 0.1), block((0, -0.15, 0.3), (1.5 * radius[0], 0.15, 4))]
    return Shape(
        cap[rng.integers(2) :], [revolve([(0, 0), (0, radius), (length - 1.8, radius), (length, 0.05), (length, 0)])]
    )


def cable(rng: Generator) -> Shape:
    turning = np.convolve(rng.normal(0, 0.05, 70), np.hanning(21), "valid")
    return Shape(
        [], [sweep(_level(np.cumsum(rng.uniform(0.4, 0.9) * np.exp(1j * np.cumsum(turning)))), rng.uniform(0.1, 0.4))]
    )


def lump(rng: Generator) -> Shape:
    """A crumb, a stone or a rag."""
    unit = ball((0, 0, 0), 1, 9)
    bumps = 1 + rng.uniform(0.03, 0.16) * np.sin(unit.vertices @ rng.normal(0, 2.5, (3, 5)) + rng.random(5)).sum(1)
    size = np.exp(rng.uniform(-1, 1.3)) * np.exp(rng.normal(0, 0.3, 3))
    return Shape([], [unit._replace(vertices=unit.vertices * bumps[:, None] * size)])


def coin(rng: Generator) -> Shape:
    radius, relief = rng.uniform(1.2, 2.2), [0.2 + rng.normal(0, 0.012, 48)[np.arange(49) % 48] for _ in range(4)]
    face = [(height, radius * share) for height, share in zip(relief, (0.88, 0.7, 0.5, 0.25), strict=True)]
    return Shape([revolve([(0, 0), (0, radius), (0.24, radius), (0.24, 0.9 * radius), *face, (0.2, 0)])])


def carton(rng: Generator) -> Shape:
    """A box, or a bottle's cap."""
    length, width, height = np.exp(rng.uniform(0.3, 2.3)) * rng.uniform([1, 0.3, 0.1], [1, 1, 0.5])
    return Shape(
        [], [block((0, 0, 0), (length, width, height)) if rng.random() < 0.6 else ring(0, width, 0, height, 0.1)]
    )


TOOLS = (hand, hand, screwdriver, spanner, pliers, pen, cable)
ODDMENTS = (hex_key, lump, lump, coin, carton)  # These could pass for a user's own parts.
