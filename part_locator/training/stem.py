"""A network's first convolution is computed, not learned.

Brightness varies far more than threads and edges do, so a learned stem spends its first minutes on little else.
One that whitens its patches shows the next layer fine detail at once, and saves the costliest backward pass.
"""

import math

import torch
from torch import nn
from torch.nn import functional

from part_locator.arrays import Array
from part_locator.networks.blocks import Conv, to_planes
from part_locator.networks.detector import Detector


def stem_of(network: nn.Module) -> Conv:
    return next(module for module in network.modules() if isinstance(module, Conv))


def sees_the_image(detector: Detector) -> bool:
    """Whether its first convolution is a plain one, on the image or on a passthrough of it."""
    first, second = (*detector.description.layers, detector.description.layers[0])[:2]
    stem = second if first.block == "passthrough" else first
    return stem.block == "conv" and stem.groups == 1 and stem.norm


def whiten_stem(network: nn.Module, images: Array) -> None:
    """Fix the kernels at the principal components of the images' patches. The batch norm evens out their scales.

    Each comes with both signs, so that the activation loses nothing.
    """
    convolution = stem_of(network)[0]
    assert isinstance(convolution, nn.Conv2d)
    size = convolution.kernel_size[0]
    planes = functional.pixel_unshuffle(
        to_planes(torch.tensor(images).float()), math.isqrt(convolution.in_channels // 3)
    )
    patches = functional.unfold(planes, size, stride=size)
    components = torch.linalg.eigh(patches.transpose(0, 1).flatten(1).cov()).eigenvectors.T.flip(0)
    signed = torch.stack([components, -components], 1).flatten(0, 1)[: convolution.out_channels]
    convolution.weight.data[: len(signed)] = signed.view(-1, convolution.in_channels, size, size).to(convolution.weight)
