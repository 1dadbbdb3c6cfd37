"""From light to a picture, with a real camera's flaws."""

import cv2
import numpy as np

from part_locator.arrays import Array

GAMMA = 2.2


def to_light(picture: Array) -> Array:
    return (picture / np.float32(255)) ** np.float32(GAMMA)


def develop(light: Array, wear: float, rng: np.random.Generator) -> Array:
    """8-bit BGR. As `wear` goes from 0 to 1, it gains uneven light, glare, wrong exposure, blur and noise."""
    if not wear:
        return cv2.convertScaleAbs(cv2.pow(light.clip(0, 1), 1 / GAMMA), alpha=255)
    height, width = light.shape[:2]
    x, y = np.linspace(-1, 1, 32) - rng.normal(0, 0.3), np.linspace(-1, 1, 32)[:, None] - rng.normal(0, 0.3)
    # The shadows of things out of view, and the lens's own darker corners.
    shapes = cv2.resize(rng.normal(size=(3, 4)), (32, 32), interpolation=cv2.INTER_CUBIC)
    cast = 1 - 0.6 * rng.random() ** 4 * (rng.uniform(1, 4) * (shapes - 0.3)).clip(0, 1)
    gain = cast * np.exp(-0.7 * rng.random() ** 2 * (x**2 + y**2))
    exposure = (0.4 / (float(light[::8, ::8].mean()) + 0.02)) ** rng.uniform(0, 0.7) * np.exp(rng.normal(0, 0.22))
    light = light * cv2.resize(((exposure * gain) ** wear).astype(np.float32), (width, height))[..., None]
    light += wear * rng.uniform(0, 0.25) * cv2.GaussianBlur((light - 1).clip(0, 8), (0, 0), rng.uniform(1, 3))
    picture = 255 * cv2.pow(light.clip(0, 1), 1 / (GAMMA * np.exp(wear * rng.uniform(-0.25, 0.1))))
    picture -= wear * rng.uniform(0, 22) * np.sin(picture * np.float32(2 * np.pi / 255))  # More contrast in the middle.

    picture = cv2.GaussianBlur(picture, (0, 0), 0.3 + wear * 1.2 * rng.random() ** 3)
    if rng.random() < 0.08 * wear:
        end = rng.integers(1, 6, 2)
        smear = cv2.line(np.zeros((7, 7), np.float32), end.tolist(), (6 - end).tolist(), (1,))
        picture = cv2.filter2D(picture, -1, smear / smear.sum())
    if rng.random() < 0.4 * wear:  # Phones and webcams sharpen.
        picture += rng.uniform(0.3, 1.2) * (picture - cv2.GaussianBlur(picture, (0, 0), 1.2))
    noise = rng.standard_normal((height, width, int(rng.choice([1, 3]))), np.float32)
    return np.rint(picture + wear * (0.5 + 8 * rng.random() ** 3) * noise).clip(0, 255).astype(np.uint8)
