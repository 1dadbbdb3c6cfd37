"""Changes of light and camera."""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.training.recipe import Recipe

FADED_CONTRAST = (0.25, 0.6)
MAX_CUTOUTS = 8
_GREY = np.full((3, 3), 1 / 3)
_ABOUT_GREY = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / np.sqrt(3)


def recolour(image: Array, recipe: Recipe, rng: np.random.Generator) -> Array:
    """Brightness, contrast, saturation, hue and white balance as one matrix; sometimes haze, blur or noise."""
    if rng.random() < recipe.fade:
        kept = rng.uniform(*FADED_CONTRAST)
        image = cv2.convertScaleAbs(image, alpha=kept, beta=(1 - kept) * rng.uniform(10, 220))
    limits = [recipe.brightness, recipe.contrast, recipe.saturation, recipe.hue, *[min(recipe.hue, 0.3) / 3] * 3]
    brightness, contrast, saturation, hue, *balance = rng.uniform(-1, 1, 7) * limits
    chroma = np.cos(hue) * (np.eye(3) - _GREY) + np.sin(hue) * _ABOUT_GREY
    contrast = np.exp(contrast)
    matrix = np.column_stack([contrast * (_GREY + (1 + saturation) * chroma), np.full(3, 114 * (1 - contrast))])
    image = cv2.transform(image, np.exp(brightness + np.array(balance))[:, None] * matrix)
    if rng.random() < recipe.blur:
        image = cv2.GaussianBlur(image, (3, 3), rng.uniform(0.4, 1.0))
    if rng.random() < recipe.noise:
        amount = rng.uniform(0.02, 0.1)
        image = cv2.addWeighted(image, 1, rng.integers(0, 256, image.shape, np.uint8), amount, -127.5 * amount)
    return image


def cut_out(image: Array, rng: np.random.Generator) -> None:
    """Blank a few rectangles, too small to hide a whole part of the usual size."""
    for _ in range(rng.integers(1, MAX_CUTOUTS + 1)):
        top, left = rng.integers(image.shape[:2])
        height, width = (rng.uniform(0.02, 0.1, 2) * image.shape[:2]).astype(int)
        image[top : top + height, left : left + width] = rng.integers(0, 256, 3)
