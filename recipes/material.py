"""The photos that the embedded networks learn from."""

from pathlib import Path

import numpy as np

from part_locator.datasets.reading import read_sound_set
from part_locator.rendering.catalogue import MAKERS, BuiltIn
from part_locator.rendering.orders import Order
from part_locator.rendering.sets import render_set
from part_locator.rendering.shapes.fasteners import screw, washer
from part_locator.rendering.shapes.lathe import Shape
from part_locator.training.examples import Source

CLASSES = BuiltIn().classes
# Each set's share of the scenes; the stretch that undoes its squeeze to a square; the slack of its boxes.
# The slack is under half of their true looseness, since with all of it an outline may leave out an anchor's head.
REAL_SETS = {"metal_parts": (0.12, 1.0, 0.06), "nuts_bolts": (0.09, 1.6, 0.09), "wood_screws": (0.05, 1.0, 0.12)}


def slender_screw(rng: np.random.Generator) -> Shape:
    """The longer of a few, since long screws that cross are the detector's hardest case."""
    return max((screw(rng) for _ in range(3)), key=lambda shape: shape.body[1].vertices[:, 2].max())


FASTENERS = {"screw": (slender_screw, 3.0), "nut": MAKERS["nut"], "washer": (washer, 0.7)}
# Each set's parts, its number of scenes and its share of the training.
RENDERED_SETS = {"renders": (MAKERS, 1800, 0.52), "fasteners": (FASTENERS, 500, 0.22)}


def renders(work: Path, seed: int) -> list[Source]:
    """They are kept in `work`."""
    sources = []
    for offset, (name, (makers, scenes, share)) in enumerate(RENDERED_SETS.items()):
        if not (folder := work / f"{name}-{seed}").exists():
            render_set(Order(BuiltIn(seed, makers), seed + 100 * offset), scenes, folder)
        sources += _sources(folder, share)
    return sources


def real_photos(data: Path) -> list[Source]:
    return [source for name, details in REAL_SETS.items() for source in _sources(data / name, *details)]


def _class_id(name: str) -> int:
    """Cage nuts count as nuts, and bolts and anchors as screws."""
    return CLASSES.index(name if name in CLASSES else "nut" if name.endswith("nut") else "screw")


def _sources(folder: Path, share: float, stretch_x: float = 1.0, box_slack: float = 0.0) -> list[Source]:
    labelled = read_sound_set(folder)
    photos = [
        photo._replace(
            labels=[each._replace(class_id=_class_id(labelled.classes[each.class_id])) for each in photo.labels]
        )
        for photo in labelled.photos
        if photo.split != "test"
    ]
    return [Source(photo, share / len(photos), box_slack, stretch_x) for photo in photos]
