"""Gears, gear shafts and bearings, about the z axis."""

from itertools import pairwise

import numpy as np
from numpy.random import Generator

from part_locator.rendering.shapes.fasteners import thread
from part_locator.rendering.shapes.lathe import AROUND, Mesh, Ring, Shape, about_z, ball, block, revolve, ring

# One tooth: shares of the pitch along the rim, and of the tooth's height. The flanks bulge like an involute's.
_TOOTH = np.array([[0.16, 0], [0.25, 0.55], [0.38, 1], [0.62, 1], [0.75, 0.55], [0.84, 0]])


def toothed_rim(
    teeth: int, radius: float, inner: float, low: float, high: float, helix: float = 0.0, cone: float = 0.0
) -> Mesh:
    """`helix` is the teeth's angle to the axis, and `cone` the share of its radius that a bevel gear's top loses."""
    around = 2 * np.pi / teeth * np.append(np.arange(teeth)[:, None] + _TOOTH[:, 0], teeth + _TOOTH[0, 0])
    profile = radius * (1 - 4.5 / (teeth + 2) * (1 - np.resize(_TOOTH[:, 1], len(around))))
    shares = np.linspace(0, 1, 5 if helix else 2)
    rings: list[Ring] = [(low + share * (high - low), profile * (1 - cone * share)) for share in shares]
    return revolve([(low, inner), *rings, (high, inner), (low, inner)], around, np.tan(helix) / radius)


def gear(rng: Generator) -> Shape:
    """Spur, helical or bevel; plain, with a recessed web, or spoked; perhaps with a hub, a keyway or a second gear."""
    teeth = int(np.exp(rng.uniform(np.log(9), np.log(56))))
    radius = 0.5 * teeth**0.5 * rng.uniform(0.85, 1.2)
    width, kind = min(radius * rng.uniform(0.15, 0.7), rng.uniform(0.8, 1.6)), rng.random()
    helix, cone = rng.choice([-1, 1]) * rng.uniform(0.25, 0.6) * (kind < 0.25), rng.uniform(0.2, 0.35) * (kind > 0.85)
    root = radius * (1 - 4.5 / (teeth + 2)) * (1 - cone)
    hole, has_key = root * rng.uniform(0.12, 0.42), rng.random() < 0.45
    bore = hole * np.where(has_key & (np.cos(AROUND) > 0.96), 1.3, 1)
    hub, rim = min(hole * rng.uniform(1.5, 2.1), 0.8 * root), root * rng.uniform(0.8, 0.92)
    body = [
        toothed_rim(teeth, radius, rim, 0, width, helix, cone),
        ring(bore, hub, 0, width * max(1, rng.uniform(0.3, 2.2)), 0.04),
    ]
    if (web := rng.random()) < 0.25 and rim > 1.8 * hub:
        half = hub * rng.uniform(0.25, 0.55)
        body += about_z(
            block((0.8 * hub, -half, 0.2 * width), (1.02 * rim, half, 0.8 * width)), int(rng.integers(3, 7))
        )
    else:
        recess = width * (0.25 if web < 0.6 else 0.002)
        body.append(ring(0.95 * hub, 1.01 * rim, recess, width - recess))
    if web > 0.88 and teeth > 24:
        body.append(toothed_rim(teeth // 2, max(radius / 2, 1.7 * hub), 0.98 * hub, width, 2 * width))
    return Shape(body)


def gear_shaft(rng: Generator) -> Shape:
    """A stepped shaft with one or two pinions or a worm, and perhaps splines and a key."""
    length, steps = rng.uniform(5.5, 14), int(rng.integers(4, 8))
    ends = length * np.cumsum([0, *rng.dirichlet(np.full(steps, 7))])
    middle, thickest = int(rng.integers(steps)), rng.uniform(0.5, 0.85)
    radii = np.maximum(thickest * rng.uniform(0.78, 0.92) ** np.abs(np.arange(steps) - middle), 0.3)
    body = [ring(0, radius, low, high, 0.05) for radius, (low, high) in zip(radii, pairwise(ends), strict=True)]
    for step in {middle, int(rng.integers(steps)) if rng.random() < 0.35 else middle}:
        low, radius, kind = ends[step], radii[step] * rng.uniform(1.55, 2.5), rng.random()
        high = min(ends[step + 1], low + 2.6)
        if kind < 0.1 and 0 < step < steps - 1:
            body.append(thread(0.85 * radius, low, ends[step + 1], 0.5 * radius, 0.24))
        else:
            helix, cone = rng.choice([-1, 1]) * rng.uniform(0.25, 0.6) * (kind < 0.5), 0.3 * (kind > 0.9)
            body.append(toothed_rim(int(rng.integers(11, 30)), radius, 0, low, high, helix, cone))
    last = 0 if middle > steps / 2 else steps - 1
    if (fitting := rng.random()) < 0.35:
        body.append(toothed_rim(20, 1.2 * radii[last], 0, ends[last] + 0.05, ends[last + 1] - 0.05))
    elif fitting < 0.65:
        body.append(block((0, -0.12, ends[last] + 0.15), (radii[last] + 0.06, 0.12, ends[last + 1] - 0.15)))
    return Shape(body)


def bearing(rng: Generator) -> Shape:
    """A ball bearing: open with its cage, shielded or sealed; perhaps with a flange."""
    outer = rng.uniform(1.4, 3.2)
    bore, width = outer * rng.uniform(0.3, 0.65), outer * rng.uniform(0.4, 0.75)
    race = (outer - bore) * rng.uniform(0.22, 0.31)
    low, high, middle = bore + race, outer - race, (bore + outer) / 2
    body = [ring(high, outer, 0, width, 0.25 * race), ring(bore, low, 0, width, 0.15 * race)]
    trim: list[Mesh] = []
    if (kind := rng.random()) < 0.36:
        size = min(0.68 * (high - low), 0.42 * width)
        body += about_z(ball((middle, 0, width / 2), size), int(np.pi * middle / size * rng.uniform(0.55, 0.85)))
        cage = ring(middle - 0.4 * size, middle + 0.4 * size, width / 2 - 0.5 * size, width / 2 + 0.5 * size)
        (trim if rng.random() < 0.3 else body).append(cage)
    else:
        face = list(zip(width * np.array([0.2, 0.06, 0.04, 0.04, 0.12, 0.05, 0.2]), _across(low, high), strict=True))
        covers = [revolve(face), revolve([(width - z, radius) for z, radius in face])]
        (trim if kind < 0.72 else body).extend(covers)
    if rng.random() < 0.1:
        body.append(ring(high, 1.13 * outer, 0.001, 0.2 * width))
    return Shape(body, trim)


def _across(low: float, high: float) -> list[float]:
    return [low + share * (high - low) for share in (0, 0.1, 0.2, 0.68, 0.78, 0.9, 1)]
