"""The blocks that descriptions name."""

import copy
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

ACTIVATIONS: dict[str, Callable[[], nn.Module]] = {
    "relu": lambda: nn.ReLU(inplace=True),
    "leaky": lambda: nn.LeakyReLU(0.1, inplace=True),
    "mish": nn.Mish,
}


def to_planes(images: Tensor) -> Tensor:
    """(N, H, W, 3) from 0 to 255, as (N, 3, H, W) from 0 to 1. In memory it stays channels last."""
    return images.permute(0, 3, 1, 2) * (1 / 255)


class Conv(nn.Sequential):
    """Convolution, batch norm, activation."""

    def __init__(self, inputs: int, outputs: int, size: int = 1, stride: int = 1, activation: str = "relu") -> None:
        convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
        super().__init__(convolution, nn.BatchNorm2d(outputs, momentum=0.05), ACTIVATIONS[activation]())


class Residual(nn.Module):
    def __init__(self, channels: int, hidden: int, activation: str) -> None:
        super().__init__()
        self.body = nn.Sequential(Conv(channels, hidden, 1, 1, activation), Conv(hidden, channels, 3, 1, activation))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


class Csp(nn.Module):
    """A cross-stage partial stage: one branch passes through residual blocks, and the other goes round them."""

    def __init__(self, inputs: int, outputs: int, repeats: int, halve: bool, activation: str) -> None:
        super().__init__()
        branch = outputs // 2 if halve else outputs
        self.bypass = Conv(inputs, branch, 1, 1, activation)
        self.body = nn.Sequential(
            Conv(inputs, branch, 1, 1, activation),
            *(Residual(branch, outputs // 2, activation) for _ in range(repeats)),
            Conv(branch, branch, 1, 1, activation),
        )
        self.merge = Conv(2 * branch, outputs, 1, 1, activation)

    def forward(self, x: Tensor) -> Tensor:
        return self.merge(torch.cat([self.body(x), self.bypass(x)], 1))


class Spp(nn.Module):
    """Spatial pyramid pooling over 13, 9 and 5 cells. Pooling over 5 again and again gives the same, sooner."""

    def forward(self, x: Tensor) -> Tensor:
        pooled = [x]
        for _ in range(3):
            pooled.insert(0, nn.functional.max_pool2d(pooled[0], 5, 1, 2))
        return torch.cat(pooled, 1)


class Head(nn.Module):
    """One row of `fields` numbers for each anchor of each cell, in the order of `detection.decode.slot_table`."""

    def __init__(self, inputs: int, anchors: int, fields: int) -> None:
        super().__init__()
        self.anchors, self.fields = anchors, fields
        self.conv = nn.Conv2d(inputs, anchors * fields, 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.conv(x).permute(0, 2, 3, 1).reshape(x.shape[0], -1, self.fields)


def fuse_batch_norms(network: nn.Module) -> nn.Module:
    """A copy for inference, with each batch norm folded into its convolution."""
    fused = copy.deepcopy(network).eval()
    for block in [module for module in fused.modules() if isinstance(module, Conv)]:
        convolution, norm, _ = block
        assert isinstance(convolution, nn.Conv2d)
        assert isinstance(norm, nn.BatchNorm2d)
        block[0], block[1] = fuse_conv_bn_eval(convolution, norm), nn.Identity()
    return fused
