"""Flat things that are no parts: print, scratches, stains, a table's edge, and the room beyond it."""

import cv2
import numpy as np
from numpy.random import Generator

from part_locator.arrays import Array

_FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_TRIPLEX, cv2.FONT_HERSHEY_SCRIPT_SIMPLEX)


def add_marks(texture: Array, rng: Generator) -> None:
    height, width = texture.shape[:2]
    for _ in range(rng.integers(1, 6)):
        ink = np.zeros((height, width), np.uint8)
        for _ in range(rng.integers(1, 4)):
            _figure(ink, rng.random(2) * (width, height), 6 * 30 ** rng.random(), (255,), rng)
        colour = rng.random() ** 2 * rng.uniform(0.2, 1, 3) ** (2 * rng.random() ** 2)
        cover = cv2.GaussianBlur(ink, (0, 0), 0.4 + 3 * rng.random() ** 5) * np.float32(rng.uniform(0.3, 1) / 255)
        texture += cover[..., None] * (colour.astype(np.float32) - texture)


def add_edge(texture: Array, rng: Generator) -> None:
    """Along one side of the picture, the table ends."""
    height, width = texture.shape[:2]
    x, y = np.linspace(-1, 1, width), np.linspace(-1, 1, height)[:, None]
    angle = np.pi / 2 * rng.integers(4) + rng.normal(0, 0.2)
    beyond = x * np.cos(angle) + y * np.sin(angle) - rng.uniform(0.55, 0.95)
    room = (jumble((width, height), rng) / 255) ** 2 * rng.random() ** 2
    texture[beyond > 0] *= rng.uniform(0.2, 0.8)
    np.copyto(texture, room, where=beyond[..., None] > rng.uniform(0, 0.05))


def jumble(size_wh: tuple[int, int], rng: Generator) -> Array:
    """Shaded figures of all sizes, one over the other, which have much the statistics of any photograph. 8-bit BGR."""
    width, height = size_wh
    picture: Array = np.full((height, width, 3), rng.integers(256), np.uint8)
    palette = rng.uniform(0, 255, (8, 1)) + rng.normal(0, 60 * rng.random() ** 2, (8, 3))
    sizes = np.minimum(rng.uniform(5, 30) / rng.random(int(30 * 20 ** rng.random())) ** 0.8, width)
    for layer in np.array_split(np.sort(sizes)[::-1], 3):
        for size in layer:
            colour = palette[rng.integers(len(palette))] + rng.normal(0, 20)
            _figure(picture, rng.random(2) * size_wh, size, tuple(colour.tolist()), rng)
        # Bent, shaded and blurred, the figures pass for leaves, fur and folds.
        bend, shade = (_smooth_noise(size_wh, 2 * 40 ** rng.random(), count, rng) for count in (2, 1))
        places = np.dstack(np.meshgrid(np.arange(width), np.arange(height))) + 5 * rng.random() ** 3 * bend
        picture = cv2.remap(picture, places.astype(np.float32), None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
        picture = cv2.convertScaleAbs(picture * (1 + 0.3 * rng.random() ** 2 * shade))
        picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + 1.5 * rng.random() ** 3)
    return picture


def _smooth_noise(size_wh: tuple[int, int], grain_px: float, channels: int, rng: Generator) -> Array:
    coarse = rng.standard_normal((int(size_wh[1] / grain_px) + 2, int(size_wh[0] / grain_px) + 2, channels), np.float32)
    return cv2.resize(coarse, size_wh, interpolation=cv2.INTER_CUBIC).reshape(*size_wh[::-1], channels)


def _figure(picture: Array, center: Array, size: float, colour: tuple[float, ...], rng: Generator) -> None:
    at, degrees, pen = center.astype(int).tolist(), rng.uniform(0, 360), int(1 + 0.1 * size * rng.random() ** 3)
    way = size * np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
    match rng.integers(8):
        case 0:
            corners = cv2.boxPoints((at, (size, size * rng.random()), degrees)).astype(np.int32)
            cv2.fillConvexPoly(picture, corners, colour, cv2.LINE_AA)
        case 1:
            cv2.fillPoly(picture, [(center + rng.normal(0, size / 3, (5, 2))).astype(np.int32)], colour, cv2.LINE_AA)
        case 2:
            cv2.ellipse(picture, (at, (size, size * rng.uniform(0.3, 1.2)), degrees), colour, -1, cv2.LINE_AA)
        case 3:  # A thin arc or hoop. A thick one would be a washer.
            half = [int(size), int(size * rng.uniform(0.3, 1.1))]
            cv2.ellipse(picture, at, half, degrees, 0, rng.uniform(90, 450), colour, pen, cv2.LINE_AA)
        case 4:  # A seam, a scratch or a strip of tape.
            ends = (center + np.outer([-1, 1], way) * rng.choice([1, 30])).astype(int).tolist()
            cv2.line(picture, ends[0], ends[1], colour, pen, cv2.LINE_AA)
        case 5:  # A ruler's ticks, a fence or a spiral binding.
            tick = way[::-1] * [1, -1] * rng.uniform(0.03, 0.5)
            starts = center + np.outer(np.linspace(-2, 2, rng.integers(5, 50)), way)
            cv2.polylines(
                picture,
                list(np.stack([starts, starts + tick], 1).astype(np.int32)),
                False,
                colour,
                1 + pen // 3,
                cv2.LINE_AA,
            )
        case 6:
            stroke = center + np.cumsum(np.cumsum(rng.normal(0, size / 40, (16, 2)), 0), 0)
            cv2.polylines(picture, [stroke.astype(np.int32)], False, colour, pen, cv2.LINE_AA)
        case _:
            ink, scale = np.zeros(picture.shape[:2], np.uint8), min(0.3 + size / 70, 3)
            for line in range(rng.integers(1, 5)):
                text = "".join(map(chr, rng.integers(45, 123, rng.integers(2, 16))))
                cv2.putText(
                    ink,
                    text,
                    (at[0], at[1] + int(32 * scale * line)),
                    _FONTS[int(degrees) % 3],
                    scale,
                    (255,),
                    int(1 + scale),
                )
            picture[ink > 127] = np.clip(colour, 0, 255)
