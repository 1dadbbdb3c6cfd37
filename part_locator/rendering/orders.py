"""What a rendered set is to show, and each of its scenes with its labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from part_locator.datasets.labels import Label, Photo
from part_locator.errors import PartLocatorError, blaming
from part_locator.geometry import polygons
from part_locator.rendering.catalogue import BuiltIn, Catalogue, OwnParts
from part_locator.rendering.mesh_files import read_parts
from part_locator.rendering.scene import render
from part_locator.rendering.variety import drawn_sizes_px, random_setup
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files, read_picture

SIZE_WH = (512, 384)
VALIDATION_EVERY = 10
OUTLINE_TOLERANCE_PX = 0.03
JPEG_QUALITIES = (50, 98)


@dataclass(frozen=True)
class Order:
    """All that decides a set's scenes. Each has a seed of its own, so a longer set begins with a shorter one."""

    catalogue: Catalogue
    seed: int = 0
    size_wh: tuple[int, int] = SIZE_WH
    unit_px: float | None = None
    backgrounds: tuple[Path, ...] = ()

    def scene(self, number: int) -> tuple[Photo, bytes]:
        rng = np.random.default_rng([self.seed, number])
        setup = random_setup(self.size_wh, self.catalogue, self.unit_px, self.backgrounds, rng)
        image, names, hulls, _ = render(setup, int(rng.integers(2**63)), self.catalogue)
        labels = []
        for name, hull in zip(names, hulls, strict=True):
            if (inside := polygons.intersection(hull, polygons.frame_polygon(*self.size_wh))) is not None:
                points = (cv2.approxPolyDP(inside, OUTLINE_TOLERANCE_PX, True)[:, 0] + 0.5) / self.size_wh
                labels.append(Label(self.catalogue.classes.index(name), points.clip(0, 1), True))
        quality = round(np.interp(rng.random() ** 0.5, (0, 1), JPEG_QUALITIES))
        encoded = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
        is_held_out = number % VALIDATION_EVERY == VALIDATION_EVERY - 1
        return Photo(Path(f"{number:06}.jpg"), self.size_wh, labels, "val" if is_held_out else "train"), encoded


def place_order(
    meshes: Sequence[Path], seed: int, size_wh: tuple[int, int], view_width: float | None, backgrounds: Path | None
) -> Order:
    """Read and check all that the user gave, so that nothing fails late. No meshes means the built-in parts."""
    catalogue, unit_px = read_parts(meshes) if meshes else BuiltIn(seed), None
    least, most = drawn_sizes_px(size_wh)
    if least * catalogue.spread**2 > most:
        raise PartLocatorError(f"{max(size_wh)} px cannot show the smallest mesh and the largest at once; render more")
    if view_width is not None:
        with blaming(f"--view-width {view_width:g}"):
            if not isinstance(catalogue, OwnParts):
                raise PartLocatorError("needs meshes of your own")
            if not view_width > 0:
                raise PartLocatorError("must be above 0")
            _check_scale(catalogue, unit_px := size_wh[0] / view_width, size_wh)
    return Order(catalogue, seed, size_wh, unit_px, _pictures_in(backgrounds) if backgrounds else ())


def _check_scale(parts: OwnParts, unit_px: float, size_wh: tuple[int, int]) -> None:
    least, most = drawn_sizes_px(size_wh)
    for name, solid in parts.solids.items():
        if not least <= (pixels := solid.size * unit_px) <= most:
            raise PartLocatorError(
                f"{name}, which is {solid.size:.3g} long, would be {pixels:.3g} px, and not {least:.0f} to {most:.0f};"
                " give the width in the meshes' unit, or render more pixels"
            )


def _pictures_in(path: Path) -> tuple[Path, ...]:
    if not (pictures := list_files(path, PICTURE_SUFFIXES) if path.is_dir() else [path]):
        raise PartLocatorError(f"--backgrounds {path}: holds no pictures")
    for picture in pictures:
        read_picture(picture)
    return tuple(pictures)
