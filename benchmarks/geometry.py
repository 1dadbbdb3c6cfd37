"""How exact each way of measuring is: on a set's test photos, or else on renders."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from unittest import mock

import numpy as np

from part_locator import Locator
from part_locator.arrays import Array
from part_locator.datasets.labels import Label
from part_locator.datasets.reading import read_sound_set
from part_locator.evaluation.matching import Truth, pair_up
from part_locator.geometry import guided
from part_locator.rendering.scene import Setup, render
from part_locator.rendering.tables import TABLES

RENDERS = 24
UNSEEN = 30_000  # Neither training nor tuning used these seeds.


def photos(data: Path | None) -> Iterator[tuple[Array, Truth]]:
    if data:
        labelled = read_sound_set(data)
        for photo in labelled.of_split("test"):
            yield photo.read(), Truth.of(photo.labels, labelled.classes, *photo.size_wh)
        return
    for seed in range(RENDERS):
        image, _, hulls, _ = render(setup := Setup(table=TABLES[seed % len(TABLES)], samples=4), UNSEEN + seed)
        labels = [Label(0, (hull + 0.5) / (setup.width, setup.height), True) for hull in hulls]
        yield image, Truth.of(labels, ("part",), setup.width, setup.height)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="a set whose test split has outline labels")
    parser.add_argument("--model", type=Path)
    args = parser.parse_args()
    scenes = list(photos(args.data))
    # Where no edge is steep enough, the outline decides every hull.
    ways = {"guided": ("guided", guided.MIN_CLEAN_STEP), "outline alone": ("guided", np.inf), "edges": ("edges", 0)}
    print("| | Outlined parts found | Rectangle IoU, mean | Axis error: median, mean |\n" + "|---" * 4 + "|")
    for name, (geometry, steepness) in ways.items():
        locator = Locator(args.model, geometry=geometry)
        with mock.patch.object(guided, "MIN_CLEAN_STEP", steepness):
            pairs = [pair for image, truth in scenes for pair in pair_up(locator.locate(image), truth, True)]
        ious, errors = (column[np.isfinite(column)] for column in np.array(pairs).T[2:])
        axis = f"{np.degrees(np.median(errors)):.2f}°, {np.degrees(errors.mean()):.2f}°" if len(errors) else "none"
        print(f"| {name} | {len(ious)} | {ious.mean():.3f} | {axis} |")


if __name__ == "__main__":
    main()
