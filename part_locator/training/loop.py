"""What training either network takes: a clock, and AdaBelief on a schedule."""

import contextlib
import io
import math
import time
from collections.abc import Callable, Iterator

import torch
from adabelief_pytorch import AdaBelief
from torch import Tensor, nn

from part_locator.arrays import Array
from part_locator.training.recipe import Recipe

MAX_GRADIENT_NORM = 10.0


class Clock:
    """A run's progress from 0 to 1: by steps where they are given, and otherwise by wall time."""

    def __init__(self, steps: int | None, deadline: float, report: Callable[[float], None]) -> None:
        self._steps, self._start, self._deadline, self._report = steps, time.monotonic(), deadline, report
        self.taken = 0

    def until(self, end: float) -> Iterator[float]:
        """Yield the progress once a step, until it reaches `end`."""
        while (progress := self._progress()) < end:
            self._report(progress)
            yield progress
            self.taken += 1
        self._report(end)

    def _progress(self) -> float:
        if self._steps:
            return self.taken / self._steps
        return (time.monotonic() - self._start) / max(self._deadline - self._start, 1e-3)


class Learner:
    """Trains a network where it lies, in bfloat16 if the hardware has it."""

    def __init__(self, network: nn.Module, recipe: Recipe) -> None:
        self._network, self._recipe = network.train(), recipe
        self._device = next(network.parameters()).device
        # Emulated bfloat16 is far slower than float32.
        if self._device.type == "cuda":
            self._mixed = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            self._mixed = torch.cpu._is_avx512_bf16_supported()
        learned = [parameter for parameter in network.parameters() if parameter.requires_grad]
        kernels, others = [each for each in learned if each.ndim > 1], [each for each in learned if each.ndim == 1]
        self._buffers = [_flatten(kernels), _flatten(others)]
        groups = [{"params": self._buffers[:1], "weight_decay": recipe.weight_decay}, {"params": self._buffers[1:]}]
        with contextlib.redirect_stdout(io.StringIO()):  # It prints its options, whatever it is told.
            self._optimizer = AdaBelief(groups, betas=(0.9, 0.999), eps=1e-16, rectify=False, print_change_log=False)

    def forward(self, images: Array) -> Tensor:
        dtype = torch.bfloat16 if self._mixed else torch.float32
        with torch.autocast(self._device.type, torch.bfloat16, enabled=self._mixed):
            return self._network(torch.from_numpy(images).to(self._device).to(dtype))

    def step(self, loss: Tensor, progress: float) -> None:
        warmed = min(1, 0.01 + progress / self._recipe.warm_up)
        for group in self._optimizer.param_groups:
            group["lr"] = self._recipe.learning_rate * warmed * (0.505 + 0.495 * math.cos(math.pi * progress))
        self._optimizer.zero_grad(set_to_none=False)
        loss.backward()
        if nn.utils.clip_grad_norm_(self._buffers, MAX_GRADIENT_NORM).isfinite():
            self._optimizer.step()


def _flatten(parameters: list[nn.Parameter]) -> nn.Parameter:
    """Make the parameters, and their gradients, views of one buffer, with kernels channels last.

    AdaBelief loops over its tensors in Python, which on a small network costs a tenth of each step.
    """
    flat = nn.Parameter(parameters[0].new_zeros(sum(parameter.numel() for parameter in parameters)))
    flat.grad = torch.zeros_like(flat)
    offset = 0
    for parameter in parameters:
        layout = torch.channels_last if parameter.ndim == 4 else torch.contiguous_format
        view = (parameter.shape, torch.empty_like(parameter, memory_format=layout).stride(), offset)
        parameter.data = flat.data.as_strided(*view).copy_(parameter.data)
        parameter.grad = flat.grad.as_strided(*view)
        offset += parameter.numel()
    return flat
