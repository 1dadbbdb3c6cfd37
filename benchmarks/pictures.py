"""What several benchmarks look at."""

from pathlib import Path

import numpy as np

from part_locator.rendering.catalogue import BuiltIn
from part_locator.rendering.shapes import fasteners
from part_locator.rendering.shapes.lathe import Shape

PICTURES = sorted((Path(__file__).parents[1] / "test" / "pictures").glob("*.jpg"))


def hex_nut(rng: np.random.Generator) -> Shape:
    return fasteners.nut(rng, "hex")


def plain_fasteners(seed: int) -> BuiltIn:
    """Screws, washers, and nuts whose flats give a yaw."""
    return BuiltIn(seed, {"screw": (fasteners.screw, 2), "nut": (hex_nut, 1), "washer": (fasteners.washer, 1)})
