"""part-locator demo"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import complain, print_parts
from part_locator.errors import PartLocatorError
from part_locator.model_file import EMBEDDED_MODEL, read_model
from part_locator.ros.requirements import require_ros
from part_locator.sources.inputs import Inputs
from part_locator.sources.pictures import write_picture

BUILT_IN_PICTURES = Path(__file__).parents[1] / "assets" / "demo"


def demo(
    path: Annotated[Path | None, Argument(help="Your pictures, video or bag, in place of the rendered ones")] = None,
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
        bench.start_node(model=str(model), track=False)
        pictures = bench.listen_to_annotated()
        bench.wait_for_node()
        for frame in Inputs([path or BUILT_IN_PICTURES]):
            if isinstance(frame, PartLocatorError):
                complain(str(frame))
                failed = True
                continue
            received = bench.ask(encode_image(frame.image, bench.header()))
            parts = [part_to_dict(part, is_calibrated=False) for part in received.parts]
            print_parts(frame.title if path else frame.source.name, parts, received.pick_order)
            annotated = bench.take(pictures, "an annotated image")
    if annotated is not None:
        write_picture(out, decode_image(annotated))
        print(f"The node's annotated picture is in {out}")
    raise Exit(int(failed))
