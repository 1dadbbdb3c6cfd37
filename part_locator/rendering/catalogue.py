"""What there is to render: the built-in parts, or a user's."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import ClassVar, Protocol

import numpy as np

from part_locator.rendering.chance import pick
from part_locator.rendering.shapes import clutter, fasteners, gears
from part_locator.rendering.shapes.lathe import Shape
from part_locator.rendering.solids import Solid

Maker = Callable[[np.random.Generator], Shape]
# Each class's maker, and how common it is.
MAKERS: dict[str, tuple[Maker, float]] = {
    "screw": (fasteners.screw, 4),
    "nut": (fasteners.nut, 2),
    "washer": (fasteners.washer, 1.5),
    "gear": (gears.gear, 1),
    "gear_shaft": (gears.gear_shaft, 1),
    "bearing": (gears.bearing, 1),
}
EVEN_ODDS = {name: (maker, 1.0) for name, (maker, _) in MAKERS.items()}
VARIANTS = 80  # Of a class whose odds are 1. Making a mesh takes longer than drawing it.
CLUTTER_VARIANTS = 12


class Catalogue(Protocol):
    @property
    def classes(self) -> tuple[str, ...]: ...

    @property
    def typical_size(self) -> float:
        """Of its parts, in the meshes' units."""

    @property
    def spread(self) -> float:
        """Parts this many times larger and smaller than that must all fit in every scene."""

    def part(self, rng: np.random.Generator) -> tuple[str, Solid]: ...

    def clutter(self, rng: np.random.Generator) -> tuple[str, Solid]:
        """A thing that is no part, in the built-in parts' units."""


@dataclass(frozen=True)
class BuiltIn:
    """Two seeds share no mesh."""

    seed: int = 0
    makers: dict[str, tuple[Maker, float]] = field(default_factory=MAKERS.copy)
    typical_size: ClassVar[float] = 4.5
    spread: ClassVar[float] = 1.0  # Each class has parts of many sizes, so some fit at any scale.

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.makers)

    def part(self, rng: np.random.Generator) -> tuple[str, Solid]:
        name = pick({name: commonness for name, (_, commonness) in self.makers.items()}, rng)
        maker, commonness = self.makers[name]
        return name, _variant(maker, self.seed, int(rng.integers(round(VARIANTS * commonness))))

    def clutter(self, rng: np.random.Generator) -> tuple[str, Solid]:
        return _any_of(clutter.TOOLS + clutter.ODDMENTS, self.seed, rng)


@dataclass(frozen=True)
class OwnParts:
    solids: dict[str, Solid]

    @property
    def classes(self) -> tuple[str, ...]:
        return tuple(self.solids)

    @property
    def typical_size(self) -> float:
        sizes = [solid.size for solid in self.solids.values()]
        return float(np.sqrt(min(sizes) * max(sizes)))

    @property
    def spread(self) -> float:
        return max(solid.size for solid in self.solids.values()) / self.typical_size

    def part(self, rng: np.random.Generator) -> tuple[str, Solid]:
        return (name := self.classes[rng.integers(len(self.solids))]), self.solids[name]

    def clutter(self, rng: np.random.Generator) -> tuple[str, Solid]:
        return _any_of(clutter.TOOLS, 0, rng)


def _any_of(makers: Sequence[Maker], seed: int, rng: np.random.Generator) -> tuple[str, Solid]:
    maker = makers[int(rng.integers(len(makers)))]
    return maker.__name__, _variant(maker, seed, int(rng.integers(CLUTTER_VARIANTS)))


@cache
def _variant(maker: Maker, seed: int, number: int) -> Solid:
    rng = np.random.default_rng([seed, number, *maker.__name__.encode()])
    return Solid(maker(rng), np.exp(rng.uniform(-0.3, 0.3)))
