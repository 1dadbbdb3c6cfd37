"""Train the embedded model further, as docs/model-card.md describes it. If it is stopped, the same command resumes it.

./dev python recipes/embedded.py ../shared/data ../embedded part_locator/assets/fasteners.model
"""

import argparse
import logging
import time
from pathlib import Path

from part_locator.datasets.reading import read_sound_set
from part_locator.model_file import write_model
from part_locator.rendering.catalogue import BuiltIn
from part_locator.rendering.orders import Order
from part_locator.rendering.sets import render_set
from part_locator.training.examples import Source
from part_locator.training.recipe import Recipe
from part_locator.training.run import Budget, Run
from part_locator.training.start import starting_model
from part_locator.training.team import join_team
from part_locator.training.trainer import Material, train

RECIPE = Recipe(
    network=str(Path(__file__).with_suffix(".yaml")),
    outline_share=0.2,
    outline_parts=10_000,
    scenes_a_batch=14,
    crops_a_batch=64,
    learning_rate=0.003,
    warm_up=0.02,
    weight_decay=0.03,
    objectness_weight=1.5,
    input_size=512,
    scene_size=288,
    zoom=1.5,
    pastes=6,
    brightness=0.35,
    contrast=0.35,
    saturation=0.6,
    hue=0.25,
    noise=0.1,
    blur=0.1,
    fade=0.04,
)
PARTS = BuiltIn(seed=0)
RENDERS, RENDERS_SHARE = 2000, 0.72
# Each set's share of the scenes; the stretch that undoes its squeeze to a square; the slack of its boxes.
# The slack is under half of their true looseness, since with all of it an outline may leave out an anchor's head.
REAL_SETS = {"metal_parts": (0.13, 1.0, 0.06), "nuts_bolts": (0.1, 1.6, 0.09), "wood_screws": (0.05, 1.0, 0.12)}


def class_id(name: str) -> int:
    """Cage nuts count as nuts, and bolts and anchors as screws."""
    return PARTS.classes.index(name if name in PARTS.classes else "nut" if name.endswith("nut") else "screw")


def sources(folder: Path, share: float, stretch_x: float = 1.0, box_slack: float = 0.0) -> list[Source]:
    labelled = read_sound_set(folder)
    photos = [
        photo._replace(
            labels=[each._replace(class_id=class_id(labelled.classes[each.class_id])) for each in photo.labels]
        )
        for photo in labelled.photos
        if photo.split != "test"
    ]
    return [Source(photo, share / len(photos), box_slack, stretch_x) for photo in photos]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"the folder that holds {', '.join(REAL_SETS)}")
    parser.add_argument("work", type=Path, help="keeps the renders and the checkpoint")
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=66)
    parser.add_argument("--from", dest="start", default="embedded", help="embedded, scratch, or a model file")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    if not (renders := args.work / "renders").exists():
        render_set(Order(PARTS), RENDERS, renders)
    photos = sources(renders, RENDERS_SHARE)
    photos += [source for name, details in REAL_SETS.items() for source in sources(args.data / name, *details)]
    recipe = RECIPE.model_copy(update={"start_from": args.start})
    with join_team() as team:
        run = Run(recipe, Budget(None, 60 * args.minutes, time.monotonic()), team, args.work)
        if (trained := train(Material(PARTS.classes, photos), starting_model(recipe), run)) and run.checkpoint_file:
            write_model(trained.model, args.out)
            run.checkpoint_file.unlink()


if __name__ == "__main__":
    main()
