"""The mix of scenes in a rendered set."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from part_locator.rendering.catalogue import Catalogue
from part_locator.rendering.chance import pick
from part_locator.rendering.layout import Arrangement
from part_locator.rendering.scene import MAX_PART_SHARE, MIN_PART_PX, Setup

TABLE_ODDS = {
    "plain": 20,
    "wood": 16,
    "speckled": 12,
    "flaked": 7,
    "woven": 9,
    "belt": 10,
    "brushed": 7,
    "marked": 9,
    "jumbled": 10,
}
FINISH_ODDS = {"steel": 7, "zinc": 6, "brass": 3, "black_oxide": 3, "plastic": 1}
ARRANGEMENT_ODDS: dict[Arrangement, int] = {"separate": 35, "touching": 25, "piled": 40}
TYPICAL_SHARE, SHARE_SPREAD = 0.125, 0.48  # A typical part's size beside the frame's long side, and its log's spread.
SHARES = (0.045, 0.6)
SCALE_JITTER = 1.05
MAX_PARTS = 30
MAX_TILT = 1.0
EMPTY_CHANCE = 0.03


def drawn_sizes_px(size_wh: tuple[int, int]) -> tuple[float, float]:
    """A part between these sizes is drawn in every scene, whatever its jitter."""
    return MIN_PART_PX * SCALE_JITTER, MAX_PART_SHARE * max(size_wh) / SCALE_JITTER


def random_setup(
    size_wh: tuple[int, int],
    catalogue: Catalogue,
    unit_px: float | None,
    backgrounds: Sequence[Path],
    rng: np.random.Generator,
) -> Setup:
    """Given `unit_px`, all scenes have about that scale. Given backgrounds, they take the made-up tables' place."""
    typical_size, (least, most) = catalogue.typical_size, drawn_sizes_px(size_wh)
    any_share = np.clip(TYPICAL_SHARE * np.exp(rng.normal(0, SHARE_SPREAD)), *SHARES)
    any_share = np.clip(any_share, least * catalogue.spread / max(size_wh), most / catalogue.spread / max(size_wh))
    share = unit_px * typical_size / max(size_wh) * SCALE_JITTER ** rng.uniform(-1, 1) if unit_px else any_share
    table = backgrounds[int(rng.integers(len(backgrounds)))] if backgrounds else pick(TABLE_ODDS, rng)
    is_empty = rng.random() < (0.5 if table == "jumbled" else EMPTY_CHANCE)
    finishes = tuple(pick(FINISH_ODDS, rng) for _ in range(rng.integers(1, 6)))
    return Setup(
        *size_wh,
        table=table,
        parts=0 if is_empty else int(np.clip(rng.uniform(0.12, 0.32) / share**2, 2, MAX_PARTS * rng.uniform(0.5, 1))),
        kinds=int(rng.choice([1, 2, 4, 8, 12, 12])),
        unit_px=float(share * max(size_wh) / typical_size),
        arrangement=pick(ARRANGEMENT_ODDS, rng),
        gap_px=rng.choice([0, 3]),
        clutter=int(rng.integers(1, 4)) * (is_empty or rng.random() < 0.3),
        tilt=MAX_TILT * rng.random() ** 3,
        distance=rng.uniform(1.2, 3.5),
        lamp_strength=rng.uniform(0, 0.85),
        finishes=finishes,
        wear=min(1, rng.uniform(0.3, 2)),
        samples=4,
    )
