"""part-locator eval"""

import json
import logging
from typing import Annotated

from typer import Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import complain, print_table, progress_bar
from part_locator.datasets.yolo import SPLITS, read_set
from part_locator.errors import PartLocatorError
from part_locator.evaluation.figures import CURVE_THRESHOLD, mean_average_precision, summarize
from part_locator.evaluation.matching import Truth
from part_locator.locator import Locator
from part_locator.sources.pictures import read_picture

_TITLES = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "pick_f1": "pick F1 (axis within 5°)",
    "map50": "mAP at IoU 0.5",
    "map50_95": "mAP at IoU 0.5 to 0.95",
    "axis_median_deg": "axis error, median (°)",
    "axis_p95_deg": "axis error, 95th percentile (°)",
    "rectangle_iou": "rectangle IoU, mean",
}
_log = logging.getLogger(__name__)


def evaluate(
    data: options.Data,
    model: options.Model = None,
    geometry: options.Geometry = options.DEFAULTS.geometry,
    device: options.Device = options.DEFAULTS.device,
    split: Annotated[str | None, Option(help="train, val, valid or test  [default: the last that exists]")] = None,
    any_class: Annotated[bool, Option("--any-class", help="Ignore class names")] = False,
    as_json: Annotated[bool, Option("--json", help="Print the figures as JSON")] = False,
) -> None:
    """Score a model against labelled photos."""
    labelled = read_set(data, (split,) if split else SPLITS[::-1])
    locator = Locator(model, geometry=geometry, device=device)
    if not any_class and (unknown := [name for name in labelled.classes if name not in locator.model.classes]):
        advice = f"the model does not know {', '.join(unknown)}; --any-class ignores class names"
        if len(unknown) == len(labelled.classes):
            raise PartLocatorError(advice)
        _log.warning(advice)
    eager = Locator(model, geometry=geometry, device=device, threshold=CURVE_THRESHOLD)

    results, curves, truths = [], [], []
    with progress_bar() as bar:
        for photo in bar.track(labelled.photos, description="scoring"):
            try:
                image = read_picture(photo.path)
            except PartLocatorError as error:
                complain(str(error))
                continue
            results.append(locator.locate(image))
            curves.append(eager.locate(image))
            truths.append(Truth.of(photo.labels, labelled.classes, image.shape[1], image.shape[0]))
    counts = {"split": labelled.split, "photos": len(truths), "labels": sum(len(truth.box) for truth in truths)}
    if not counts["labels"]:
        raise PartLocatorError(f"{data}: no labelled photo could be read")

    figures = summarize(results, truths, any_class) | mean_average_precision(curves, truths, any_class)
    if as_json:
        print(json.dumps(counts | figures))
    else:
        print("{split}: {photos} photos, {labels} labels".format(**counts))
        cells = {name: "needs outline labels" if value is None else f"{value:.3f}" for name, value in figures.items()}
        print_table(("", ""), ((title, cells[name]) for name, title in _TITLES.items()))
    raise Exit(int(len(truths) < len(labelled.photos)))
