"""part-locator count"""

import csv
import json
import sys
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from part_locator.cell.tally import NO_LINE, line_problem
from part_locator.cli import options
from part_locator.cli.locating import PictureNames, Run, options_of
from part_locator.cli.terminal import print_table
from part_locator.drawing import mark_counted
from part_locator.errors import PartLocatorError
from part_locator.results.counts import Count, as_text
from part_locator.sources.inputs import Inputs
from part_locator.sources.pictures import write_picture


def count(
    inputs: options.Inputs,
    model: options.Model = None,
    params: options.Params = None,
    device: options.Device = None,
    threshold: options.Threshold = None,
    classes: options.Classes = None,
    roi: options.Roi = None,
    line: Annotated[
        tuple[int, int, int, int] | None,
        Option(help="In video and bags, count parts as they cross the line x0, y0, x1, y1, and not as they appear"),
    ] = None,
    track: Annotated[
        bool | None, Option(help="--no-track counts each frame of a video or bag by itself", show_default=False)
    ] = None,
    as_csv: Annotated[bool, Option("--csv", help="Print CSV")] = False,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON for each input")] = False,
    draw: Annotated[Path | None, Option(help="Save pictures with each counted part numbered in this folder")] = None,
    topic: options.Topic = None,
    bit_depth: options.BitDepth = None,
) -> None:
    """Count the parts of each class in pictures, and those that pass in video and bags."""
    if as_csv and as_json:
        raise PartLocatorError("give --csv or --json, not both")
    choosing = {"threshold": threshold, "classes": classes, "roi": roi, "count_line": line, "track": track}
    chosen = options_of(params, model=model, device=device, bit_depth=bit_depth, **choosing)
    run = Run(chosen, Inputs(inputs, topic, chosen.bit_depth))
    counts = _counts(run, draw, needs_stream=line is not None)
    columns = ["source", *run.locator.classes, "total"]
    if as_json:
        for each in counts:
            print(json.dumps(each.to_dict()), flush=True)
    elif as_csv:
        rows = chain([columns], map(Count.to_row, counts))
        csv.writer(sys.stdout, lineterminator="\n").writerows(map(as_text, row) for row in rows)
    elif table := [each.to_row() for each in counts]:
        sums = [str(sum(map(int, column))) for column in list(zip(*table, strict=True))[1:]]
        print_table(columns, table + [["all", *sums]] * (len(table) > 1))
    raise Exit(int(run.failed))


def _counts(run: Run, draw: Path | None, needs_stream: bool) -> Iterator[Count]:
    """One for each tracked stream, and for each other frame. Of a stream, only frames that add to it are drawn."""
    names = PictureNames()
    for _, results in groupby(run, lambda _: run.tracker or object()):
        first, line = next(results), run.options.count_line if run.tracker else None
        frame = first[0]
        if needs_stream and not line:
            raise PartLocatorError(f"{frame.title}: --line is for tracked video and bags; use --roi for pictures")
        if line and (problem := line_problem(line, frame.size)):
            raise PartLocatorError(f"{frame.title}: {problem}")
        counted = Count(str(frame.source) if line else frame.title, run.locator.classes, line)
        for frame, parts, _ in chain([first], results):
            before, numbers = counted.total, counted.add(frame, parts)
            if draw and (counted.total > before or not line):
                picture = mark_counted(frame.image, parts, numbers, counted.by_class, line or NO_LINE)
                write_picture(draw / f"{names.of(frame)}.count.jpg", picture)
        if counted.is_disjointed:
            run.complain(f"{counted.name}: most parts show in one frame only, and do not count; try --no-track")
        yield counted
