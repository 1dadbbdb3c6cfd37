"""The one builder: from a description to a detector."""

import torch
from torch import Tensor, nn

from part_locator.arrays import Array
from part_locator.detection.decode import FIRST_CLASS, OBJECTNESS
from part_locator.errors import PartLocatorError
from part_locator.networks.blocks import Conv, Csp, Head, Spp, to_planes
from part_locator.networks.description import Description, Layer

EMPTY_LOGIT = -6.0  # Nearly every slot is empty, and a head that starts out knowing so learns sooner.


class Detector(nn.Module):
    """Returns (N, slots, fields), as `detection.decode` reads it."""

    def __init__(self, description: Description, classes: int) -> None:
        super().__init__()
        self.description = description
        self.layers = nn.ModuleList()
        self._sources: list[list[int]] = []
        # Entry 0 is the image, and entry i + 1 is layer i's output.
        channels, strides, named, head_strides = [3], [1], {}, []
        for index, layer in enumerate(description.layers):
            named["previous"] = index
            where = f"layer {index + 1} ({layer.name or layer.block})"
            if unknown := [name for name in layer.inputs if name not in named]:
                raise PartLocatorError(f"{where}: no earlier layer is named {unknown[0]!r}")
            sources = [named[name] for name in layer.inputs]
            if len({strides[source] for source in sources}) != 1:
                raise PartLocatorError(f"{where}: its inputs have different strides")
            if layer.block in {"conv", "csp", "convs"} and not layer.channels:
                raise PartLocatorError(f"{where}: needs channels")
            module, outputs = _build(description, layer, sum(channels[source] for source in sources), classes)
            self.layers.append(module)
            self._sources.append(sources)
            channels.append(outputs)
            stride = strides[sources[0]]
            strides.append({"upsample": stride // 2, "conv": stride * layer.stride}.get(layer.block, stride))
            named[layer.name or ""] = index + 1
            if layer.block == "head":
                head_strides.append(stride)
        if not head_strides:
            raise PartLocatorError("the network has no head")
        self.strides = tuple(head_strides)

    def forward(self, images: Tensor) -> Tensor:
        outputs, heads = [to_planes(images)], []
        for layer, sources in zip(self.layers, self._sources, strict=True):
            inputs = [outputs[source] for source in sources]
            outputs.append(layer(torch.cat(inputs, 1) if len(inputs) > 1 else inputs[0]))
            if isinstance(layer, Head):
                heads.append(outputs[-1])
        return torch.cat(heads, 1)


def sure_slots(output: Tensor, min_logit: float) -> tuple[Array, Array]:
    """The indices and the float32 rows of one image's slots whose objectness is above this."""
    chosen = (output[:, OBJECTNESS] > min_logit).nonzero()[:, 0]
    return chosen.cpu().numpy(), output[chosen].float().cpu().numpy()


def _build(description: Description, layer: Layer, inputs: int, classes: int) -> tuple[nn.Module, int]:
    """A layer's module, and its output's channels."""
    channels, repeats = description.channels(layer), description.repeats(layer)
    activation = layer.activation or description.activation
    match layer.block:
        case "conv":
            return Conv(inputs, channels, layer.size, layer.stride, activation), channels
        case "csp":
            return Csp(inputs, channels, repeats, layer.halve, activation), channels
        case "convs":
            convs = [Conv(inputs, channels, 1, 1, activation)]
            for _ in range(repeats):
                convs += [
                    Conv(channels, 2 * channels, 3, 1, activation),
                    Conv(2 * channels, channels, 1, 1, activation),
                ]
            return nn.Sequential(*convs), channels
        case "spp":
            return Spp(), 4 * inputs
        case "upsample":
            return nn.Upsample(scale_factor=2), inputs
        case "head":
            head = Head(inputs, description.anchors_per_head, FIRST_CLASS + classes)
            assert head.conv.bias is not None
            head.conv.bias.data.view(head.anchors, -1)[:, OBJECTNESS] = EMPTY_LOGIT
            return head, 0
