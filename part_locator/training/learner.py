"""One network's steps: mixed precision, shared gradients, clipping and the optimizer."""

import warnings
from typing import Any

import torch
from torch import Tensor, nn

from part_locator.arrays import Array
from part_locator.training.optimizers import Optimizers
from part_locator.training.recipe import Recipe
from part_locator.training.team import Team

MAX_GRADIENT_NORM = 10.0


def precision_for(device: torch.device, recipe: Recipe) -> torch.dtype:
    """Emulated bfloat16 is far slower than float32, so it takes hardware that has it."""
    if recipe.precision != "auto":
        return getattr(torch, recipe.precision)
    if device.type == "cuda":
        return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    return torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32


def run_network(network: nn.Module, images: Array | Tensor, recipe: Recipe) -> Tensor:
    device = next(network.parameters()).device
    dtype = precision_for(device, recipe)
    with _autocast(device, dtype):
        return network(torch.as_tensor(images, device=device).to(dtype))


def _autocast(device: torch.device, dtype: torch.dtype) -> torch.autocast:
    return torch.autocast(device.type, dtype, enabled=dtype != torch.float32, cache_enabled=False)


class Learner:
    def __init__(self, network: nn.Module, recipe: Recipe, team: Team) -> None:
        self._recipe = recipe
        learned = [parameter for parameter in network.train().parameters() if parameter.requires_grad]
        kernels, others = [each for each in learned if each.ndim > 1], [each for each in learned if each.ndim == 1]
        self._buffers = [_flatten(kernels), _flatten(others)]
        self._optimizers = Optimizers(self._buffers[0], self._buffers[1], recipe)
        self._network, self._dtype = team.share(network), precision_for(team.device, recipe)
        is_plain = (recipe.multi_scale or 1) == 1 and not (
            recipe.drop_block or recipe.self_adversarial or recipe.pretrain_share
        )
        self._wants_graph = team.device.type == "cuda" and team.size == 1 and is_plain
        # Small gradients vanish in float16, unless the loss is scaled up.
        self._scaler = torch.GradScaler(team.device.type, enabled=self._dtype == torch.float16)

    def forward(self, images: Tensor) -> Tensor:
        if self._wants_graph:
            self._network, self._wants_graph = _as_cuda_graph(self._network, images.to(self._dtype)), False
        return run_network(self._network, images, self._recipe)

    def step(self, loss: Tensor, progress: float) -> None:
        """A step whose gradient is not finite is skipped."""
        optimizer = self._optimizers.at(progress)
        optimizer.zero_grad(set_to_none=False)
        self._scaler.scale(loss).backward()
        self._scaler.unscale_(optimizer)
        if nn.utils.clip_grad_norm_(self._buffers, MAX_GRADIENT_NORM).isfinite():
            self._scaler.step(optimizer)
        self._scaler.update()

    def state_dict(self) -> list[dict[str, Any]]:
        return [self._scaler.state_dict(), *(optimizer.state_dict() for optimizer in self._optimizers.each)]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        self._scaler.load_state_dict(states[0])
        for optimizer, state in zip(self._optimizers.each, states[1:], strict=True):
            optimizer.load_state_dict(state)


def _as_cuda_graph(network: nn.Module, images: Tensor) -> Any:
    """Record the network's passes, to replay each in one call. A GPU runs its small kernels faster than Python can
    launch them. Recording runs the network, which must leave no trace in the batch norms."""
    # Recording keeps the gradients' accumulators on its own stream, which torch would warn of at the first step.
    warnings.filterwarnings("ignore", "The AccumulateGrad node's stream")
    before = [buffer.clone() for buffer in network.buffers()]
    with _autocast(images.device, images.dtype):
        graphed = torch.cuda.make_graphed_callables(nn.Sequential(network), (images,))
    for buffer, value in zip(network.buffers(), before, strict=True):
        buffer.copy_(value)
    return graphed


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
