"""Train the embedded model further, as docs/model-card.md describes it. If it is stopped, the same command resumes it.

./dev python recipes/embedded.py ../shared/data ../embedded part_locator/assets/fasteners.model
"""

import argparse
import logging
import time
from pathlib import Path

from part_locator.class_tree import ClassTree
from part_locator.model_file import write_model
from part_locator.training.recipe import Recipe
from part_locator.training.run import Budget, Run
from part_locator.training.start import starting_model
from part_locator.training.team import join_team
from part_locator.training.trainer import Material, train

from material import CLASSES, REAL_SETS, real_photos, renders

RECIPE = Recipe(
    network=str(Path(__file__).with_suffix(".yaml")),
    outline_share=0.22,
    outline_parts=10_000,
    scenes_a_batch=14,
    crops_a_batch=64,
    learning_rate=0.0025,
    warm_up=0.02,
    weight_decay=0.03,
    objectness_weight=1.5,
    input_size=512,
    scene_size=288,
    zoom=1.5,
    pastes=6,
    brightness=0.45,
    contrast=0.35,
    saturation=0.6,
    hue=0.25,
    noise=0.1,
    blur=0.1,
    fade=0.04,
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"the folder that holds {', '.join(REAL_SETS)}")
    parser.add_argument("work", type=Path, help="keeps the renders and the checkpoint")
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=39)
    parser.add_argument("--seed", type=int, default=1, help="of the meshes and the scenes")
    parser.add_argument("--from", dest="start", default="embedded", help="embedded, scratch, or a model file")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    photos = renders(args.work, args.seed) + real_photos(args.data)
    recipe = RECIPE.model_copy(update={"start_from": args.start, "seed": args.seed})
    with join_team() as team:
        run = Run(recipe, Budget(None, 60 * args.minutes, time.monotonic()), team, args.work)
        if (
            trained := train(Material(ClassTree(CLASSES, {}), photos), starting_model(recipe), run)
        ) and run.checkpoint_file:
            info = trained.model.info.model_copy(update={"sharpen": True})
            write_model(trained.model._replace(info=info), args.out)
            run.checkpoint_file.unlink()


if __name__ == "__main__":
    main()
