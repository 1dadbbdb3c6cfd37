"""A detector's description, as the YAML presets give it."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from part_locator.errors import PartLocatorError, blaming, read_yaml
from part_locator.settings import Strict

PRESETS = {path.stem: path for path in sorted((Path(__file__).parent / "presets").glob("*.yaml"))}
MAX_LAYERS = 1000
BACKBONE_END = "c5"
Activation = Literal["relu", "leaky", "mish", "swish", "linear"]
# Each block, and the keys that it takes beside `name` and `inputs`.
BLOCKS = {
    "conv": ("channels", "size", "stride", "groups", "norm", "activation"),
    "convs": ("channels", "repeats", "activation"),
    "csp": ("channels", "repeats", "halve", "shortcut", "activation"),
    "residuals": ("repeats", "activation"),
    "separable": ("channels", "stride", "repeats", "activation"),
    "pool": ("size", "stride"),
    "spp": (),
    "upsample": (),
    "passthrough": (),
    "reorg": (),
    "slice": ("groups", "group"),
    "add": ("activation",),
    "head": (),
}


class Layer(Strict):
    block: str
    name: str | None = None
    inputs: tuple[str, ...] = Field(("previous",), min_length=1)  # Several are concatenated, or by `add` summed.
    channels: int = Field(0, ge=0, le=4096)  # Before the width multiplier.
    repeats: int = Field(1, ge=0, le=64)  # Before the depth multiplier.
    size: int = Field(1, ge=1, le=31)
    stride: Literal[1, 2] = 1
    groups: int = Field(1, ge=1, le=4096)
    group: int = Field(0, ge=0)  # slice: which of the groups of channels is kept.
    norm: bool = True  # conv: a batch norm, or else a bias.
    halve: bool = True  # csp: each branch has half the channels.
    shortcut: bool = True  # csp: its blocks are residual.
    activation: Activation | None = None

    @model_validator(mode="before")
    @classmethod
    def _pools_by_two(cls, values: Any) -> Any:
        return (
            {"size": 2, "stride": 2} | values if isinstance(values, dict) and values.get("block") == "pool" else values
        )

    @model_validator(mode="after")
    def _suits_its_block(self) -> "Layer":
        if self.block not in BLOCKS:
            raise ValueError(f"there is no block {self.block!r}, only {', '.join(BLOCKS)}")
        if stray := sorted(self.model_fields_set - {"block", "name", "inputs", *BLOCKS[self.block]}):
            raise ValueError(f"a {self.block} takes no {stray[0]}")
        if "channels" in BLOCKS[self.block] and not self.channels:
            raise ValueError("needs channels")
        if self.block == "conv" and self.size % 2 == 0:
            raise ValueError("its size must be odd")
        if self.group >= self.groups:
            raise ValueError("its group counts from 0, so it must be less than groups")
        return self


def layer_title(index: int, name: object) -> str:
    return f"layer {index + 1} ({name})"


class Description(Strict):
    depth: float = Field(1.0, gt=0, le=4)
    width: float = Field(1.0, gt=0, le=4)
    activation: Activation
    anchors_per_head: int = Field(3, ge=1, le=16)
    direct: bool = False  # YOLOv2's boxes. See `detection.decode.Coding`.
    multi_scale: float = Field(1.0, ge=1, le=2)  # The recipe's, unless that gives its own.
    layers: tuple[Layer, ...] = Field(min_length=1, max_length=MAX_LAYERS)

    @field_validator("layers", mode="before")
    @classmethod
    def _each_is_sound(cls, layers: Any) -> Any:
        """One by one, so that a fault is told by its layer's number and name."""
        for index, layer in enumerate(layers if isinstance(layers, list) and len(layers) <= MAX_LAYERS else ()):
            name = layer.get("name") or layer.get("block") if isinstance(layer, dict) else "unnamed"
            with blaming(layer_title(index, name)):
                Layer.model_validate(layer)
        return layers

    def channels(self, layer: Layer) -> int:
        return layer.channels if self.width == 1 else max(8, 8 * round(layer.channels * self.width / 8))

    def repeats(self, layer: Layer) -> int:
        return max(1, round(layer.repeats * self.depth)) if layer.repeats else 0

    def with_spp_after(self, name: str) -> "Description":
        """SPP taken from its place and put after this layer, with a convolution back to that layer's channels."""
        layers = [layer for layer in self.layers if layer.block != "spp"]
        places = {layer.name: index for index, layer in enumerate(layers) if layer.name and layer.channels}
        if name not in places:
            raise PartLocatorError(f"spp_after: the network has no layer {name!r}, only {', '.join(places)}")
        before = layers[places[name]]
        after = Layer(block="conv", name=name, channels=before.channels)
        layers[places[name] : places[name] + 1] = before.model_copy(update={"name": None}), Layer(block="spp"), after
        return self.model_copy(update={"layers": tuple(layers)})

    def for_any_size(self) -> "Description":
        """Darknet's reorg shuffles cells in a way that hangs on the input's size, so a passthrough takes its place."""
        layers = (
            each.model_copy(update={"block": "passthrough"}) if each.block == "reorg" else each for each in self.layers
        )
        return self.model_copy(update={"layers": tuple(layers)})

    def as_values(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_unset=True)


def load_description(name: str) -> Description:
    """A preset by name, or a YAML file."""
    path = PRESETS.get(name, Path(name).expanduser())
    if not path.is_file():
        raise PartLocatorError(f"network {name!r} is neither a file nor one of {', '.join(PRESETS)}")
    with blaming(f"network {name}"):
        values = read_yaml(path)
        return Description.model_validate(
            _extended(values) if isinstance(values, dict) and "extends" in values else values
        )


def _extended(values: dict[str, Any]) -> dict[str, Any]:
    """Its `backbone` takes the place of the preset's, and its `layers` follow the preset's."""
    if (preset := str(values.pop("extends"))) not in PRESETS:
        raise PartLocatorError(f"extends {preset!r}, which is not one of {', '.join(PRESETS)}")
    base = load_description(preset).as_values()
    neck = 1 + [layer.get("name") for layer in base["layers"]].index(BACKBONE_END)
    backbone, more = values.pop("backbone", base["layers"][:neck]), values.pop("layers", [])
    if not isinstance(backbone, list) or not isinstance(more, list):
        raise PartLocatorError("its backbone and its layers must be lists")
    return base | values | {"layers": backbone + base["layers"][neck:] + more}
