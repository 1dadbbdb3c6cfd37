"""Changes of light and camera."""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.training.recipe import Recipe

FADED_CONTRAST = (0.25, 0.6)
_GREY = np.full((3, 3), 1 / 3)
_ABOUT_GREY = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / np.sqrt(3)


def recolour(image: Array, recipe: Recipe, rng: np.random.Generator) -> Array:
    """Brightness, contrast, saturation, hue and white balance as one matrix; sometimes haze, blur or noise."""
    strength = recipe.colour
    if rng.random() < recipe.fade:
        kept = rng.uniform(*FADED_CONTRAST)
        image = cv2.convertScaleAbs(image, alpha=kept, beta=(1 - kept) * rng.uniform(10, 220))
    brightness, contrast, saturation, hue, *balance = strength * rng.uniform(-1, 1, 7)
    hue *= 0.15
    chroma = np.cos(hue) * (np.eye(3) - _GREY) + np.sin(hue) * _ABOUT_GREY
    gains = np.exp(0.25 * brightness + 0.05 * np.array(balance))
    contrast = np.exp(0.25 * contrast)
    matrix = np.column_stack(
        [contrast * (_GREY + max(0, 1 + 0.4 * saturation) * chroma), np.full(3, 114 * (1 - contrast))]
    )
    image = cv2.transform(image, gains[:, None] * matrix)
    chance = rng.random() / max(strength, 1e-6)
    if chance < 0.1:
        return cv2.GaussianBlur(image, (3, 3), rng.uniform(0.4, 1.0))
    if chance < 0.2:
        amount = rng.uniform(0.02, 0.1)
        return cv2.addWeighted(image, 1, rng.integers(0, 256, image.shape, np.uint8), amount, -127.5 * amount)
    return image
