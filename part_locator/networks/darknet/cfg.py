"""From a cfg file to a description for the builder. Each section becomes the layer of the same number, or none."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from part_locator.detection.darknet import Darknet
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import read_text
from part_locator.networks.darknet.sections import Section, parse_sections
from part_locator.networks.description import Description, Layer

MAX_CFG_BYTES = 1 << 20
HEADS = ("yolo", "region")
DARKNET_FIELDS = 5  # A box and its objectness come before the classes.
# Keys that change what a layer computes, and the one value of each that the builder has.
_FIXED = {
    "convolutional": {"dilation": 1, "binary": 0, "xnor": 0, "antialiasing": 0, "share_index": -1, "flipped": 0},
    "maxpool": {"maxpool_depth": 0, "antialiasing": 0},
    "upsample": {"stride": 2, "scale": 1},
    "reorg": {"stride": 2, "reverse": 0},
    "region": {"coords": 4},
    "yolo": {"new_coords": 0},
}
_ABSENT = ("stride_x", "stride_y", "weights_type", "tree", "map")


class HeadFacts(NamedTuple):
    anchors: list[tuple[float, float]]  # In the input's pixels, or for a [region] in its cells.
    classes: int
    reach: float


class Cfg(NamedTuple):
    description: Description
    darknet: Darknet
    heads: list[HeadFacts]
    is_grey: bool

    @property
    def counts_cells(self) -> bool:
        """Whether its anchors do, as those of a [region]."""
        return self.darknet.softmax


def read_cfg(path: Path) -> Cfg:
    with blaming(path):
        net, *sections = parse_sections(read_text(path, MAX_CFG_BYTES)) or [Section("", 1, {})]
        if net.kind != "net":
            raise PartLocatorError("does not begin with [net], so it is no Darknet cfg file")
        layers, heads = list[Layer](), list[HeadFacts]()
        sources: list[tuple[str, ...]] = [("previous",)]  # What to concatenate for the image, and for each section.
        for section, after in zip(sections, [*sections[1:], net], strict=True):
            with blaming(section.title):
                values = _translate(section, after, sources)
                heads += [_head_facts(section, sections[len(sources) - 2])] if section.kind in HEADS else []
                if "block" in values:
                    layers.append(Layer.model_validate(values | {"name": section.title}))
                sources.append((section.title,) if "block" in values else values["inputs"])
        ends = [section for section in sections if section.kind in HEADS]
        if len({(head.classes, end.kind) for head, end in zip(heads, ends, strict=True)}) != 1:
            raise PartLocatorError("needs [yolo] or [region] sections, all of one kind and with the same classes")
        with blaming(net.title):
            if (channels := net.integer("channels", 3)) not in {1, 3}:
                raise PartLocatorError(f"channels={channels} is not supported, only 1 or 3")
            darknet = Darknet(
                size_wh=(net.integer("width"), net.integer("height")),
                letterbox=bool(net.integer("letter_box", 0)),
                reaches=tuple(head.reach for head in heads),
                softmax=ends[0].kind == "region",
            )
        per_head = max(len(head.anchors) for head in heads)
        description = Description(activation="leaky", anchors_per_head=per_head, layers=tuple(layers))
        return Cfg(description, darknet, heads, channels == 1)


def _translate(section: Section, after: Section, sources: list[tuple[str, ...]]) -> dict[str, Any]:
    """The layer's values. A section that only passes its inputs on has no block."""
    for key, value in _FIXED.get(section.kind, {}).items():
        if section.numbers(key, value) != [value]:
            raise PartLocatorError(f"{key}={section.values[key]} is not supported")
    if unknown := [key for key in _ABSENT if key in section.values]:
        raise PartLocatorError(f"{unknown[0]} is not supported")
    inputs = sources[-1]
    match section.kind:
        case "convolutional" if after.kind in HEADS:
            return {"block": "head", "inputs": inputs}
        case "convolutional":
            return _convolution(section) | {"inputs": inputs}
        case "maxpool":
            size = section.integer("size", stride := section.integer("stride", 1))
            if section.integer("padding", size - 1) != size - 1:
                raise PartLocatorError("its padding is not supported")
            return {"block": "pool", "inputs": inputs, "size": size, "stride": stride}
        case "route":
            routed = [_source(index, sources) for index in section.integers("layers")]
            inputs, groups = sum(routed, ()), section.integer("groups", 1)
            if groups > 1 and len(routed) > 1:
                raise PartLocatorError("groups of several layers are not supported")
            sliced = {"block": "slice", "groups": groups, "group": section.integer("group_id", 0)}
            return {"inputs": inputs} | (sliced if groups != 1 else {})
        case "shortcut":
            inputs += sum((_source(index, sources) for index in section.integers("from")), ())
            return {"block": "add", "inputs": inputs, "activation": section.values.get("activation", "linear")}
        case "upsample" | "reorg":
            return {"block": section.kind, "inputs": inputs}
        case "dropout" | "yolo" | "region":
            return {"inputs": inputs}
    raise PartLocatorError("this kind of layer is not supported")


def _convolution(section: Section) -> dict[str, Any]:
    size = section.integer("size", 1)
    if not section.integer("pad", 0) and section.integer("padding", 0) != size // 2:
        raise PartLocatorError("needs pad=1")
    return {
        "block": "conv",
        "channels": section.integer("filters", 1),
        "size": size,
        "stride": section.integer("stride", 1),
        "groups": section.integer("groups", 1),
        "norm": bool(section.integer("batch_normalize", 0)),
        "activation": section.values.get("activation", "logistic"),
    }


def _source(index: int, sources: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Darknet numbers its layers from 0, or back from the present one."""
    if not 1 <= (place := index + (len(sources) if index < 0 else 1)) < len(sources):
        raise PartLocatorError(f"there is no earlier layer {index}")
    return sources[place]


def _head_facts(section: Section, before: Section) -> HeadFacts:
    sizes = section.numbers("anchors")
    mask, classes = section.integers("mask", *range(max(len(sizes) // 2, 1))), section.integer("classes", 20)
    if len(sizes) % 2 or min(sizes) <= 0 or not all(0 <= index < len(sizes) // 2 for index in mask):
        raise PartLocatorError("its anchors must be pairs above 0, and its mask must count within them")
    if section.kind == "region" and not section.integer("softmax", 0):
        raise PartLocatorError("needs softmax=1")
    wanted = {"channels": len(mask) * (DARKNET_FIELDS + classes), "activation": "linear"}
    if before.kind != "convolutional" or _convolution(before) != _convolution(Section("", 0, {})) | wanted:
        raise PartLocatorError(
            f"must follow a plain [convolutional] with size=1, filters={wanted['channels']} and activation=linear"
        )
    anchors = np.reshape(sizes, (-1, 2))[mask].tolist()
    return HeadFacts([(width, height) for width, height in anchors], classes, section.numbers("scale_x_y", 1)[0])
