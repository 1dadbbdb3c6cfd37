"""COCO's average precision, on upright boxes, by pycocotools."""

import contextlib
import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from part_locator.arrays import Array
from part_locator.evaluation.scoring import Scored

ANY_CLASS = "any class"


class Curve(NamedTuple):
    precision: Array  # At IoU 0.5, for recalls from 0 to 1 in steps of 0.01.
    ap50: float
    ap50_95: float


def precision_curves(scored: Sequence[Scored]) -> dict[str, Curve]:
    """For each class that has labels, with no cap on the results in a photo."""
    any_class = scored[0].any_class
    names = [ANY_CLASS] if any_class else sorted({str(name) for each in scored for name in each.truth.class_name})
    labels = [(each.truth.class_name, each.truth.box, np.ones(len(each.truth.box))) for each in scored]
    results = [(each.candidates.class_name, each.candidates.box, each.candidates.score) for each in scored]
    with contextlib.redirect_stdout(io.StringIO()):
        evaluation = COCOeval(_as_coco(labels, names, any_class), _as_coco(results, names, any_class), "bbox")
        evaluation.params.maxDets = [max(1, *(len(each.candidates) for each in scored))]
        evaluation.params.areaRng, evaluation.params.areaRngLbl = [[0, np.inf]], ["all"]
        evaluation.evaluate()
        evaluation.accumulate()
    tables = np.moveaxis(np.array(evaluation.eval["precision"])[..., 0, 0], 2, 0)  # Class, IoU, recall.
    return {
        name: Curve(table[0], float(table[0].mean()), float(table.mean()))
        for name, table in zip(names, tables, strict=True)
    }


def _as_coco(photos: list[tuple[Array, Array, Array]], names: list[str], any_class: bool) -> Any:
    annotations: list[dict[str, Any]] = []
    for photo, columns in enumerate(photos):
        for name, (x0, y0, x1, y1), score in zip(*(column.tolist() for column in columns), strict=True):
            if any_class or name in names:
                identity = {
                    "id": len(annotations) + 1,
                    "image_id": photo,
                    "category_id": 0 if any_class else names.index(name),
                }
                box = {"bbox": [x0, y0, x1 - x0, y1 - y0], "area": (x1 - x0) * (y1 - y0)}
                annotations.append(identity | box | {"score": score, "iscrowd": 0})
    coco: Any = COCO()
    coco.dataset = {
        "images": [{"id": index} for index in range(len(photos))],
        "categories": [{"id": index} for index in range(len(names))],
        "annotations": annotations,
    }
    coco.createIndex()
    return coco
