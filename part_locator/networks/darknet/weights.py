"""Fill a detector from a weights file: a header, and then each convolution's float32 numbers in the cfg's order."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from part_locator.detection.decode import BOX, OBJECTNESS
from part_locator.errors import PartLocatorError, blaming
from part_locator.networks.blocks import Conv, Head
from part_locator.networks.darknet.cfg import DARKNET_FIELDS, Cfg
from part_locator.networks.detector import Detector

DARKNET_EPSILON = 1e-6  # Of batch norm, as OpenCV's reader has it.
UNUSED_LOGIT = -30.0
_GREY_OF_BGR = torch.tensor([0.114, 0.587, 0.299])[:, None, None]


def load_weights(detector: Detector, cfg: Cfg, path: Path) -> None:
    stem, heads = detector.layers[0], iter(cfg.heads)
    if not isinstance(stem, Conv) or detector.description.layers[0].groups != 1:
        raise PartLocatorError("the cfg's first layer must be a [convolutional] without groups")
    blocks = [each for each in detector.layers if isinstance(each, Conv | Head)]
    shapes = [
        _head_shapes(block, len(next(heads).anchors)) if isinstance(block, Head) else _conv_shapes(block)
        for block in blocks
    ]
    if cfg.is_grey:
        shapes[0][-1] = torch.Size([shapes[0][-1][0], 1, *shapes[0][-1][2:]])
    counts = [shape.numel() for own in shapes for shape in own]
    chunks = iter(_read_numbers(path, sum(counts)).split(counts))
    for block, own in zip(blocks, shapes, strict=True):
        bias, *statistics, kernel = (next(chunks).view(shape) for shape in own)
        if isinstance(block, Head):
            _fill_head(block, bias, kernel)
        else:
            # Darknet sees RGB, and the builder's networks BGR.
            kernel = kernel if block is not stem else kernel * _GREY_OF_BGR if cfg.is_grey else kernel.flip(1)
            _fill_conv(block, bias, statistics, kernel)


def _read_numbers(path: Path, count: int) -> Tensor:
    with blaming(path):
        size, version = path.stat().st_size, np.fromfile(path, "<i4", 2).tolist()
        # After three numbers of version comes the count of images seen, which grew to 64 bits in 0.2.
        header = 20 if version >= [0, 2] else 16
        if size != header + 4 * count:
            raise PartLocatorError(
                f"has {size:,} bytes, and the cfg needs {header + 4 * count:,}: it is cut short, or of another network"
            )
        numbers = torch.from_numpy(np.fromfile(path, "<f4", offset=header))
        if not numbers.isfinite().all():
            raise PartLocatorError("holds numbers that are not finite, so its training diverged or it is damaged")
        return numbers


def _conv_shapes(block: Conv) -> list[torch.Size]:
    """The bias; any batch norm's scale, mean and variance; the kernel."""
    kernel = block.get_parameter("0.weight").shape
    return [kernel[:1]] * (4 if isinstance(block[1], nn.BatchNorm2d) else 1) + [kernel]


def _head_shapes(head: Head, anchors: int) -> list[torch.Size]:
    rows = anchors, head.fields - OBJECTNESS - 1 + DARKNET_FIELDS
    return [torch.Size([*rows, 1]), torch.Size([*rows, head.conv.in_channels])]


def _fill_conv(block: Conv, bias: Tensor, statistics: list[Tensor], kernel: Tensor) -> None:
    values = {"0.weight": kernel, "0.bias": bias}
    if isinstance(norm := block[1], nn.BatchNorm2d):
        scale, mean, variance = statistics
        variance = variance + DARKNET_EPSILON - norm.eps
        values = {
            "0.weight": kernel,
            "1.bias": bias,
            "1.weight": scale,
            "1.running_mean": mean,
            "1.running_var": variance,
        }
    block.load_state_dict(block.state_dict() | values)


def _fill_head(head: Head, bias: Tensor, kernel: Tensor) -> None:
    """Darknet's heads know no shape. One that has fewer anchors than the others leaves the rest unused."""
    fields = [*range(BOX.stop), *range(OBJECTNESS, head.fields)]
    rows = torch.zeros(head.anchors, head.fields, 1 + head.conv.in_channels)
    rows[:, OBJECTNESS, 0] = UNUSED_LOGIT
    rows[: len(bias), fields] = torch.cat([bias, kernel], 2)
    head.conv.load_state_dict({"bias": rows[..., 0].flatten(), "weight": rows[..., 1:].flatten(0, 1)[..., None, None]})
