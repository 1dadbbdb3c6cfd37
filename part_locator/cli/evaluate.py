"""part-locator eval"""

import json
import logging
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import progress_bar
from part_locator.errors import PartLocatorError
from part_locator.model_file import EMBEDDED_MODEL, read_model

_log = logging.getLogger(__name__)


def evaluate(
    data: options.Data,
    model: options.Model = None,
    geometry: options.Geometry = options.DEFAULTS.geometry,
    device: options.Device = options.DEFAULTS.device,
    split: Annotated[str | None, Option(help="train, val or test  [default: the last that exists]")] = None,
    any_class: Annotated[bool, Option("--any-class", help="Ignore class names")] = False,
    as_json: options.Json = False,
    report: Annotated[Path, Option(help="The page to write")] = Path("part-locator-eval.html"),
    feature_maps: options.FeatureMaps = False,
) -> None:
    """Score a model against labelled photos."""
    from part_locator.cli.verdict import print_verdict, save_report
    from part_locator.datasets.reading import read_sound_set
    from part_locator.evaluation import figures
    from part_locator.evaluation.scoring import choose_photos, score_photos
    from part_locator.reports.pages import check_page_path

    labelled, stored = read_sound_set(data), read_model(model := model or EMBEDDED_MODEL)
    check_page_path(report)
    name, photos, basis = choose_photos(labelled, split, stored.info)
    labelled_names = [name for name, count in labelled.class_counts().items() if count]
    if not any_class and (unknown := [name for name in labelled_names if name not in stored.info.classes]):
        advice = f"the model does not know {', '.join(unknown)}; --any-class ignores class names"
        if unknown == labelled_names:
            raise PartLocatorError(advice)
        _log.warning(advice)

    with progress_bar() as bar:
        tracked = bar.track(photos, description="scoring")
        scored = score_photos(stored, tracked, labelled.classes, any_class, geometry=geometry, device=device)
    if not any(each.photo.labels for each in scored):
        raise PartLocatorError(f"{data}: no labelled photo of the {name} split could be read")
    evaluation = figures.evaluate(scored)
    if as_json:
        by_class = {name: each._asdict() for name, each in evaluation.by_class.items()}
        print(json.dumps({"split": name, "photos": len(scored)} | evaluation.overall._asdict() | {"classes": by_class}))
    else:
        print(f"{name}: {len(scored)} photos, {evaluation.overall.labels} labels")
        print_verdict(evaluation, basis)
    save_report(report, model.name, stored, evaluation, basis, feature_maps)
    _log.info("wrote %s", report)
    raise Exit(int(len(scored) < len(photos)))
