"""Tables, finishes and light. Colours are linear RGB."""

from typing import Any

import cv2
import numpy as np

from part_locator.arrays import Array

TABLES = ("plain", "wood", "speckled", "flaked", "marked")
FINISHES = {
    "steel": (0.42, 0.42, 0.44),
    "zinc": (0.62, 0.66, 0.72),
    "brass": (0.72, 0.52, 0.2),
    "black_oxide": (0.045, 0.045, 0.05),
}
_TEXTURE_PX = 768


def _noise(rng: np.random.Generator, rows: int, columns: int) -> Array:
    coarse = rng.normal(size=(rows, columns)).astype(np.float32)
    return cv2.resize(coarse, (_TEXTURE_PX,) * 2, interpolation=cv2.INTER_CUBIC)[..., None]


def table_texture(kind: str, rng: np.random.Generator) -> Array:
    if kind == "plain":
        return np.full((2, 2, 3), rng.uniform(0.7, 0.85), np.float32)
    is_wooden = kind in {"wood", "flaked"}
    tint = (
        np.array([1, 0.62, 0.3]) ** rng.uniform(0.4, 1.4)
        if is_wooden
        else rng.uniform(0.3, 1, 3) ** (2 * rng.random() ** 3)
    )
    shade = 0.06 * _noise(rng, 5, 5) + rng.uniform(0, 0.25 if kind == "speckled" else 0.06) * _noise(rng, 400, 400)
    if kind == "wood":
        rings = rng.uniform(30, 160) * np.linspace(0, 1, _TEXTURE_PX)[:, None, None] + 2.5 * _noise(rng, 8, 3)
        shade += rng.uniform(0.03, 0.25) * np.sin(rings) + rng.uniform(0.04, 0.2) * _noise(rng, 350, 14)
    if kind == "flaked":
        flakes = np.zeros((_TEXTURE_PX,) * 2, np.float32)
        for _ in range(900):
            x, y, length, width, degrees = rng.uniform([0, 0, 15, 2, 0], [_TEXTURE_PX, _TEXTURE_PX, 90, 22, 180])
            box = cv2.boxPoints(((x, y), (length, width), degrees)) + rng.normal(0, 3, (4, 2))
            cv2.fillConvexPoly(flakes, box.astype(np.int32), (rng.normal(0, 0.25),))
        shade += flakes[..., None]
    texture = (rng.uniform(0.05, 0.85) * tint * np.exp(shade)).astype(np.float32)
    if kind == "marked":
        _mark(texture, rng)
    return texture.clip(0, 1)


def _mark(texture: Array, rng: np.random.Generator) -> None:
    """Sheets, seams, spots and print: things on a table that are no parts."""
    for _ in range(rng.integers(4, 16)):
        start, end = rng.integers(0, _TEXTURE_PX, (2, 2)).tolist()
        colour = (rng.random() ** 2 * rng.uniform(0.4, 1, 3)).tolist()
        match rng.integers(4):
            case 0:
                cv2.rectangle(texture, start, end, colour, -1)
            case 1:
                cv2.line(texture, start, end, colour, int(rng.integers(1, 6)))
            case 2:
                cv2.circle(texture, start, int(rng.integers(3, 30)), colour, -1)
            case _:
                ink = np.zeros(texture.shape[:2], np.uint8)
                text = "".join(map(chr, rng.integers(48, 123, 8)))
                cv2.putText(ink, text, start, cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(0.4, 1.6), (255,), 2)
                texture[ink > 127] = colour


def finish(name: str, rng: np.random.Generator) -> dict[str, Any]:
    colour = np.clip(np.array(FINISHES[name]) * rng.uniform(0.7, 1.25), 0, 1).tolist()
    metallic, roughness = rng.uniform(0.7, 1), rng.uniform(0.3, 0.6)
    base_colour = {"type": "rgb", "value": colour}
    return {
        "type": "principled",
        "base_color": base_colour,
        "metallic": metallic,
        "roughness": roughness,
        "specular": 0.2,
    }


def sky(lamp_strength: float, rng: np.random.Generator) -> Array:
    """An uneven room with one lamp, by latitude (the zenith first) and longitude. It lights the table to about 1."""
    polar, azimuth = np.meshgrid(np.linspace(0, np.pi, 32), np.linspace(0, 2 * np.pi, 64), indexing="ij")
    room = np.exp(0.5 * cv2.resize(rng.normal(size=(6, 10)), (64, 32), interpolation=cv2.INTER_CUBIC))
    lamp_polar, lamp_azimuth = rng.uniform(0.1, 0.8), rng.uniform(0, 2 * np.pi)
    nearness = np.cos(polar) * np.cos(lamp_polar) + np.sin(polar) * np.sin(lamp_polar) * np.cos(azimuth - lamp_azimuth)
    lamp = np.exp((nearness - 1) * rng.uniform(8, 60))
    on_table = np.maximum(np.cos(polar), 0) * np.sin(polar)
    room, lamp = (light * on_table.sum() / (light * on_table).sum() for light in (room, lamp))
    radiance = ((1 - lamp_strength) * room + lamp_strength * lamp) * np.where(polar < 1.65, 1, 0)
    return np.repeat(radiance[..., None], 3, 2).astype(np.float32)
