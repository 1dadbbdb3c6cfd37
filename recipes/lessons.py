"""What the referee and the rim network share: they learn from what a model has seen in its training photos."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from part_locator import Locator
from part_locator.model_file import Model
from part_locator.parts import Sightings
from part_locator.pyramid import Pyramid
from part_locator.training.batches import batches
from part_locator.training.examples import Example, Source, load_examples
from part_locator.training.learner import Learner
from part_locator.training.recipe import Recipe
from part_locator.training.team import Team

LOWEST_SCORE = 0.15
LOGGED_STEPS = 200


class Lesson(NamedTuple):
    example: Example
    frame: Pyramid
    seen: Sightings


def lessons_from(sources: Sequence[Source], model: Model) -> list[Lesson]:
    locator = Locator(model._replace(referee=None), device="cpu", threshold=LOWEST_SCORE, sharpen="never")
    return [Lesson(each, Pyramid(each.image), locator.sight(each.image)[0]) for each in load_examples(sources)]


def fit(
    network: torch.nn.Module,
    draw: Callable[[np.random.Generator], Any],
    loss_of: Callable[[torch.Tensor, Any], torch.Tensor],
    recipe: Recipe,
    minutes: float,
) -> None:
    """`draw` gives a named tuple of arrays, whose first is the network's input."""
    team, began, losses = Team(torch.device("cpu")), time.monotonic(), []
    learner = Learner(network, recipe, team)
    for step, batch in enumerate(batches(draw, 0, recipe, team), 1):
        if (progress := (time.monotonic() - began) / (60 * minutes)) >= 1:
            logging.info("took %d steps", step - 1)
            break
        learner.step(loss := loss_of(learner.forward(batch[0]).float(), batch), progress)
        losses.append(loss.item())
        if step % LOGGED_STEPS == 0:
            logging.info("step %d: loss %.3f", step, np.mean(losses[-LOGGED_STEPS:]))
