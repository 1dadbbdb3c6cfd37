"""COCO's JSON, with boxes, polygons or masks."""

import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from pycocotools import mask as masks
from pydantic import NonNegativeInt

from part_locator.arrays import Array, check_frame_size
from part_locator.datasets.formats.documents import Record, line_of
from part_locator.datasets.formats.sheets import Reading, Shape, Sheet, mask_outline, turned_box
from part_locator.datasets.problems import LeftOut, Problems
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons


class _Category(Record):
    id: str
    name: str
    supercategory: str | None = None


class _Image(Record):
    id: str
    file_name: str
    width: float | None = None
    height: float | None = None


class _Runs(Record):
    size: tuple[int, int]
    counts: list[NonNegativeInt] | str


class _Attributes(Record):
    rotation: float = 0  # CVAT's, in degrees clockwise.


class _Annotation(Record):
    image_id: str
    category_id: str
    bbox: tuple[float, float, float, float] | tuple[()] | None = None
    segmentation: list[list[float]] | _Runs | None = None
    iscrowd: bool = False
    attributes: _Attributes = _Attributes()


class _File(Record):
    categories: list[_Category]
    images: list[_Image]
    annotations: tuple[Any, ...] = ()


def read(document: dict[str, Any], file: Path, problems: Problems) -> Reading:
    described = _File.model_validate(document)
    names = {category.id: category.name for category in described.categories}
    sheets: dict[str, Sheet] = {}
    for image in described.images:
        if image.id in sheets:
            problems.error(file, image.line, f"two images have the id {image.id}")
        sheets[image.id] = Sheet(file, image.file_name, (image.width or 0, image.height or 0), line=image.line)
    for item in described.annotations:
        with problems.at(file, line_of(item)):
            annotation = _Annotation.model_validate(item)
            for key, known in (("image_id", sheets), ("category_id", names)):
                if getattr(annotation, key) not in known:
                    raise PartLocatorError(f"annotation {item.get('id')} has the unknown {key} {item[key]}")
            sheets[annotation.image_id].shapes.append(_shape(annotation, names[annotation.category_id]))
    # Roboflow lists the project's name as a parent category. If it has labels, it becomes a class through them.
    parents = {each.supercategory for each in described.categories if each.supercategory != each.name}
    return Reading("coco", list(sheets.values()), tuple(name for name in names.values() if name not in parents))


def _shape(annotation: _Annotation, name: str) -> Shape:
    outline = annotation.segmentation
    # CVAT marks every mask as a crowd, since it stores them in a crowd's form.
    if annotation.iscrowd and not (isinstance(outline, _Runs) and "attributes" in annotation.model_fields_set):
        raise LeftOut("a crowd is no single part, and is left out")
    if isinstance(outline, _Runs):
        return Shape(name, mask_outline(_decode(outline)), True, annotation.line)
    if outline and any(outline):
        if any(len(piece) % 2 for piece in outline):
            raise PartLocatorError("a polygon's points must be pairs of x and y")
        return Shape(name, np.concatenate(outline).reshape(-1, 2), True, annotation.line)
    if not annotation.bbox:
        raise PartLocatorError("the annotation has neither a bbox nor a segmentation")
    corner, size = np.reshape(annotation.bbox, (2, 2))
    if turn := annotation.attributes.rotation:
        return Shape(name, turned_box(corner + size / 2, size, np.radians(turn)), True, annotation.line)
    return Shape.box(name, [*corner, *corner + size], annotation.line)


def _decode(runs: _Runs) -> Array:
    check_frame_size(*runs.size)
    encoded: Any = {"size": list(runs.size), "counts": runs.counts}
    try:
        return masks.decode(encoded if isinstance(runs.counts, str) else masks.frPyObjects(encoded, *runs.size))
    except (ValueError, OverflowError) as error:
        raise PartLocatorError("the mask's runs do not fit its size") from error


def write(sheets: list[Sheet], classes: tuple[str, ...]) -> str:
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for sheet in sheets:
        width, height = sheet.size_wh
        images.append({"id": len(images) + 1, "file_name": sheet.picture, "width": width, "height": height})
        for shape in sheet.shapes:
            low, high = polygons.bounds(shape.points).reshape(2, 2)
            annotation = {
                "id": len(annotations) + 1,
                "image_id": len(images),
                "category_id": classes.index(shape.name) + 1,
                "bbox": np.array([*low, *high - low], float).round(2).tolist(),
                "area": round(cv2.contourArea(shape.points.astype(np.float32)), 2),
                "segmentation": [shape.points.astype(float).round(2).ravel().tolist()] if shape.is_outline else [],
                "iscrowd": 0,
            }
            annotations.append(annotation)
    categories = [{"id": index, "name": name} for index, name in enumerate(classes, 1)]
    return json.dumps({"info": {}, "categories": categories, "images": images, "annotations": annotations}, indent=1)
