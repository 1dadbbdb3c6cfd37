"""Screws, nuts and washers. Each stands on the z axis, and a screw's tip points up it."""

import numpy as np
from numpy.random import Generator

from part_locator.rendering.chance import pick
from part_locator.rendering.shapes.lathe import AROUND, Mesh, Ring, Shape, about_z, block, polygon, revolve, ring, sweep

_HEXAGON = polygon(6)
_DRIVES = (0.75 * _HEXAGON, 0.3 + 0.75 * np.cos(2 * AROUND) ** 8, 0.2 + 1.1 * np.cos(AROUND) ** 24)
_THREAD_AROUND = np.linspace(0, 2 * np.pi, 17)
# From the top down, in the shank's radii.
_HEADS: dict[str, list[Ring]] = {
    "hex": [(-1.3, 1.45), (-1.15, 1.6 * _HEXAGON), (0, 1.6 * _HEXAGON)],
    "flange": [(-1.7, 1.3), (-1.55, 1.45 * _HEXAGON), (-0.55, 1.45 * _HEXAGON), (-0.25, 2.2), (0, 2.2)],
    "socket": [(-2, 1.35), (-1.85, 1.55), (0, 1.55)],
    "cheese": [(-1.3, 1.55), (-1.15, 1.7), (0, 1.78)],
    "pan": [(-1.4, 1.1), (-1.15, 1.6), (-0.7, 1.92), (-0.3, 2), (0, 2)],
    "truss": [(-1.05, 1.1), (-0.8, 1.7), (-0.4, 2.2), (-0.15, 2.35), (0, 2.35)],
    "carriage": [(-1.9, 0.9), (-1.55, 1.7), (-1, 2.3), (-0.85, 2.3), (-0.85, polygon(4)), (0, polygon(4))],
    "countersunk": [(-1.15, 1.9), (-0.95, 1.95)],
    "bugle": [(-1.7, 2.1), (-1.5, 2.1), (-1.1, 1.4), (-0.6, 1)],
}
_WOOD_HEADS = ("countersunk", "countersunk", "bugle", "bugle", "pan", "pan", "truss", "hex", "flange")
_MACHINE_HEADS = ("hex", "hex", "hex", "flange", "socket", "socket", "cheese", "pan", "pan", "carriage", "countersunk")


def thread(radius: float, start: float, end: float, pitch: float, depth: float, point: float = 0.0) -> Mesh:
    """A right-hand thread whose last `point` units taper to a tip. A deep one has thin crests."""
    flank = 0.22 if depth > 0.25 else 0.42
    rings: list[Ring] = []
    for turn in range(-1, int((end - start) / pitch) + 2):
        for phase, height in ((-flank, 1 - depth), (0, 1), (flank, 1 - depth)):
            z = np.clip(start + pitch * (turn + phase + _THREAD_AROUND / (2 * np.pi)), start, end)
            taper = 0.06 + ((end - z) / point) ** 0.8 if point else 0.8 + (end - z) / radius
            rings.append((z, radius * height * np.minimum(taper, 1)))
    return revolve([(start, 0), *rings, (end, 0)], _THREAD_AROUND)


def screw(rng: Generator) -> Shape:
    """For wood, or for a nut. Some of the latter carry washers, a nut or an anchor's sleeve."""
    is_pointed = rng.random() < 0.42
    r, heads = (0.38, _WOOD_HEADS) if is_pointed else (0.5, _MACHINE_HEADS)
    length = 2 * r * np.exp(rng.uniform(*np.log((3, 18) if is_pointed else (1.4, 11))))
    name, wide, high = str(rng.choice(heads)), r * rng.uniform(0.9, 1.1), r * rng.uniform(0.85, 1.2)
    head: list[Ring] = [(high * z, wide * radius) for z, radius in _HEADS[name]]
    top, drive = head[0][0], r * _DRIVES[0 if name == "socket" else rng.integers(3)]
    recess: list[Ring] = [(top, 0)] if name in {"hex", "flange", "carriage"} else [(top + r, 0), (top, drive)]
    plain, shank = max(0.02, rng.uniform(-0.5, 0.55)) * length, r * (rng.uniform(0.72, 0.95) if is_pointed else 1)
    if is_pointed:
        cut = thread(r, plain, length, r * rng.uniform(0.65, 1.3), rng.uniform(0.28, 0.42), r * rng.uniform(2, 4.5))
    else:
        cut = thread(r, plain, length, max(r * rng.uniform(0.28, 0.42), length / 50), rng.uniform(0.13, 0.2))
    body = [revolve([*recess, *head, (0, shank), (plain, shank), (plain, 0)]), cut]
    if not is_pointed and rng.random() < 0.2:
        body.append(ring(r, r * rng.uniform(1.7, 2.4), 0.3 * r, 0.6 * r, 0.05 * r))
        if rng.random() < 0.5 and length > 7 * r:
            body.append(ring(r, r * rng.uniform(1.2, 1.5), 0.8 * r, length - r * rng.uniform(0.5, 2), 0.1 * r))
        elif rng.random() < 0.4 and length > 5 * r:
            body.append(ring(r, 1.6 * r * _HEXAGON, at := rng.uniform(r, length - 2 * r), at + 1.5 * r, 0.1 * r))
    return Shape(body)


