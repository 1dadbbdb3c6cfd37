"""part-locator train"""

import tempfile
import time
from pathlib import Path
from typing import Annotated

from typer import Option

from part_locator.cli import options
from part_locator.cli.terminal import progress_bar
from part_locator.datasets.yolo import read_set
from part_locator.errors import PartLocatorError, blaming, needing_extra
from part_locator.model_file import EMBEDDED_MODEL, may_replace, read_model, write_model
from part_locator.training.examples import load_examples
from part_locator.training.recipe import Recipe

_DEFAULTS = Recipe()


def train(
    data: options.Data,
    out: Annotated[Path, Option(help="The model file to write")],
    minutes: Annotated[float | None, Option(help=f"Wall time in all  [default: {_DEFAULTS.minutes:g}]")] = None,
    steps: Annotated[int | None, Option(help="Steps of each network, in place of --minutes")] = None,
    network: Annotated[str, Option(help="yolov4-cpu, yolov4, or a YAML description")] = _DEFAULTS.network,
    start: Annotated[
        str | None, Option("--from", help="A model file or 'scratch'  [default: the embedded model]")
    ] = None,
    seed: Annotated[int, Option(help="Seeds the weights and the augmentation")] = _DEFAULTS.seed,
) -> None:
    """Train on your own parts, from upright boxes."""
    started = time.monotonic()
    if minutes is not None and steps is not None:
        raise PartLocatorError("give --minutes or --steps, not both")
    with blaming("bad option"):
        recipe = Recipe(
            network=network, minutes=_DEFAULTS.minutes if minutes is None else minutes, steps=steps, seed=seed
        )
    labelled = read_set(data, ("train",))
    start_from = None if start == "scratch" else read_model(start or EMBEDDED_MODEL)
    _check_writable(out)
    examples = load_examples(labelled.photos)
    print(f"{len(examples)} photos, {sum(len(each.parts) for each in examples)} parts, {len(labelled.classes)} classes")
    with needing_extra("train", "training"):
        from part_locator.training import trainer

    with progress_bar(counted=False) as bar:
        tasks = {stage: bar.add_task(stage, total=1) for stage in trainer.STAGES}
        model = trainer.train(
            examples,
            labelled.classes,
            recipe,
            start_from,
            lambda stage, done: bar.update(tasks[stage], completed=done),
            started,
        )
    write_model(model, out)
    print(f"wrote {out} after {time.monotonic() - started:.0f} s")


def _check_writable(out: Path) -> None:
    """Fail now, and not after the training."""
    with blaming(f"--out {out}"):
        if not may_replace(out):
            raise PartLocatorError("exists and is no model file, so it is left alone")
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.parent).close()
