"""The optimizers, and their schedule."""

import contextlib
import io
import math

import torch
from adabelief_pytorch import AdaBelief
from torch import nn

from part_locator.training.recipe import Recipe

SWITCH_AT = 0.5


def rate_at(progress: float, recipe: Recipe) -> float:
    """The learning rate, as a share of its peak."""
    warmed = min(1, 0.01 + progress / recipe.warm_up) if recipe.warm_up else 1
    if recipe.decay == "exponential":
        return warmed * recipe.final_rate**progress
    return warmed * (recipe.final_rate + (1 - recipe.final_rate) * (1 + math.cos(math.pi * progress)) / 2)


class Optimizers:
    """The recipe's optimizer, or the two that take turns."""

    def __init__(self, kernels: nn.Parameter, others: nn.Parameter, recipe: Recipe) -> None:
        self._recipe = recipe
        self.each = [_build(name, kernels, others, recipe) for name in recipe.optimizer.split("-")]

    def at(self, progress: float) -> torch.optim.Optimizer:
        optimizer = self.each[0 if progress < SWITCH_AT else -1]
        for group in optimizer.param_groups:
            group["lr"] = optimizer.defaults["lr"] * rate_at(progress, self._recipe)
        return optimizer


def _build(name: str, kernels: nn.Parameter, others: nn.Parameter, recipe: Recipe) -> torch.optim.Optimizer:
    decay, betas = recipe.weight_decay, (recipe.momentum, recipe.beta2)
    if name == "sgd":
        decay *= recipe.learning_rate * (1 - recipe.momentum) / recipe.sgd_learning_rate
    groups = [{"params": [kernels], "weight_decay": decay}, {"params": [others], "weight_decay": 0.0}]
    if name == "sgd":
        return torch.optim.SGD(groups, recipe.sgd_learning_rate, recipe.momentum)
    if name == "adam":
        return torch.optim.AdamW(groups, recipe.learning_rate, betas, math.sqrt(recipe.epsilon))
    with contextlib.redirect_stdout(io.StringIO()):  # It prints its options, whatever it is told.
        return AdaBelief(groups, recipe.learning_rate, betas, recipe.epsilon, rectify=False, print_change_log=False)
