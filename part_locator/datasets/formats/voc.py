"""Pascal VOC, as labelImg, roLabelImg and Roboflow write it."""

import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from part_locator.datasets.formats.documents import element, xml_text
from part_locator.datasets.formats.sheets import Reading, Shape, Sheet, number, turned_box
from part_locator.datasets.problems import Problems
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import measure

_SIDES = ("xmin", "ymin", "xmax", "ymax")
_TURNED = ("cx", "cy", "w", "h", "angle")  # The angle is in radians, clockwise.


def read(root: Any, file: Path, problems: Problems) -> Reading:
    width, height = (number(root.findtext(f"size/{side}") or "0", side) for side in ("width", "height"))
    sheet = Sheet(file, root.findtext("filename") or "", (width, height))
    for item in root.findall("object"):
        with problems.at(file, item.sourceline):
            sheet.shapes.append(_shape(item))
    return Reading("voc", [sheet])


def _shape(item: Any) -> Shape:
    name, line = item.findtext("name") or "", item.sourceline
    if (turned := item.find("robndbox")) is not None:
        x, y, width, height, angle = (number(turned.findtext(key), key) for key in _TURNED)
        return Shape(name, turned_box((x, y), (width, height), angle), True, line)
    if (polygon := item.find("polygon")) is not None and polygon.find("x3") is not None:
        keys = [axis + str(index + 1) for index in range(len(polygon) // 2) for axis in "xy"]
        return Shape(name, np.reshape([number(polygon.findtext(key), key) for key in keys], (-1, 2)), True, line)
    if (box := item.find("bndbox")) is None:
        raise PartLocatorError("the object has no <bndbox>")
    return Shape.box(name, (number(box.findtext(side), side) for side in _SIDES), line)


def write(sheet: Sheet) -> str:
    size = _fields("size", ("width", "height", "depth"), (*sheet.size_wh, 3))
    return xml_text(element("annotation", element("filename", sheet.picture), size, *map(_object, sheet.shapes)))


def _object(shape: Shape) -> Any:
    """Every object has an upright box, for labelImg. roLabelImg goes by the type, and needs whole numbers there."""
    item = _fields(
        "object", ("type", "name", "difficult"), ("robndbox" if shape.is_outline else "bndbox", shape.name, 0)
    )
    item.append(_fields("bndbox", _SIDES, np.rint(polygons.bounds(shape.points)).astype(int)))
    if shape.is_outline:
        corners = measure([polygons.convex_hull(shape.points)]).corners[0]
        along, across = corners[[1, 3]] - corners[0]
        values = *corners.mean(0), math.hypot(*along), math.hypot(*across), math.atan2(*along[::-1]) % math.pi
        item.append(_fields("robndbox", _TURNED, np.round(values, 5)))
    return item


def _fields(tag: str, keys: Iterable[str], values: Iterable[object]) -> Any:
    return element(tag, *map(element, keys, values))
