"""part-locator locate"""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import complain, print_parts, progress_bar
from part_locator.drawing import annotate, draw_stages
from part_locator.errors import PartLocatorError
from part_locator.locator import Locator
from part_locator.parts import Parts
from part_locator.sources.depth import BIT_DEPTH_HELP
from part_locator.sources.frame import Frame
from part_locator.sources.inputs import Inputs
from part_locator.sources.pictures import write_picture


def locate(
    inputs: Annotated[list[Path], Argument(help="Pictures, videos, bags, or folders of them")],
    model: options.Model = None,
    geometry: options.Geometry = options.DEFAULTS.geometry,
    device: options.Device = options.DEFAULTS.device,
    threshold: options.Threshold = options.DEFAULTS.threshold,
    as_json: Annotated[bool, Option("--json", help="Print one line of JSON for each frame")] = False,
    draw: Annotated[Path | None, Option(help="Save annotated pictures in this folder")] = None,
    stages: Annotated[
        int | None, Option(min=1, help="With --draw: also the six stages of the part with this #")
    ] = None,
    topic: Annotated[str | None, Option(help="The image topic, where a bag has several")] = None,
    bit_depth: Annotated[int, Option(min=0, max=16, help=BIT_DEPTH_HELP)] = 0,
) -> None:
    """Find the parts in pictures, video and bags."""
    if stages and not draw:
        raise PartLocatorError("--stages needs --draw DIR to say where the pictures go")
    locator = Locator(model, geometry=geometry, device=device, threshold=threshold)
    frames = Inputs(inputs, topic, bit_depth)
    names: Counter[str] = Counter()
    failed = False
    with progress_bar() as bar:
        task = bar.add_task("locating")
        for frame in frames:
            bar.update(task, advance=1, total=frames.count)
            if isinstance(frame, PartLocatorError):
                complain(str(frame))
                failed = True
                continue
            parts, traces = locator.explain(frame.image)
            _print(frame, parts, as_json)
            if draw:
                name = _unique_name(frame, names)
                write_picture(draw / f"{name}.parts.jpg", annotate(frame.image, parts))
                if stages and stages <= len(parts):
                    write_picture(
                        draw / f"{name}.stages-{stages}.png", draw_stages(traces[stages - 1], parts.corners[stages - 1])
                    )
                elif stages:
                    complain(f"{frame.title}: there is no part #{stages} to draw the stages of")
                    failed = True
    raise Exit(int(failed))


def _print(frame: Frame, parts: Parts, as_json: bool) -> None:
    if as_json:
        height, width = frame.image.shape[:2]
        where = {"source": str(frame.source), "frame": frame.number, "stamp": frame.stamp}
        print(json.dumps(where | {"width": width, "height": height, "parts": parts.to_dicts()}), flush=True)
    else:
        print_parts(frame.title, parts.to_dicts())


def _unique_name(frame: Frame, names: Counter[str]) -> str:
    """Pictures from different folders may share a name."""
    name = frame.source.stem if frame.stamp is None else f"{frame.source.stem}.{frame.number:06}"
    names[name] += 1
    return name if names[name] == 1 else f"{name}~{names[name]}"
