"""A run's clock, checkpoints and logs."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.tensorboard import SummaryWriter

from part_locator.errors import blaming
from part_locator.training.checkpoint import load_checkpoint
from part_locator.training.examples import Example
from part_locator.training.learner import Learner
from part_locator.training.optimizers import rate_at
from part_locator.training.recipe import Recipe
from part_locator.training.team import Team

OUTLINES, BACKBONE, DETECTOR = "outlines", "backbone", "detector"
CHECKPOINT_SECONDS = 5.0
CHECKPOINT_SHARE = 0.02  # Of the time, at most. A large network is saved less often.
LOSS_POINTS = 40
OUTLINE_SHARE = 0.22

Report = Callable[[str, float], None]  # Hears the stage, and its progress.
_log = logging.getLogger(__name__)


class Budget(NamedTuple):
    """How long a run may take."""

    steps: int | None  # Of each network. Otherwise time counts.
    seconds: float
    started: float  # A time.monotonic()


class Run:
    """Its folder holds the checkpoint and TensorBoard's events. If there is a checkpoint, the run goes on from it."""

    def __init__(
        self, recipe: Recipe, budget: Budget, team: Team, folder: Path | None = None, report: Report = lambda *_: None
    ) -> None:
        self.recipe, self.team, self._budget, self._report = recipe, team, budget, report
        self.checkpoint_file = folder / "checkpoint.pt" if folder else None
        self.state = load_checkpoint(self.checkpoint_file, team)
        self._networks: dict[str, nn.Module] = {}
        self._learner: Learner | None = None
        self._origin, self._next_save = budget.started, 0.0
        if self.state.stage:
            _log.info("resuming at step %d of the %s, from %s", self.state.step, self.state.stage, self.checkpoint_file)
            self._origin = time.monotonic() - self.state.elapsed_s
        with blaming(folder):
            self._board = SummaryWriter(str(folder), flush_secs=10) if folder and team.leads else None

    def keep(self, name: str, network: nn.Module) -> None:
        """Save this network's weights with each checkpoint, and restore them now if there are any."""
        self._networks[name] = network.to(self.team.device)
        if name in self.state.weights:
            network.load_state_dict(self.state.weights[name])

    def restore_hulls(self, examples: list[Example]) -> None:
        """Those that the outline network's rounds have built up."""
        for example in examples:
            if saved := self.state.hulls.get(example.source.photo.key()):
                example.take_hulls(hull.numpy() for hull in saved[0].split(saved[1].tolist()))

    def restore_mistakes(self, examples: list[Example]) -> None:
        for example in examples if self.state.mistakes else ():
            if (places := self.state.mistakes.get(example.source.photo.key())) is not None:
                example.mistakes = places.numpy()

    def save_hulls(self, examples: list[Example]) -> None:
        self.state.hulls = {
            example.source.photo.key(): [
                torch.tensor(np.concatenate([part.hull for part in example.parts])),
                torch.tensor([len(part.hull) for part in example.parts]),
            ]
            for example in examples
            if example.is_outlined and example.parts
        }

    def begin(self, stage: str, network: nn.Module) -> Learner:
        self._learner = Learner(network, self.recipe, self.team)
        if self.state.stage == stage:
            self._learner.load_state_dict(self.state.learner)
        else:
            self.state.stage, self.state.step, self.state.stage_began_s = stage, 0, self._elapsed()
            self.state.recent_losses = []
        return self._learner

    def until(self, end: float, last_step: float = np.inf) -> Iterator[float]:
        """Yield the stage's progress, from 0 to 1, once a step."""
        while (progress := self.progress()) < end and self.state.step < last_step:
            self._report(self.state.stage, progress)
            if time.monotonic() >= self._next_save:
                self.save()
            yield progress
            self.state.step += 1
            self.state.steps_taken[self.state.stage] = self.state.step
        self._report(self.state.stage, min(progress, 1))

    def progress(self) -> float:
        if self._budget.steps:
            return self.state.step / self._budget.steps
        began = self.state.stage_began_s
        # However long the photos took to read, at least a quarter of the time is left for learning.
        length = max(self._budget.seconds - began, self._budget.seconds / 4)
        shares = {OUTLINES: self.recipe.outline_share or OUTLINE_SHARE, BACKBONE: self.recipe.pretrain_share}
        length *= shares.get(self.state.stage, 1)
        return self.team.from_leader((self._elapsed() - began) / length)

    def note(self, loss: Tensor, progress: float, validation_loss: Callable[[], float | None] = lambda: None) -> None:
        """Every so often, log the mean loss since the last time."""
        state = self.state
        if not math.isfinite(value := loss.item()):  # The learner has skipped this step.
            return
        state.recent_losses.append(value)
        logged = sum(stage == state.stage for stage, *_ in state.losses)
        if progress >= (logged + 0.95) / LOSS_POINTS and self.team.leads:
            point = float(np.mean(state.recent_losses)), validation_loss()
            state.losses.append((state.stage, state.step, *point))
            state.recent_losses = []
            values = *point, rate_at(progress, self.recipe)
            for name, scalar in zip(("training loss", "validation loss", "share of peak rate"), values, strict=True):
                if self._board and scalar is not None:
                    self._board.add_scalar(f"{state.stage}/{name}", scalar, state.step)

    def save(self) -> None:
        began = time.monotonic()
        if self.checkpoint_file and self.team.leads and self._learner:
            self.state.weights = {name: network.state_dict() for name, network in self._networks.items()}
            self.state.learner, self.state.elapsed_s = self._learner.state_dict(), self._elapsed()
            self.state.save(self.checkpoint_file)
        self._next_save = began + max(CHECKPOINT_SECONDS, (time.monotonic() - began) / CHECKPOINT_SHARE)

    def close(self) -> None:
        if self._board:
            self._board.close()

    def _elapsed(self) -> float:
        return time.monotonic() - self._origin
