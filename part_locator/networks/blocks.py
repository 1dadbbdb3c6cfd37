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
    "swish": nn.SiLU,
    "linear": nn.Identity,
}


def to_planes(images: Tensor) -> Tensor:
    """(N, H, W, 3) from 0 to 255, as (N, 3, H, W) from 0 to 1. In memory it stays channels last."""
    return images.permute(0, 3, 1, 2) * (1 / 255)


class Conv(nn.Sequential):
    """Convolution, batch norm or bias, activation."""

    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: int = 1,
        stride: int | tuple[int, int] = 1,
        activation: str = "relu",
        groups: int = 1,
        norm: bool = True,
    ) -> None:
        super().__init__(
            nn.Conv2d(inputs, outputs, size, stride, size // 2, groups=groups, bias=not norm),
            nn.BatchNorm2d(outputs, momentum=0.05) if norm else nn.Identity(),
            ACTIVATIONS[activation](),
        )


class Separable(nn.Sequential):
    """MobileNet's: each channel is filtered alone, and then they are mixed."""

    def __init__(self, inputs: int, outputs: int, stride: int, activation: str) -> None:
        super().__init__(Conv(inputs, inputs, 3, stride, activation, inputs), Conv(inputs, outputs, 1, 1, activation))


class Residual(nn.Module):
    def __init__(self, channels: int, hidden: int, activation: str) -> None:
        super().__init__()
        self.body = nn.Sequential(Conv(channels, hidden, 1, 1, activation), Conv(hidden, channels, 3, 1, activation))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.body(x)


class Csp(nn.Module):
    """A cross-stage partial stage: one branch passes through residual blocks, and the other goes round them."""

    def __init__(self, inputs: int, outputs: int, repeats: int, halve: bool, shortcut: bool, activation: str) -> None:
        super().__init__()
        branch = outputs // 2 if halve else outputs
        blocks = (Residual(branch, outputs // 2, activation) for _ in range(repeats))
        self.bypass = Conv(inputs, branch, 1, 1, activation)
        self.body = nn.Sequential(
            Conv(inputs, branch, 1, 1, activation),
            *(block if shortcut else block.body for block in blocks),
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


class Pool(nn.Module):
    """Max pooling, padded as Darknet does it: at stride 1 it keeps the resolution, even with an even size."""

    def __init__(self, size: int, stride: int) -> None:
        super().__init__()
        self.is_lopsided = size % 2 == 0 and stride == 1
        self.pool = nn.MaxPool2d(size, stride, (size - 1) // 2)

    def forward(self, x: Tensor) -> Tensor:
        return self.pool(nn.functional.pad(x, (0, 1, 0, 1), "replicate") if self.is_lopsided else x)


class Reorg(nn.Module):
    """What Darknet's YOLOv2 has for a passthrough. It reads its memory as if it had the output's layout."""

    def forward(self, x: Tensor) -> Tensor:
        count, channels, height, width = x.shape
        squares = x.reshape(count, channels // 4, height, 2, width, 2).permute(0, 3, 5, 1, 2, 4)
        return squares.reshape(count, 4 * channels, height // 2, width // 2)


class Slice(nn.Module):
    def __init__(self, channels: range) -> None:
        super().__init__()
        self.channels = slice(channels.start, channels.stop)

    def forward(self, x: Tensor) -> Tensor:
        return x[:, self.channels]


class Add(nn.Module):
    def __init__(self, activation: str) -> None:
        super().__init__()
        self.activation = ACTIVATIONS[activation]()

    def forward(self, first: Tensor, second: Tensor) -> Tensor:
        return self.activation(first + second)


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
        if isinstance(norm, nn.BatchNorm2d):
            block[0], block[1] = fuse_conv_bn_eval(convolution, norm), nn.Identity()
    return fused
