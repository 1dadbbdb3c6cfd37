"""part-locator locate"""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from part_locator.cli import options
from part_locator.cli.locating import PictureNames, Run, options_of
from part_locator.cli.terminal import print_parts, print_result
from part_locator.drawing import annotate, draw_stages
from part_locator.errors import PartLocatorError
from part_locator.sources.inputs import Inputs
from part_locator.sources.pictures import write_picture


def locate(
    inputs: options.Inputs,
    model: options.Model = None,
    cell: options.Cell = None,
    params: options.Params = None,
    geometry: options.Geometry = None,
    device: options.Device = None,
    threshold: options.Threshold = None,
    classes: options.Classes = None,
    roi: options.Roi = None,
    finger: Annotated[tuple[float, float] | None, Option(help="A finger's width and thickness, in metres")] = None,
    track: options.Track = None,
    as_json: options.JsonLines = False,
    draw: Annotated[Path | None, Option(help="Save annotated pictures in this folder")] = None,
    stages: Annotated[
        int | None, Option(min=1, help="With --draw: also the six stages of the part with this #")
    ] = None,
    topic: options.Topic = None,
    bit_depth: options.BitDepth = None,
) -> None:
    """Find the parts in pictures, video and bags."""
    if stages and not draw:
        raise PartLocatorError("--stages needs --draw DIR to say where the pictures go")
    fingers = dict(zip(("finger_width_m", "finger_thickness_m"), finger or (), strict=False))
    picking = {"classes": classes, "roi": roi, "track": track, "cell": cell, **fingers}
    chosen = options_of(
        params, model=model, geometry=geometry, device=device, threshold=threshold, bit_depth=bit_depth, **picking
    )
    run = Run(chosen, Inputs(inputs, topic, chosen.bit_depth))
    names = PictureNames()
    for frame, parts, traces in run:
        if as_json:
            print_result(frame.to_dict(parts))
        else:
            print_parts(frame.title, parts.to_dicts(), parts.pick_order.tolist())
        if draw:
            name = names.of(frame)
            write_picture(draw / f"{name}.parts.jpg", annotate(frame.image, parts))
            if stages and stages <= len(traces):
                picture = draw_stages(traces[stages - 1], parts.corners[stages - 1])
                write_picture(draw / f"{name}.stages-{stages}.png", picture)
            elif stages:
                run.complain(f"{frame.title}: there is no part #{stages} to draw the stages of")
    raise Exit(int(run.failed))
