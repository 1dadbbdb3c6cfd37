"""Augmented copies of a photo, for other trainers. The whole photo stays in view, so no label is lost or cut."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.labels import Photo
from part_locator.detection.resize import PADDING_GREY
from part_locator.geometry import polygons
from part_locator.training.colour import recolour
from part_locator.training.pasting import random_turn
from part_locator.training.recipe import Recipe


def with_copies(photos: Iterable[Photo], copies: int, recipe: Recipe) -> Iterator[tuple[Photo, bytes]]:
    """Each photo's bytes, under a file name that is unique in its split. Those for training are followed by copies."""
    taken = set()
    for number, photo in enumerate(photos):
        stem = photo.path.stem
        while any(
            (photo.split, f"{stem}{ending}".casefold()) in taken
            for ending in ("", *(f".aug{n + 1}" for n in range(copies)))
        ):
            stem = f"{number}_{stem}"
        image = photo.read()  # A damaged photo must not pass into the new set.
        files = [
            (photo, ".png", _encoded(image, ".png"))
            if photo.is_embedded
            else (photo, photo.path.suffix, photo.encoded())
        ]
        for copy in range(1, 1 + copies * (photo.split in {None, "train"})):
            changed, pixels = _augmented(photo, image, recipe, np.random.default_rng([recipe.seed, number, copy]))
            files.append((changed, f".aug{copy}.jpg", _encoded(pixels, ".jpg")))
        for each, ending, content in files:
            taken.add((photo.split, (name := Path(stem + ending)).stem.casefold()))
            yield each._replace(path=name), content


def _encoded(image: Array, suffix: str) -> bytes:
    return cv2.imencode(suffix, image)[1].tobytes()


def _augmented(photo: Photo, image: Array, recipe: Recipe, rng: np.random.Generator) -> tuple[Photo, Array]:
    """Turned, mirrored, scaled and recoloured. Upright boxes get quarter turns only, which keep them tight."""
    linear = random_turn(1, recipe, rng)
    if not all(label.shows_shape for label in photo.labels):
        linear = np.sign(linear) * (np.abs(linear) > np.sqrt(0.5))
    linear = linear * recipe.zoom ** rng.uniform(-1, 1)
    corners = (polygons.frame_polygon(*photo.size_wh) + 0.5) @ linear.T
    corner, size = corners.min(0), np.ceil(np.ptp(corners, axis=0) - 1e-6).astype(int)
    # Labels count from the photo's corner, and OpenCV from the first pixel's centre.
    affine = np.column_stack([linear, linear @ [0.5, 0.5] - corner - 0.5])
    turned = cv2.warpAffine(image, affine, size.tolist(), borderValue=(PADDING_GREY,) * 3)
    labels = [
        label._replace(points=((label.points * photo.size_wh) @ linear.T - corner) / size) for label in photo.labels
    ]
    return photo._replace(size_wh=tuple(size.tolist()), labels=labels), recolour(turned, recipe, rng)
