"""The mix of scenes in a rendered set."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from part_locator.rendering.scene import Setup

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
ARRANGEMENT_ODDS = {"separate": 35, "touching": 25, "piled": 40}
TYPICAL_SHARE, SHARE_SPREAD = 0.125, 0.48  # A typical part's size beside the frame's long side, and its log's spread.
SHARES = (0.045, 0.6)
SCALE_JITTER = 1.05
MAX_PARTS = 30
EMPTY_CHANCE = 0.03


def random_setup(
    size_wh: tuple[int, int],
    typical_size: float,
    unit_px: float | None,
    backgrounds: Sequence[Path],
    rng: np.random.Generator,
) -> Setup:
    """Given `unit_px`, all scenes have about that scale. Given backgrounds, they take the made-up tables' place."""

    def choose(odds: dict[str, int]) -> str:
        return str(rng.choice(list(odds), p=np.array(list(odds.values())) / sum(odds.values())))

    any_share = np.clip(TYPICAL_SHARE * np.exp(rng.normal(0, SHARE_SPREAD)), *SHARES)
    share = unit_px * typical_size / max(size_wh) * SCALE_JITTER ** rng.uniform(-1, 1) if unit_px else any_share
    table = backgrounds[rng.integers(len(backgrounds))] if backgrounds else choose(TABLE_ODDS)
    is_empty = rng.random() < (0.5 if table == "jumbled" else EMPTY_CHANCE)
    finishes = tuple(choose(FINISH_ODDS) for _ in range(rng.integers(1, 6)))
    return Setup(
        *size_wh,
        table=table,
        parts=0 if is_empty else int(np.clip(rng.uniform(0.12, 0.32) / share**2, 2, MAX_PARTS * rng.uniform(0.5, 1))),
        kinds=int(rng.choice([1, 2, 4, 8, 12, 12])),
        unit_px=float(share * max(size_wh) / typical_size),
        arrangement=choose(ARRANGEMENT_ODDS),  # type: ignore[arg-type]
        gap_px=rng.choice([0, 3]),
        clutter=rng.integers(1, 4) * (is_empty or rng.random() < 0.3),
        tilt=1.0 * rng.random() ** 3,
        distance=rng.uniform(1.2, 3.5),
        lamp_strength=rng.uniform(0, 0.85),
        finishes=finishes,
        wear=min(1, rng.uniform(0.3, 2)),
        samples=4,
    )
