"""part-locator convert"""

from pathlib import Path
from typing import Annotated

from typer import Option

from part_locator.cli import options
from part_locator.cli.terminal import progress_bar, stage_bars
from part_locator.errors import PartLocatorError, blaming, needing_extra
from part_locator.files import check_empty, filling
from part_locator.training.recipe import load_recipe

MAX_COPIES = 100


def convert(
    data: options.Data,
    out: Annotated[Path, Option(help="A new folder")],
    format_name: Annotated[str, Option("--format", help="voc, yolo, yolo-obb, coco, labelme, cvat or dota")],
    split: options.Ratio = None,
    augment: Annotated[int, Option(min=0, max=MAX_COPIES, help="Augmented copies of each training photo")] = 0,
    oriented: Annotated[bool, Option("--oriented", help="Learn oriented boxes for the upright ones")] = False,
    steps: Annotated[int, Option(help="With --oriented: steps of training")] = 2000,
    start: options.Start = None,
    seed: options.Seed = None,
    recipe_file: options.RecipeFile = None,
) -> None:
    """Write a labelled set in another format."""
    from part_locator.datasets.reading import read_sound_set
    from part_locator.datasets.splitting import with_splits
    from part_locator.datasets.writing import FORMATS, check_format, write_set
    from part_locator.training.copies import with_copies

    check_format(format_name, FORMATS)
    recipe = load_recipe(recipe_file, steps=steps, start_from=start, seed=seed, split=split)
    labelled = read_sound_set(data)
    photos = with_splits(labelled.photos, recipe.split, recipe.seed) if split else labelled.photos
    with blaming(f"--out {out}"):
        if out.resolve().is_relative_to(labelled.root.resolve()):
            raise PartLocatorError("lies within the set, which would then hold each photo twice")
        check_empty(out)
    if oriented:
        with needing_extra("train", "--oriented"):
            from part_locator.training.orienting import orient
        with stage_bars() as report:
            photos = orient(photos, recipe, report)
    with filling(out) as folder, progress_bar() as bar:
        pictures = with_copies(bar.track(photos, description="writing"), augment, recipe)
        written = write_set(pictures, labelled.classes, format_name, folder)
    print(f"wrote {len(written)} photos with {sum(len(photo.labels) for photo in written)} labels to {out}")
