"""part-locator demo"""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from part_locator.cell.camera import Shot
from part_locator.cli import options
from part_locator.cli.terminal import complain, print_parts
from part_locator.errors import PartLocatorError
from part_locator.model_file import EMBEDDED_MODEL, read_model
from part_locator.ros.requirements import require_ros
from part_locator.sources.frame import Frame
from part_locator.sources.inputs import Inputs
from part_locator.sources.pictures import read_picture, write_picture

BELT = Path(__file__).parents[1] / "assets" / "belt.jpg"
BELT_VIEW_PX, BELT_STEP_PX, BELT_FRAMES, BELT_RATE_HZ = 640, 8, 46, 30
PRINTED_EVERY = 15  # Of the belt's frames.


def demo(
    path: Annotated[Path | None, Argument(help="Your pictures, video or bag, in place of the rendered belt")] = None,
    model: options.Model = None,
    out: Annotated[Path, Option(help="Where the last annotated picture goes")] = Path("part-locator-demo.jpg"),
) -> None:
    """Start the real node, feed it pictures over a topic, and print what a subscriber receives."""
    require_ros()
    from part_locator.results.messages import part_to_dict
    from part_locator.ros.bench import Bench
    from part_locator.ros.images import decode_image, encode_image

    model = model or EMBEDDED_MODEL
    read_model(model)
    annotated, failed = None, False
    with Bench() as bench:
        bench.start_node(model=str(model), track=path is None)
        pictures = bench.listen_to_annotated()
        bench.wait_for_node()
        for frame in Inputs([path]) if path else _belt():
            if isinstance(frame, PartLocatorError):
                complain(str(frame))
                failed = True
                continue
            received = bench.ask(encode_image(frame.image, bench.header(None if path else frame.shot.stamp)))
            if path or frame.number % PRINTED_EVERY == 0:
                parts = [part_to_dict(part, is_calibrated=False) for part in received.parts]
                print_parts(frame.title, parts, received.pick_order)
            annotated = bench.take(pictures, "an annotated image")
    if annotated is not None:
        write_picture(out, decode_image(annotated))
        print(f"The node's annotated picture is in {out}")
    raise Exit(int(failed))


def _belt() -> Iterator[Frame]:
    """It runs to the right."""
    belt, began = read_picture(BELT), time.time()
    for number in range(BELT_FRAMES):
        view = belt[:, (BELT_FRAMES - 1 - number) * BELT_STEP_PX :][:, :BELT_VIEW_PX]
        yield Frame(Path("belt"), number, view.copy(), Shot(began + number / BELT_RATE_HZ))
