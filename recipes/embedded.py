"""Train the embedded model, as docs/model-card.md describes it.

./dev python recipes/embedded.py ../shared/data part_locator/assets/fasteners.model
"""

import argparse
import logging
import tempfile
from copy import deepcopy
from pathlib import Path

import cv2
import numpy as np

from part_locator.datasets.yolo import read_set
from part_locator.geometry import polygons
from part_locator.model_file import write_model
from part_locator.rendering.scene import CLASSES, Setup, render
from part_locator.rendering.surfaces import TABLES
from part_locator.sources.pictures import write_picture
from part_locator.training.examples import Example, load_examples
from part_locator.training.recipe import Recipe
from part_locator.training.trainer import train

RECIPE = Recipe(steps=13_000, input_size=512, scene_size=288, zoom=1.7, colour=1.5, pastes=8)
# Hard pictures slow the first steps, so they come in a second, gentler run.
FINISH = RECIPE.model_copy(update={"steps": 2600, "seed": 1, "learning_rate": 0.001, "fade": 0.1})
FINISH_SLACK = 0.35  # Of each set's own. With all of it, an outline may leave out an anchor's head.
RENDERS = 500
RENDER_SIZE = (512, 384)
# Each set's share of the scenes; the stretch that undoes its squeeze to a square; how loose its boxes are.
REAL_SETS = {"metal_parts": (0.3, 1.0, 0.14), "nuts_bolts": (0.17, 1.6, 0.2), "wood_screws": (0.08, 1.0, 0.28)}
RENDERS_SHARE = 0.45


def class_id(name: str) -> int:
    """Bolts and anchors count as screws, and cage nuts as nuts."""
    return CLASSES.index("nut" if name.endswith("nut") else "washer" if name == "washer" else "screw")


def render_set(folder: Path) -> None:
    """Write the renders as a YOLO folder, apart from those that it already holds."""
    (folder / "labels").mkdir(parents=True, exist_ok=True)
    (folder / "data.yaml").write_text(f"names: [{', '.join(CLASSES)}]\n")
    for seed in range(RENDERS):
        if (labels := folder / "labels" / f"{seed:04}.txt").exists():
            continue
        rng = np.random.default_rng([seed, 1])
        thread_px = float(np.exp(rng.uniform(np.log(6), np.log(48))))
        setup = Setup(
            *RENDER_SIZE,
            table=TABLES[seed % len(TABLES)],
            parts=int(rng.integers(4, 6 + int(150 / thread_px))),
            thread_px=thread_px,
            gap_px=0 if rng.random() < 0.7 else 2,
            tilt=0.5 * rng.random() ** 2,
            lamp_strength=rng.uniform(0, 0.85),
            samples=4,
        )
        image, names, hulls = render(setup, seed)
        # Few rays make a noisy picture, and more would take longer than the training.
        write_picture(folder / "images" / f"{seed:04}.jpg", cv2.bilateralFilter(image, 7, rng.uniform(30, 70), 2))
        inside = [polygons.intersection(hull, polygons.frame_polygon(*RENDER_SIZE)) for hull in hulls]
        rows = [
            [CLASSES.index(name), *((hull + 0.5) / RENDER_SIZE).round(5).ravel()]
            for name, hull in zip(names, inside, strict=True)
            if hull is not None
        ]
        labels.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


def load(folder: Path, share: float, stretch_x: float = 1.0, box_slack: float = 0.0) -> list[Example]:
    labelled = read_set(folder, ("train",))
    examples = load_examples(labelled.photos, stretch_x)
    for example in examples:
        example.weight, example.box_slack = share / len(examples), box_slack
        for part in example.parts:
            part.class_id = class_id(labelled.classes[part.class_id])
    return examples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"the folder that holds {', '.join(REAL_SETS)}")
    parser.add_argument("out", type=Path)
    parser.add_argument("--renders", type=Path, help="keep the renders here, for the next run")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    with tempfile.TemporaryDirectory() as scratch:
        render_set(renders := args.renders or Path(scratch))
        examples = load(renders, RENDERS_SHARE)
    examples += [example for name, details in REAL_SETS.items() for example in load(args.data / name, *details)]
    first = train(deepcopy(examples), CLASSES, RECIPE)
    for example in examples:
        example.box_slack *= FINISH_SLACK
    write_model(train(examples, CLASSES, FINISH, first), args.out)


if __name__ == "__main__":
    main()
