"""Light, and the finishes that reflect it. Colours are linear BGR."""

from typing import Any, NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.rendering.eye import Eye

METALS = {
    "steel": (0.44, 0.42, 0.42),
    "zinc": (0.7, 0.65, 0.6),
    "brass": (0.22, 0.52, 0.72),
    "black_oxide": (0.05,) * 3,
}
POLISHED_CHANCE = 0.5
_POLAR, _AZIMUTH = np.meshgrid(np.linspace(0, np.pi, 32), np.linspace(0, 2 * np.pi, 64), indexing="ij")
_DIRECTIONS = np.stack([np.sin(_POLAR) * np.sin(_AZIMUTH), np.sin(_POLAR) * np.cos(_AZIMUTH), np.cos(_POLAR)], -1)
_ON_TABLE = np.maximum(np.cos(_POLAR), 0) * np.sin(_POLAR)


class Lamp(NamedTuple):
    tilt: float
    azimuth: float
    spread: float  # Its angular radius.
    share: float  # Of the light on the table.


def random_lamps(strength: float, rng: np.random.Generator) -> list[Lamp]:
    shares = strength * rng.dirichlet(np.full(1 + (rng.random() < 0.3), 3))
    return [Lamp(rng.uniform(0.05, 1), rng.uniform(0, 2 * np.pi), 0.03 * 13 ** rng.random(), each) for each in shares]


def surroundings(lamps: list[Lamp], table: Array, rng: np.random.Generator) -> Array:
    """What a part sees all round, by latitude and longitude: an uneven room, its lamps, and a table of this colour."""
    waves = np.sin(_DIRECTIONS @ rng.normal(0, rng.uniform(1, 4), (3, 8)) + rng.uniform(0, 7, 8)).sum(-1)
    lights = [(np.exp(rng.uniform(0.1, 0.55) * waves), 1 - sum(lamp.share for lamp in lamps))]
    for lamp in lamps:
        nearness = _DIRECTIONS @ Eye((1, 1), 1, lamp.tilt, lamp.azimuth).position
        lights.append((np.exp((nearness - 1) / (lamp.spread**2 + 0.012)), lamp.share))
    above = sum(
        (share * light * _ON_TABLE.sum() / (light * _ON_TABLE).sum())[..., None] * np.exp(rng.normal(0, 0.06, 3))
        for light, share in lights
    )
    # Straight below a part lies its own shadow.
    below = table * (1 - 0.85 * np.cos(_POLAR) ** 2)[..., None]
    return cv2.blur(np.where(_POLAR[..., None] < np.pi / 2, above, below).astype(np.float32), (1, 2))


def finish(name: str, rng: np.random.Generator) -> dict[str, Any]:
    """A Mitsuba material. A finish is one of METALS, plastic or skin."""
    if name == "skin":
        return {
            "type": "diffuse",
            "reflectance": _colour(np.array([0.38, 0.5, 0.8]) ** rng.uniform(0.8, 1.4) * rng.uniform(0.15, 1)),
        }
    if name == "plastic":
        plain = np.full(3, rng.choice([0.015, 0.03, 0.3, 0.8]))
        return {
            "type": "plastic",
            "diffuse_reflectance": _colour(plain if rng.random() < 0.5 else 0.8 * rng.random(3) ** 3),
        }
    colour = np.array(METALS[name]) * rng.uniform(0.5, 1.3) * np.exp(rng.normal(0, 0.03, 3))
    if rng.random() < POLISHED_CHANCE and name != "black_oxide":
        return {"type": "conductor", "specular_reflectance": _colour(colour)}
    return {"type": "roughconductor", "specular_reflectance": _colour(colour), "alpha": rng.uniform(0.08, 0.4)}


def _colour(values: Array) -> dict[str, Any]:
    return {"type": "rgb", "value": values.clip(0, 0.95).tolist()}
