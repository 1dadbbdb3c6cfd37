"""A set's figures."""

import contextlib
import io
from collections.abc import Sequence
from typing import Any

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from part_locator.arrays import Array
from part_locator.evaluation.matching import Truth, pair_up
from part_locator.parts import Parts

MAX_AXIS_ERROR_DEG = 5.0
CURVE_THRESHOLD = 0.02  # Average precision follows the precision-recall curve down to this score.


def summarize(results: Sequence[Parts], truths: Sequence[Truth], any_class: bool) -> dict[str, float | None]:
    """Figures at one threshold. Those of axis and rectangle are None without outline labels."""
    pairs = [pair for parts, truth in zip(results, truths, strict=True) for pair in pair_up(parts, truth, any_class)]
    ious, errors = (column[np.isfinite(column)] for column in np.array(pairs).reshape(-1, 2).T)
    errors = np.degrees(errors)
    reported, labelled = sum(map(len, results)), sum(len(truth.box) for truth in truths)
    return {
        "precision": len(pairs) / max(reported, 1),
        "recall": len(pairs) / max(labelled, 1),
        "f1": 2 * len(pairs) / max(reported + labelled, 1),
        "pick_f1": 2 * (len(pairs) - int((errors > MAX_AXIS_ERROR_DEG).sum())) / max(reported + labelled, 1),
        "axis_median_deg": float(np.median(errors)) if len(errors) else None,
        "axis_p95_deg": float(np.percentile(errors, 95)) if len(errors) else None,
        "rectangle_iou": float(ious.mean()) if len(ious) else None,
    }


def mean_average_precision(results: Sequence[Parts], truths: Sequence[Truth], any_class: bool) -> dict[str, float]:
    """COCO's, on upright boxes, with no cap on the results in a photo."""
    names = sorted({str(name) for truth in truths for name in truth.class_name})
    with contextlib.redirect_stdout(io.StringIO()):
        labelled = _as_coco(
            [(truth.class_name, truth.box, np.ones(len(truth.box))) for truth in truths], names, any_class
        )
        reported = _as_coco([(parts.class_name, parts.box, parts.score) for parts in results], names, any_class)
        evaluation = COCOeval(labelled, reported, "bbox")
        evaluation.params.maxDets = [max(1, *map(len, results))]
        evaluation.params.areaRng, evaluation.params.areaRngLbl = [[0, np.inf]], ["all"]
        evaluation.evaluate()
        evaluation.accumulate()
    precision = np.ma.masked_less(evaluation.eval["precision"], 0)
    return {"map50": float(precision[0].mean()), "map50_95": float(precision.mean())}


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
