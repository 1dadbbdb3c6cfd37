"""Made-up tables, as linear BGR."""

import cv2
import numpy as np
from numpy.random import Generator

from part_locator.arrays import Array
from part_locator.rendering.markings import add_edge, add_marks, jumble

TABLES = ("plain", "wood", "speckled", "flaked", "woven", "belt", "brushed", "marked", "jumbled")


def table_texture(kind: str, size_wh: tuple[int, int], rng: Generator, wear: float = 0.0) -> Array:
    """With `wear` above 0, it may be of any colour, and may show marks and its edge."""
    if kind == "plain" and not wear:
        return np.full((*size_wh[::-1], 3), rng.uniform(0.7, 0.85), np.float32)
    if kind == "jumbled":
        return (jumble(size_wh, rng) / np.float32(255)) ** 2
    if kind in {"wood", "flaked"}:
        colour = np.array([0.3, 0.62, 1]) ** rng.uniform(0.3, 1.6) * rng.uniform(0.2, 0.95) ** 2
    elif kind == "belt":
        belts = [(0.03, 0.03, 0.03), (0.07, 0.07, 0.07), (0.08, 0.16, 0.015), (0.36, 0.14, 0.02), (0.7, 0.72, 0.72)]
        colour = np.array(belts[rng.integers(len(belts))]) * rng.uniform(0.6, 1.3)
    else:
        colour = rng.uniform(0.3, 1, 3) ** (3 * rng.random() ** 4) * (0.95 - 0.93 * rng.random() ** 1.3)
    texture = (np.exp(_pattern(kind, size_wh, rng))[..., None] * colour.astype(np.float32)).clip(0, 1)
    if kind == "marked" or rng.random() < 0.3 * wear:
        add_marks(texture, rng)
    if rng.random() < 0.25 * wear:
        add_edge(texture, rng)
    return texture


def _pattern(kind: str, size_wh: tuple[int, int], rng: Generator) -> Array:
    """The log of its brightness."""
    width, height = size_wh
    angle = 0.0 if kind == "belt" else rng.uniform(0, 180)
    turn = cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2].astype(np.float32)
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    along, across = (row[0] * x + row[1] * y for row in turn)

    def noise(along_px: float, across_px: float) -> Array:
        coarse = rng.standard_normal((256, 256), np.float32)
        way = cv2.INTER_CUBIC if across_px > 12 else cv2.INTER_LINEAR
        return cv2.remap(coarse, along / float(along_px), across / float(across_px), way, borderMode=cv2.BORDER_WRAP)

    grain = np.exp(rng.uniform(0, 1.2))
    shade = rng.uniform(0, 0.08) * noise(130, 130) + rng.uniform(0, 0.05) * noise(grain, grain)
    if kind == "speckled":
        shade += rng.uniform(0.03, 0.35) * noise(grain, grain) + 0.2 * rng.random() ** 2 * noise(5 * grain, 5 * grain)
    elif kind == "wood":
        rings = np.sin(across / rng.uniform(1, 7) + rng.uniform(1, 6) * noise(200, 50))
        shade += rng.uniform(0.03, 0.3) * rings ** int(rng.choice([1, 7])) + rng.uniform(0.04, 0.25) * noise(40, grain)
        shade -= rng.uniform(0, 1.5) * np.maximum(noise(30, 14) - 2.2, 0)  # Knots.
    elif kind == "flaked":
        flakes, contrast = np.zeros((height, width), np.float32), rng.uniform(0.1, 0.35)
        for row in rng.uniform([0, 0, 15, 2, 0], [width, height, 110, 26, 180], (width * height // 350, 5)).tolist():
            corners = (cv2.boxPoints((row[:2], row[2:4], row[4])) + rng.normal(0, 3, (4, 2))).astype(np.int32)
            cv2.fillConvexPoly(flakes, corners, (rng.normal(0, contrast),))
            cv2.polylines(flakes, [corners[: rng.integers(1, 4)]], False, (-rng.exponential(1.5 * contrast),))
        shade += cv2.GaussianBlur(flakes, (3, 3), 0.7) + 0.1 * noise(8, grain)
    elif kind == "woven":
        period, sharpness = np.exp(rng.uniform(-0.3, 2.6)), int(rng.choice([1, 2, 40]))
        first, second = np.cos(along / float(period)) ** sharpness, np.cos(across / float(period)) ** sharpness
        shade += rng.normal(0, 0.4) * (first * second if rng.random() < 0.4 else np.maximum(first, second))
    elif kind in {"belt", "brushed"}:
        shade += rng.uniform(0.02, 0.15) * noise(300, grain) + rng.uniform(0, 0.15) * noise(900, 25)
        if kind == "belt":
            shade += 0.25 * rng.random() ** 2 * np.cos(along / rng.uniform(0.8, 5))
    return shade.astype(np.float32)
