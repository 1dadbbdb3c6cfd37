"""A detector's description, as the YAML presets give it."""

from pathlib import Path
from typing import Literal

from pydantic import Field

from part_locator.errors import PartLocatorError, blaming, read_yaml
from part_locator.settings import Strict

PRESETS = Path(__file__).parent / "presets"
Activation = Literal["relu", "leaky", "mish"]


class Layer(Strict):
    block: Literal["conv", "csp", "convs", "spp", "upsample", "head"]
    name: str | None = None
    inputs: tuple[str, ...] = ("previous",)  # Several are concatenated.
    channels: int = Field(0, ge=0, le=4096)  # Before the width multiplier.
    repeats: int = Field(1, ge=0, le=64)  # Before the depth multiplier.
    size: Literal[1, 3, 5] = 1
    stride: Literal[1, 2] = 1
    halve: bool = True  # csp: each branch has half the channels.
    activation: Activation | None = None


class Description(Strict):
    depth: float = Field(1.0, gt=0, le=4)
    width: float = Field(1.0, gt=0, le=4)
    activation: Activation
    anchors_per_head: int = Field(3, ge=1, le=9)
    layers: tuple[Layer, ...] = Field(min_length=1, max_length=500)

    def channels(self, layer: Layer) -> int:
        return max(8, 8 * round(layer.channels * self.width / 8))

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


def load_description(name: str) -> Description:
    """A preset by name, or a YAML file. One that `extends` a preset has its own layers after the preset's."""
    presets = {path.stem: path for path in sorted(PRESETS.glob("*.yaml"))}
    path = presets.get(name, Path(name))
    if not path.is_file():
        raise PartLocatorError(f"network {name!r} is neither a file nor one of {', '.join(presets)}")
    with blaming(f"network {name}"):
        values = read_yaml(path)
        if not isinstance(values, dict) or "extends" not in values:
            return Description.model_validate(values)
        if (preset := str(values.pop("extends"))) not in presets:
            raise PartLocatorError(f"extends {preset!r}, which is not one of {', '.join(presets)}")
        base = load_description(preset)
        own = Description.model_validate(base.model_dump(exclude_unset=True) | values)
        return own.model_copy(update={"layers": base.layers + own.layers}) if "layers" in values else own
