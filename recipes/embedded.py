"""Train the embedded model, as docs/model-card.md describes it.

./dev python recipes/embedded.py ../shared/data ../embedded part_locator/assets/fasteners.model
"""

import argparse
import logging
import time
from pathlib import Path

import cv2
import numpy as np

from part_locator.datasets.reading import read_sound_set
from part_locator.geometry import polygons
from part_locator.model_file import write_model
from part_locator.rendering.scene import CLASSES, Setup, render
from part_locator.rendering.surfaces import TABLES
from part_locator.sources.pictures import write_picture
from part_locator.training.examples import Source
from part_locator.training.recipe import Recipe
from part_locator.training.run import Budget, Run
from part_locator.training.team import join_team
from part_locator.training.trainer import Material, train

RECIPE = Recipe(
    network="yolov4-cpu",
    start_from="scratch",
    outline_share=0.38,
    outline_parts=10_000,
    scenes_a_batch=32,
    crops_a_batch=128,
    learning_rate=0.004,
    input_size=512,
    scene_size=320,
    zoom=1.8,
    pastes=16,
    brightness=0.38,
    contrast=0.38,
    saturation=0.6,
    hue=0.25,
    noise=0.15,
    blur=0.15,
    fade=0.07,
)
RENDERS = 500
RENDER_SIZE = (512, 384)
# Each set's share of the scenes; the stretch that undoes its squeeze to a square; the slack of its boxes.
# The slack is under half of their true looseness, since with all of it an outline may leave out an anchor's head.
REAL_SETS = {"metal_parts": (0.3, 1.0, 0.06), "nuts_bolts": (0.17, 1.6, 0.09), "wood_screws": (0.08, 1.0, 0.12)}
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
        image, names, hulls, _ = render(setup, seed)
        # Few rays make a noisy picture, and more would take longer than the training.
        write_picture(folder / "images" / f"{seed:04}.jpg", cv2.bilateralFilter(image, 7, rng.uniform(30, 70), 2))
        inside = [polygons.intersection(hull, polygons.frame_polygon(*RENDER_SIZE)) for hull in hulls]
        rows = [
            [CLASSES.index(name), *((hull + 0.5) / RENDER_SIZE).round(5).ravel()]
            for name, hull in zip(names, inside, strict=True)
            if hull is not None
        ]
        labels.write_text("".join(" ".join(map(str, row)) + "\n" for row in rows))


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
    parser.add_argument("work", type=Path, help="keeps the renders and the checkpoint, so that a stopped run goes on")
    parser.add_argument("out", type=Path)
    parser.add_argument("--minutes", type=float, default=6.5, help="the default suits an H100 with 16 cores")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO)
    render_set(args.work / "renders")
    photos = sources(args.work / "renders", RENDERS_SHARE)
    photos += [source for name, details in REAL_SETS.items() for source in sources(args.data / name, *details)]
    with join_team() as team:
        run = Run(RECIPE, Budget(None, 60 * args.minutes, time.monotonic()), team, args.work)
        if trained := train(Material(CLASSES, photos), None, run):
            write_model(trained.model, args.out)


if __name__ == "__main__":
    main()
