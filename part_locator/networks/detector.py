"""The one builder: from a description to a detector."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from part_locator.arrays import Array
from part_locator.detection.decode import FIRST_CLASS, OBJECTNESS
from part_locator.errors import PartLocatorError, blaming
from part_locator.networks.blocks import Add, Conv, Csp, Head, Pool, Reorg, Residual, Separable, Slice, Spp, to_planes
from part_locator.networks.description import BACKBONE_END, Description, Layer, layer_title

EMPTY_LOGIT = -6.0  # Nearly every slot is empty, and a head that starts out knowing so learns sooner.
MAX_PARAMETERS = 250_000_000


class Output(NamedTuple):
    """Of the image or of a layer."""

    channels: int
    stride: int


class Detector(nn.Module):
    """Returns (N, slots, fields), as `detection.decode` reads it."""

    def __init__(self, description: Description, classes: int) -> None:
        super().__init__()
        self.description = description
        self._sources, self.outputs = wire(description, classes)
        self.layers = nn.ModuleList(
            _build(description, layer, [self.outputs[source] for source in sources], classes)[0]
            for layer, sources in zip(description.layers, self._sources, strict=True)
        )
        self.strides = tuple(output.stride for output in self.outputs if not output.channels)

    def forward(self, images: Tensor) -> Tensor:
        return torch.cat([features for features in self.features(images, len(self.layers)) if features.ndim == 3], 1)

    def features(self, images: Tensor, layers: int) -> list[Tensor]:
        """The image, and the outputs of its first so many layers."""
        outputs = [to_planes(images)]
        for layer, sources in zip(self.layers, self._sources[:layers], strict=False):
            inputs = [outputs[source] for source in sources]
            outputs.append(
                layer(*inputs) if len(inputs) == 1 or isinstance(layer, Add) else layer(torch.cat(inputs, 1))
            )
        return outputs

    @property
    def backbone_layers(self) -> int:
        """Those up to the one named for that, or else up to the first head."""
        ends = (each.name == BACKBONE_END or after.block == "head" for each, after in pairwise(self.description.layers))
        return 1 + list(ends).index(True)


def sure_slots(output: Tensor, min_logit: float) -> tuple[Array, Array]:
    """The indices and the float32 rows of one image's slots whose objectness is above this."""
    chosen = (output[:, OBJECTNESS] > min_logit).nonzero()
    # The indices' bits travel as one more column, so that a GPU is asked for one copy.
    both = torch.cat([chosen.int().view(torch.float32), output[chosen[:, 0]].float()], 1).cpu().numpy()
    return both[:, 0].view(np.int32).astype(int), both[:, 1:]


def wire(description: Description, classes: int) -> tuple[list[list[int]], list[Output]]:
    """Each layer's sources among the outputs, where entry 0 is the image. It finds every fault, and takes no memory."""
    wiring, outputs, named, parameters = [], [Output(3, 1)], dict[str, int](), 0
    titles = [layer_title(index, layer.name or layer.block) for index, layer in enumerate(description.layers)]
    for index, layer in enumerate(description.layers):
        named["previous"] = index
        with blaming(titles[index]), torch.device("meta"):
            if unknown := [name for name in layer.inputs if name not in named]:
                raise PartLocatorError(f"no earlier layer is named {unknown[0]!r}")
            if layer.name in named:
                raise PartLocatorError("its name is taken")
            wiring.append([named[name] for name in layer.inputs])
            module, output = _build(description, layer, [outputs[source] for source in wiring[-1]], classes)
            if (parameters := parameters + sum(each.numel() for each in module.parameters())) > MAX_PARAMETERS:
                raise PartLocatorError(f"takes the network over the limit of {MAX_PARAMETERS:,} parameters")
        outputs.append(output)
        named[layer.name or ""] = index + 1
    if not (strides := [output.stride for output in outputs if not output.channels]):
        raise PartLocatorError("the network has no head")
    used = {source for sources in wiring for source in sources}
    for index, (title, output) in enumerate(zip(titles, outputs[1:], strict=True), 1):
        if output.channels and index not in used:
            raise PartLocatorError(f"{title}: no later layer takes its output")
        if output.stride > max(strides):
            raise PartLocatorError(f"{title}: its stride of {output.stride} is coarser than every head's")
    return wiring, outputs


def _build(description: Description, layer: Layer, sources: list[Output], classes: int) -> tuple[nn.Module, Output]:
    """A head's output has no channels."""
    if not all(source.channels for source in sources):
        raise PartLocatorError("a head feeds no other layer; give this one `inputs`")
    if len({source.stride for source in sources}) != 1:
        raise PartLocatorError(f"its inputs have different strides: {', '.join(str(each.stride) for each in sources)}")
    inputs, stride = sum(source.channels for source in sources), sources[0].stride * layer.stride
    channels, repeats = description.channels(layer), description.repeats(layer)
    activation, output = layer.activation or description.activation, Output(channels, stride)
    if inputs % layer.groups or channels % layer.groups * bool(layer.channels):
        raise PartLocatorError(f"its channels do not divide into {layer.groups} groups")
    match layer.block:
        case "conv":
            return Conv(inputs, channels, layer.size, layer.stride, activation, layer.groups, layer.norm), output
        case "convs":
            convs = [Conv(inputs, channels, 1, 1, activation)]
            for _ in range(repeats):
                convs += [
                    Conv(channels, 2 * channels, 3, 1, activation),
                    Conv(2 * channels, channels, 1, 1, activation),
                ]
            return nn.Sequential(*convs), output
        case "csp":
            return Csp(inputs, channels, repeats, layer.halve, layer.shortcut, activation), output
        case "residuals":
            residuals = (Residual(inputs, inputs // 2, activation) for _ in range(repeats))
            return nn.Sequential(*residuals), Output(inputs, stride)
        case "separable":
            first = Separable(inputs, channels, layer.stride, activation)
            return nn.Sequential(
                first, *(Separable(channels, channels, 1, activation) for _ in range(repeats - 1))
            ), output
        case "pool":
            return Pool(layer.size, layer.stride), Output(inputs, stride)
        case "spp":
            return Spp(), Output(4 * inputs, stride)
        case "upsample" if stride == 1:
            raise PartLocatorError("its input is at the image's resolution already")
        case "upsample":
            return nn.Upsample(scale_factor=2), Output(inputs, stride // 2)
        case "passthrough":
            return nn.PixelUnshuffle(2), Output(4 * inputs, 2 * stride)
        case "reorg" if inputs % 4:
            raise PartLocatorError("its channels do not divide by 4")
        case "reorg":
            return Reorg(), Output(4 * inputs, 2 * stride)
        case "slice":
            kept = range(inputs * layer.group // layer.groups, inputs * (layer.group + 1) // layer.groups)
            return Slice(kept), Output(len(kept), stride)
        case "add" if len(sources) != 2 or sources[0] != sources[1]:
            raise PartLocatorError("needs two inputs with the same number of channels")
        case "add":
            return Add(layer.activation or "linear"), sources[0]
    head = Head(inputs, description.anchors_per_head, FIRST_CLASS + classes)
    assert head.conv.bias is not None
    head.conv.bias.data.view(head.anchors, -1)[:, OBJECTNESS] = EMPTY_LOGIT
    return head, Output(0, stride)
