"""part-locator replay"""

import sys
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from part_locator.cli import options
from part_locator.cli.locating import Run, options_of
from part_locator.cli.terminal import print_result
from part_locator.errors import PartLocatorError
from part_locator.ros.requirements import require_ros
from part_locator.sources.inputs import BagInput

MAX_LINES = 50


def replay(
    bag: Annotated[Path, Argument(help="A ROS 2 or ROS 1 bag")],
    out: Annotated[Path | None, Option(help="Write the results as a bag, in this new folder")] = None,
    expect: Annotated[Path | None, Option(help="An earlier run's --out or --json; exit with 1 if this differs")] = None,
    as_json: options.JsonLines = False,
    tolerance_px: Annotated[float, Option(min=0, help="For places and sizes in the image")] = 2.0,
    tolerance_mm: Annotated[float, Option(min=0, help="For places and sizes on the plane")] = 0.5,
    tolerance_deg: Annotated[float, Option(min=0, help="For a long part's angle")] = 1.0,
    tolerance_score: Annotated[float, Option(min=0, help="For scores")] = 0.1,
    publish: Annotated[bool, Option("--publish", help="Send the images to a live node on this machine")] = False,
    to: Annotated[str | None, Option(help="With --publish: the node's image topic, if not the bag's")] = None,
    rate: Annotated[float, Option(min=0.001, help="With --publish: times the recorded pace")] = 1.0,
    params: options.Params = None,
    model: options.Model = None,
    cell: options.Cell = None,
    geometry: options.Geometry = None,
    device: options.Device = None,
    threshold: options.Threshold = None,
    topic: options.Topic = None,
) -> None:
    """Run every frame of a bag as the node would, and compare with an earlier run."""
    from part_locator.results.comparison import Comparison, Tolerances
    from part_locator.results.runs import Result, writing_bag

    given = {"model": model, "cell": cell, "geometry": geometry, "device": device, "threshold": threshold}
    if publish and any([out, expect, as_json, params, *given.values()]):
        raise PartLocatorError("--publish leaves the locating to the node, and takes only --topic, --to and --rate")
    if publish:
        return _publish(bag, topic, to, rate)
    if to or rate != 1:
        raise PartLocatorError("--to and --rate need --publish")

    chosen = options_of(params, **given)
    comparison = expect and Comparison(expect, Tolerances(tolerance_px, tolerance_mm, tolerance_deg, tolerance_score))
    run, counts = Run(chosen, BagInput(bag, topic, chosen.bit_depth)), Counter[str]()
    report = sys.stderr if as_json else sys.stdout
    with writing_bag(out) if out else nullcontext() as write:
        for frame, parts, _ in run:
            counts.update(frames=1, parts=len(parts), pickable=len(parts.pick_order))
            result = frame.to_dict(parts) if as_json or comparison else {}
            if as_json:
                print_result(result)
            if write:
                write(frame, parts)
            for difference in comparison.differences(Result.model_validate(result)) if comparison else ():
                counts.update(differences=1)
                if counts["differences"] <= MAX_LINES:
                    print(f"frame {frame.number}: {difference}", file=report)
        if not counts["frames"]:
            raise Exit(1)
    print("{frames} frames, with {parts} parts, {pickable} of them pickable".format_map(counts), file=report)
    if comparison:
        if unmet := comparison.frames_unmet:
            print(f"{unmet} of the baseline's frames are not in this run", file=report)
        hidden = f"; the first {MAX_LINES} are shown" if counts["differences"] > MAX_LINES else ""
        counts.update(differences=unmet)
        print(f"differences from {expect}: {counts['differences'] or 'none'}{hidden}", file=report)
    raise Exit(int(run.failed or counts["differences"] > 0))


def _publish(bag: Path, topic: str | None, to: str | None, rate: float) -> None:
    require_ros()
    from part_locator.ros.player import play
    from part_locator.sources.bag_file import Bag

    for name, count in Counter(play(Bag(bag), topic, to, rate)).items():
        print(f"published {count} images on {name}")
