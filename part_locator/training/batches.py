"""Each step's batch has a seed of its own, so it is the same whichever process draws it, and after a resume."""

import itertools
import os
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import cv2
import numpy as np
import torch
from torch.utils.data import DataLoader, Dataset

from part_locator.training.recipe import Recipe
from part_locator.training.team import Team

MAX_WORKERS = 15
Batch = TypeVar("Batch", bound=tuple)


class _Drawn(Dataset):
    def __init__(self, draw: Callable[[np.random.Generator], tuple], seed: tuple[int, ...]) -> None:
        self._draw, self._seed = draw, seed

    def __getitem__(self, step: int) -> tuple:
        return self._draw(np.random.default_rng([*self._seed, step]))


def batches(
    draw: Callable[[np.random.Generator], Batch], first_step: int, recipe: Recipe, team: Team
) -> Iterator[Batch]:
    """Endless batches, as tensors on the team's device."""
    spare_cores = len(os.sched_getaffinity(0)) // team.on_this_machine - 1
    workers = recipe.workers
    if workers is None:
        workers = max(0, min(spare_cores, MAX_WORKERS)) if team.device.type == "cuda" else 0
    # Forked workers share the photos' memory.
    options: dict[str, Any] = {"multiprocessing_context": "fork", "worker_init_fn": lambda _: cv2.setNumThreads(0)}
    drawn = _Drawn(draw, (recipe.seed, team.rank))
    loader = DataLoader(
        drawn, None, sampler=itertools.count(first_step), num_workers=workers, **(options if workers else {})
    )
    return (on_device(batch, team.device) for batch in loader)


def on_device(batch: Batch, device: torch.device) -> Batch:
    return type(batch)(*(torch.as_tensor(field, device=device) for field in batch))
