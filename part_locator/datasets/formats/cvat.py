"""CVAT for images 1.1, of a task or of a project."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from part_locator.arrays import Array, check_frame_size
from part_locator.datasets.formats.documents import element, xml_text
from part_locator.datasets.formats.sheets import (
    Reading,
    Shape,
    Sheet,
    decimals,
    ellipse,
    mask_outline,
    number,
    turned_box,
    without_area,
)
from part_locator.datasets.problems import Problems
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons

_SIDES = ("xtl", "ytl", "xbr", "ybr")


def read(root: Any, file: Path, problems: Problems) -> Reading:
    if (track := root.find("track")) is not None:
        problems.error(file, track.sourceline, "holds a video's tracks; export the task as 'CVAT for images'")
    sheets = []
    for image in root.findall("image"):
        with problems.at(file, image.sourceline):
            width, height = (number(image.get(side, "0"), side) for side in ("width", "height"))
            sheet = Sheet(file, image.get("name", ""), (width, height), [], image.sourceline, image.get("subset", ""))
            sheets.append(sheet)
            for item in image:
                with problems.at(file, item.sourceline):
                    sheet.shapes.append(_shape(item))
    return Reading("cvat", sheets, tuple(name.text or "" for name in root.findall("meta/*/labels/label/name")))


def _shape(item: Any) -> Shape:
    def numbers(*keys: str) -> Array:
        return np.array([number(item.get(key), key) for key in keys])

    def listed(key: str) -> Array:
        return np.array([number(text, f"a value in {key}") for text in item.get(key, "").replace(";", ",").split(",")])

    name, turn = item.get("label", ""), math.radians(number(item.get("rotation", "0"), "rotation"))
    match item.tag:
        case "box" if not turn:
            return Shape.box(name, numbers(*_SIDES), item.sourceline)
        case "box":
            low, high = numbers(*_SIDES).reshape(2, 2)
            points = turned_box((low + high) / 2, high - low, turn)
        case "ellipse":
            points = ellipse(numbers("cx", "cy"), numbers("rx", "ry"), turn)
        case "polygon":
            if len(values := listed("points")) % 2:
                raise PartLocatorError("the polygon's points must be pairs of x and y")
            points = values.reshape(-1, 2)
        case "mask":
            points = mask_outline(
                _mask(listed("rle"), *numbers("width", "height").astype(int).tolist()), numbers("left", "top")
            )
        case _:
            raise without_area(str(item.tag))
    return Shape(name, points, True, item.sourceline)


def _mask(runs: Array, width: int, height: int) -> Array:
    """Runs go row by row, and start with background."""
    check_frame_size(width, height)
    if runs.min() < 0 or runs.astype(int).sum() != width * height:
        raise PartLocatorError("the mask's runs do not add up to its size")
    return np.repeat(np.arange(len(runs)) % 2 == 1, runs.astype(int)).reshape(height, width)


def write(sheets: list[Sheet], classes: tuple[str, ...]) -> str:
    labels = element("labels", *(element("label", element("name", name)) for name in classes))
    images = (
        element(
            "image",
            *map(_item, sheet.shapes),
            id=index,
            name=sheet.picture,
            width=sheet.size_wh[0],
            height=sheet.size_wh[1],
        )
        for index, sheet in enumerate(sheets)
    )
    return xml_text(
        element("annotations", element("version", "1.1"), element("meta", element("task", labels)), *images)
    )


def _item(shape: Shape) -> Any:
    if shape.is_outline:
        points = ";".join(decimals(point, separator=",") for point in shape.points)
        return element("polygon", label=shape.name, occluded=0, points=points)
    sides = dict(zip(_SIDES, map(decimals, polygons.bounds(shape.points)), strict=True))
    return element("box", label=shape.name, occluded=0, **sides)
