"""Draw by weight, at a cost that does not grow with the set."""

from collections.abc import Sequence

import numpy as np

from part_locator.arrays import Array


class Odds:
    def __init__(self, weights: Sequence[float] | Array) -> None:
        self._sums = np.cumsum(weights)

    def draw(self, rng: np.random.Generator) -> int:
        """An index into the weights."""
        return int(self._sums.searchsorted(rng.uniform(0, self._sums[-1])))
