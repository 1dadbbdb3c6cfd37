"""LabelMe's JSON, one file a photo."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from pydantic import Base64Bytes

from part_locator.datasets.formats.documents import Record, line_of, read_json
from part_locator.datasets.formats.sheets import Reading, Shape, Sheet, ellipse, mask_outline, without_area
from part_locator.datasets.problems import LeftOut, Problems
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons


class _Shape(Record):
    label: str
    points: list[tuple[float, float]]
    shape_type: str | None = None  # Early releases had polygons only.
    group_id: str | None = None
    mask: Base64Bytes | None = None


class _File(Record):
    shapes: list[Any]
    imagePath: str = ""
    imageWidth: float | None = None
    imageHeight: float | None = None


class _Picture(Record):
    imageData: Base64Bytes


def read(document: dict[str, Any], file: Path, problems: Problems) -> Reading:
    described = _File.model_validate(document)
    # A part that lies under another is drawn in pieces, which share a name and a group.
    parts = defaultdict(list)
    for index, item in enumerate(described.shapes):
        with problems.at(file, line_of(item)):
            drawn = _Shape.model_validate(item)
            shape = _shape(drawn)
            parts[drawn.label, drawn.group_id if shape.is_outline and drawn.group_id else index].append(shape)
    shapes = [pieces[0]._replace(points=np.concatenate([each.points for each in pieces])) for pieces in parts.values()]
    size = described.imageWidth or 0, described.imageHeight or 0
    sheet = Sheet(file, described.imagePath, size, shapes, has_embedded_picture=bool(document.get("imageData")))
    return Reading("labelme", [sheet])


def _shape(drawn: _Shape) -> Shape:
    if not drawn.points:
        raise LeftOut("the shape has no points, and is left out")
    points = np.array(drawn.points)
    match drawn.shape_type:
        case "rectangle":
            return Shape.box(drawn.label, polygons.bounds(points), drawn.line)
        case "circle":
            points = ellipse(points[0], [np.hypot(*(points[-1] - points[0]))] * 2)
        case "mask":
            mask = cv2.imdecode(np.frombuffer(drawn.mask or b"0", np.uint8), cv2.IMREAD_GRAYSCALE)
            if mask is None:
                raise PartLocatorError("the shape's mask is missing or damaged")
            points = mask_outline(mask, points.min(0))
        case None | "polygon" | "oriented_rectangle" | "rotation":
            pass
        case "line" | "linestrip" | "point" | "points":
            raise without_area(drawn.shape_type)
        case kind:
            raise PartLocatorError(f"the shape_type {kind!r} is unknown")
    return Shape(drawn.label, points, True, drawn.line)


def embedded_picture(file: Path) -> bytes:
    return _Picture.model_validate(read_json(file)).imageData


def write(sheet: Sheet) -> str:
    shapes = [
        {
            "label": shape.name,
            "points": (shape.points if shape.is_outline else polygons.bounds(shape.points).reshape(2, 2))
            .astype(float)
            .round(2)
            .tolist(),
            "group_id": None,
            "shape_type": "polygon" if shape.is_outline else "rectangle",
            "flags": {},
        }
        for shape in sheet.shapes
    ]
    width, height = sheet.size_wh
    picture = {"imagePath": sheet.picture, "imageData": None, "imageHeight": height, "imageWidth": width}
    return json.dumps({"version": "5.0.0", "flags": {}, "shapes": shapes} | picture, indent=2, ensure_ascii=False)
