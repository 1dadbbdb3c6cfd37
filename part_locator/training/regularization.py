"""YOLOv4's two ways to make the detector's task harder: DropBlock and self-adversarial training."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn import functional

from part_locator.networks.blocks import Csp, Pool, Residual, Separable

BLOCK_CELLS = 3
ADVERSARIAL_STEP = 2.0  # In grey levels.


def add_drop_block(layers: nn.ModuleList, share: float) -> None:
    """While the network trains, drop square blocks of each backbone stage's output (Ghiasi et al., 2018)."""
    for stage in layers:
        if any(isinstance(each, Csp | Pool | Residual | Separable) for each in stage.modules()):
            stage.register_forward_hook(partial(_drop_blocks, share))


def _drop_blocks(share: float, stage: nn.Module, _: object, features: Tensor) -> Tensor:
    if not stage.training:
        return features
    centers = torch.empty_like(features, dtype=torch.float32).bernoulli_(share / BLOCK_CELLS**2)
    kept = 1 - functional.max_pool2d(centers, BLOCK_CELLS, 1, BLOCK_CELLS // 2)
    return features * (kept / kept.mean().clamp(min=0.1)).to(features)


def misleading(images: Tensor, loss_of: Callable[[Tensor], Tensor]) -> Tensor:
    """The images, with each pixel moved a little the way that raises the loss."""
    pixels = images.float().requires_grad_()
    [slope] = torch.autograd.grad(loss_of(pixels), pixels)
    return (pixels.detach() + ADVERSARIAL_STEP * slope.nan_to_num().sign()).clamp(0, 255)