def nut(rng: Generator, kind: str | None = None) -> Shape:
    kinds = {"hex": 52, "nyloc": 14, "flange": 11, "square": 6, "cage": 6, "cap": 5, "wing": 4, "coupling": 2}
    kind = kind or pick(kinds, rng)
    bore, height = rng.uniform(0.46, 0.62), rng.uniform(2.2, 3.4) if kind == "coupling" else rng.uniform(0.55, 1.15)
    corners = {"square": polygon(4), "cage": polygon(4), "wing": np.full(len(AROUND), 0.96)}.get(kind, _HEXAGON)
    chamfer = min(0.6, 0.3 * height / (corners.max() - 0.95)) * (corners - 0.95)
    outside: list[Ring] = [(0, 0.95), (chamfer, corners), (height - chamfer, corners), (height, 0.95)]
    threads = [(z, bore * (1.16 - 0.16 * (index % 2))) for index, z in enumerate(np.linspace(height, 0, 9))]
    body, trim = [revolve([threads[-1], *outside, *threads])], []
    if kind == "nyloc":
        body.append(revolve([(height, 0.95), (height + 0.25, 0.93), (height + 0.36, 0.8), (height + 0.3, 0.7)]))
        trim.append(ring(0.92 * bore, 0.75, height, height + 0.25))
    elif kind == "flange":
        rim = rng.uniform(1.3, 1.55)
        body.append(revolve([(0, bore), (-0.25, bore), (-0.25, rim), (-0.12, rim), (0.12, 0.95)]))
    elif kind == "cap":
        body.append(
            revolve([(height + 0.3 + 0.8 * np.sin(a), 0.9 * np.cos(a)) for a in np.linspace(-0.4, np.pi / 2, 8)])
        )
    elif kind == "wing":
        path = np.column_stack([np.linspace(0.7, rng.uniform(2, 2.7), 6), np.zeros(6), np.linspace(0.5, 1.4, 6)])
        body += about_z(sweep(path, 0.17 * np.array([0.6, 0.8, 1, 1.1, 1, 0.5]), flatness=4.5), 2)
    elif kind == "cage":
        wide, tab = rng.uniform(1.15, 1.35), rng.uniform(0.4, 0.8)
        body += about_z(block((0.7, -wide, -0.1), (wide, wide, 0)), 4)
        body += about_z(block((wide - 0.1, -1, 0), (wide, 1, height + 0.1)), 4)
        body += about_z(block((0.75, -tab, height + 0.1), (wide + rng.uniform(0, 0.2), tab, height + 0.35)), 2)
    return Shape(body, trim)


def washer(rng: Generator) -> Shape:
    """Flat, split or toothed."""
    hole, outer, kind = rng.uniform(0.53, 0.68), rng.uniform(1, 1.9), rng.random()
    if kind < 0.14:
        width, angle = rng.uniform(0.3, 0.45), np.linspace(0.05, 2 * np.pi - 0.05, 40)
        path = np.column_stack([(hole + width / 2) * np.cos(angle), (hole + width / 2) * np.sin(angle), 0.04 * angle])
        return Shape([sweep(path, width / 2**0.5, 4, rng.uniform(0.55, 0.9))])
    if kind < 0.2:
        teeth = block((hole, -0.09, 0), (0.75 * outer + 0.1, 0.09, 0.08))
        return Shape([ring(0.75 * outer, outer, 0, 0.08), *about_z(teeth, int(rng.integers(8, 13)))])
    return Shape([ring(hole, outer, 0, thickness := rng.uniform(0.1, 0.28), thickness * rng.uniform(0.1, 0.35))])
