"""part-locator render"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from part_locator.cli import options
from part_locator.cli.terminal import stage_bars
from part_locator.errors import blaming, needing_extra
from part_locator.files import check_empty

MAX_SCENES = 100_000
MIN_SIDE, MAX_SIDE = 128, 2048


def render(
    out: Annotated[Path, Option(help="A new folder")],
    meshes: Annotated[
        list[Path] | None, Argument(help="STL, OBJ or PLY files, or folders of them  [default: the built-in parts]")
    ] = None,
    scenes: Annotated[int, Option(min=1, max=MAX_SCENES, help="How many pictures")] = 2000,
    seed: Annotated[int, Option(min=0, help="The same seed gives the same set")] = 0,
    width: Annotated[int, Option(min=MIN_SIDE, max=MAX_SIDE, help="Of the pictures, in pixels")] = 512,
    height: Annotated[int, Option(min=MIN_SIDE, max=MAX_SIDE, help="Likewise")] = 384,
    view_width: options.ViewWidth = None,
    backgrounds: options.Backgrounds = None,
) -> None:
    """Turn meshes into a labelled set with exact outlines. Each file is a class."""
    with needing_extra("render", "rendering"):
        from part_locator.rendering.orders import place_order
        from part_locator.rendering.sets import render_set

    with blaming(f"--out {out}"):
        check_empty(out)
    order = place_order(meshes or [], seed, (width, height), view_width, backgrounds)
    with stage_bars() as report:
        photos = render_set(order, scenes, out, report)
    print(f"wrote {len(photos)} scenes with {sum(len(photo.labels) for photo in photos)} labels to {out}")
