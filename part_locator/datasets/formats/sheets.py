"""What a label file says of one photo, before that photo is found."""

import math
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.problems import LeftOut
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import corners_of, measure

_CIRCLE = np.exp(2j * np.pi * np.arange(32) / 32).view(float).reshape(-1, 2)


class Shape(NamedTuple):
    name: str
    points: Array  # (K, 2). The photo's top-left corner, and not its first pixel's centre, is (0, 0).
    is_outline: bool
    line: int | None = None

    @classmethod
    def box(cls, name: str, xyxy: Iterable[float], line: int | None = None) -> "Shape":
        return cls(name, np.array(list(xyxy), float)[[0, 1, 2, 1, 2, 3, 0, 3]].reshape(4, 2), False, line)

    def rectangle(self) -> Array:
        """Four corners, clockwise: its own where it has four, and otherwise the smallest rectangle's."""
        hull = polygons.convex_hull(self.points)
        return hull if len(hull) == 4 else measure([hull]).corners[0]


@dataclass
class Sheet:
    file: Path
    picture: str = ""  # As the file names it.
    size_wh: tuple[float, float] = (0, 0)  # Zero where the file does not say.
    shapes: list[Shape] = field(default_factory=list)
    line: int | None = None  # Where a file of many photos starts on this one; None in a file of its own.
    subset: str = ""
    in_shares: bool = False  # Points run from 0 to 1 across the photo. Otherwise they are pixels.
    has_embedded_picture: bool = False


class Reading(NamedTuple):
    format: str
    sheets: list[Sheet]
    classes: tuple[str, ...] = ()  # Those that the file declares, in its order.


def tidy_name(name: str) -> str:
    """With plain spaces. macOS spells an accented letter as two characters, and other systems as one."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def number(text: str | None, what: str) -> float:
    try:
        if math.isfinite(value := float(text or "")):
            return value
    except ValueError:
        pass
    raise PartLocatorError(f"{what} is missing" if text is None else f"{what} is {text!r}, which is not a number")


def turned_box(center: Iterable[float], size_wh: Iterable[float], clockwise: float) -> Array:
    return corners_of(np.array([[*center, *size_wh, -clockwise]]))[0]


def ellipse(center: Iterable[float], radii: Iterable[float], clockwise: float = 0) -> Array:
    corners = turned_box(center, radii, clockwise)
    return corners.mean(0) + _CIRCLE @ (corners[[1, 3]] - corners[0])


def mask_outline(mask: Array, top_left: Iterable[float] = (0, 0)) -> Array:
    """The hull of the mask's pixels, each taken as a whole square."""
    contours = cv2.findContours((mask > 0).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    if not contours:
        raise LeftOut("the mask is empty, and is left out")
    return polygons.convex_hull(
        (np.concatenate(contours) + polygons.box_polygon(np.array([0, 0, 1, 1]))).reshape(-1, 2)
    ) + list(top_left)


def without_area(kind: str) -> LeftOut:
    return LeftOut(f"a {kind!r} shape encloses no area, and is left out")


def decimals(values: Array, places: int = 2, separator: str = " ") -> str:
    return separator.join(f"{value:.{places}f}" for value in values.ravel())
