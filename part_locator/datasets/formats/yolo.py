"""YOLO's text: a class number, then an upright box, an oriented box or a polygon, in shares of the photo's size."""

from pathlib import Path
from typing import Any

import numpy as np
import yaml

from part_locator.datasets.formats.documents import read_lines
from part_locator.datasets.formats.sheets import Reading, Shape, Sheet, decimals, number, tidy_name
from part_locator.datasets.problems import Problems
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons

MAX_CLASSES = 10_000


def read(lines: list[tuple[int, str]], file: Path, names: tuple[str, ...], problems: Problems) -> Reading:
    """Without `names`, each class is named by its number."""
    sheet = Sheet(file, in_shares=True)
    for line_number, line in lines:
        with problems.at(file, line_number):
            sheet.shapes.append(parse_line(line, names)._replace(line=line_number))
    return Reading("yolo", [sheet])


def parse_line(line: str, names: tuple[str, ...]) -> Shape:
    class_id, *values = (number(word, f"value {index}") for index, word in enumerate(line.split(), 1))
    if not class_id.is_integer() or not 0 <= class_id < (len(names) or MAX_CLASSES):
        raise PartLocatorError(f"class {class_id:g} is not among the {len(names)} named classes, counted from 0")
    name = names[int(class_id)] if names else str(int(class_id))
    if len(values) < 4 or len(values) % 2:
        raise PartLocatorError(
            f"expected a box (4 numbers) or 3 or more points after the class, got {len(values)} numbers"
        )
    if len(values) > 4:
        return Shape(name, np.reshape(values, (-1, 2)), True)
    x, y, width, height = values
    if min(width, height) < 0:
        raise PartLocatorError("the box's width or height is negative")
    return Shape.box(name, (x - width / 2, y - height / 2, x + width / 2, y + height / 2))


def is_name_list(path: Path) -> bool:
    """labelImg's, Darknet's or Roboflow's list, of one name a line."""
    return path.name.lower() in {"classes.txt", "_classes.txt"} or path.suffix.lower() in {".names", ".labels"}


def read_name_list(path: Path) -> tuple[str, ...]:
    lines = read_lines(path)
    if lines and lines[-1][0] - lines[0][0] >= len(lines):
        raise PartLocatorError("has a blank line between names, which leaves their numbers in doubt")
    return _checked([line for _, line in lines])


def read_description(path: Path) -> dict[str, Any]:
    """A data.yaml. The base loader keeps names such as `010`, `1.50` and `no` as they were typed."""
    described = yaml.load(path.read_bytes(), yaml.BaseLoader)
    return described if isinstance(described, dict) else {}


def described_names(description: dict[str, Any]) -> tuple[str, ...]:
    names = description["names"]
    return _checked([names.get(str(index)) for index in range(len(names))] if isinstance(names, dict) else names)


def _checked(names: Any) -> tuple[str, ...]:
    if not isinstance(names, list) or not names or not all(isinstance(name, str) and name.strip() for name in names):
        raise PartLocatorError("must list the classes' names, or map 0, 1, 2... to them")
    if len(set(names)) < len(names):
        raise PartLocatorError("two classes have the same name")
    return tuple(map(tidy_name, names))


def write(sheet: Sheet, classes: tuple[str, ...], oriented: bool) -> str:
    """Four corners for each label where `oriented`. Otherwise boxes stay boxes, and outlines stay outlines."""
    lines = []
    for shape in sheet.shapes:
        low, high = polygons.bounds(shape.points).reshape(2, 2)
        box = np.array([(low + high) / 2, high - low])
        points = shape.rectangle() if oriented else shape.points if shape.is_outline else box
        lines.append(f"{classes.index(shape.name)} {decimals(points / sheet.size_wh, 6)}\n")
    return "".join(lines)


def write_description(classes: tuple[str, ...], folders: dict[str, str]) -> str:
    return yaml.safe_dump(folders | {"names": dict(enumerate(classes))}, allow_unicode=True, sort_keys=False)
