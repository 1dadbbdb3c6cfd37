"""Weighted choices."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np

Choice = TypeVar("Choice")


def pick(odds: Mapping[Choice, float], rng: np.random.Generator) -> Choice:
    weights = np.array(list(odds.values()))
    return list(odds)[rng.choice(len(odds), p=weights / weights.sum())]
