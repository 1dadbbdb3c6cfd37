"""One scene: lay parts on a table, light them and photograph them. On the table, one unit is about one pixel."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.rendering import lighting
from part_locator.rendering.catalogue import BuiltIn, Catalogue
from part_locator.rendering.eye import Eye
from part_locator.rendering.film import develop, to_light
from part_locator.rendering.layout import Arrangement, Layout
from part_locator.rendering.solids import Solid
from part_locator.rendering.tables import table_texture
from part_locator.rendering.tracing import Material, Tracer
from part_locator.sources.pictures import read_picture

MIN_PART_PX = 16
MAX_PART_SHARE = 0.95  # Of the frame's long side.
MIN_IN_VIEW = 0.3  # A part that shows less of itself gets no label.
DRAWS_A_KIND = 5


@dataclass(frozen=True)
class Setup:
    width: int = 640
    height: int = 480
    table: str | Path = "plain"  # One of tables.TABLES, or a picture.
    parts: int = 8  # Fewer appear where they do not fit.
    kinds: int | None = None  # How many of the parts differ. The rest repeat these, finish and all.
    unit_px: float = 20  # Of the meshes' unit.
    arrangement: Arrangement = "separate"
    gap_px: float = 24  # Between separate parts, and to the frame's border. At 0 the border may cut them.
    clutter: int = 0  # Hands, tools and the like.
    tilt: float = 0.0  # Of the camera, from straight down.
    distance: float = 3.0  # Of the camera, in the frame's long sides.
    lamp_strength: float = 0.2  # The share of the light that casts a clear shadow.
    finishes: tuple[str, ...] = tuple(lighting.METALS)
    wear: float = 0.0  # From 0, for a clean table and a perfect camera, to 1.
    samples: int = 16  # Rays a pixel: 4, 16, 64...
    flat: bool = False  # The parts cast no shadows, so that the picture can stand for flat parts on a plane.


class Rendered(NamedTuple):
    image: Array  # BGR
    class_names: list[str]
    hulls: list[Array]  # Exact, and whole even where a part is hidden or cut.
    rotations: list[Array]  # From each mesh to the table, whose y points up the screen.


class _Thing(NamedTuple):
    class_name: str | None  # Clutter has none.
    solid: Solid
    materials: tuple[Material, Material]


def render(setup: Setup, seed: int, catalogue: Catalogue | None = None) -> Rendered:
    """The same picture for the same arguments. Without a catalogue, it shows built-in parts of its own seed."""
    rng, size_wh = np.random.default_rng(seed), (setup.width, setup.height)
    camera = Eye(size_wh, setup.distance * max(size_wh), setup.tilt)
    layout = Layout(camera, rng)
    things = _lay_out(layout, setup, catalogue or BuiltIn(seed), rng)
    light, lamps = _table(setup, camera, rng), lighting.random_lamps(setup.lamp_strength, rng)
    if not things:
        return Rendered(develop(light, setup.wear, rng), [], [], [])

    surroundings = lighting.surroundings(lamps, light[::8, ::8].mean((0, 1)), rng)
    tracer = Tracer(layout.placed, [thing.materials for thing in things], surroundings)
    if not setup.flat:
        light *= tracer.light_on_table(camera, lamps)
    solids, cover = tracer.solids(camera, setup.samples, int(rng.integers(2**31)))
    rendered = Rendered(
        develop(light * (1 - cover) + _denoised(solids, cover, setup.samples), setup.wear, rng), [], [], []
    )
    for index, (thing, placed) in enumerate(zip(things, layout.placed, strict=True)):
        if thing.class_name and tracer.share_in_view(index, camera) >= MIN_IN_VIEW:
            rendered.class_names.append(thing.class_name)
            rendered.hulls.append(polygons.convex_hull(camera.project(placed.carry(thing.solid.corners))))
            rendered.rotations.append(placed.rotation)
    return rendered


def _lay_out(layout: Layout, setup: Setup, catalogue: Catalogue, rng: np.random.Generator) -> list[_Thing]:
    """What found room, in the order of `layout.placed`."""

    def dressed(class_name: str | None, solid: Solid, trim: str = "plastic") -> _Thing:
        return _Thing(
            class_name, solid, (lighting.finish(str(rng.choice(setup.finishes)), rng), lighting.finish(trim, rng))
        )

    kinds, long_side = [], max(setup.width, setup.height)
    for _ in range(min(setup.kinds or setup.parts, setup.parts)):
        drawn = (catalogue.part(rng) for _ in range(DRAWS_A_KIND))
        if fitting := next(
            (each for each in drawn if MIN_PART_PX <= each[1].size * setup.unit_px <= MAX_PART_SHARE * long_side), None
        ):
            kinds.append(dressed(*fitting))
    wanted = [kinds[index % len(kinds)] for index in range(setup.parts if kinds else 0)]
    if setup.arrangement == "piled":
        layout.add_pile([thing.solid for thing in wanted], setup.unit_px)
        things = wanted
    elif setup.arrangement == "touching":
        things = [thing for thing in wanted if layout.add_touching(thing.solid, setup.unit_px)]
    else:
        things = [
            thing for thing in wanted if layout.add_apart(thing.solid, setup.unit_px, setup.gap_px, setup.gap_px > 0)
        ]
    for _ in range(setup.clutter):
        name, solid = catalogue.clutter(rng)
        scale = min(
            setup.unit_px * catalogue.typical_size / BuiltIn.typical_size * rng.uniform(0.7, 1.5), long_side / 28
        )
        if layout.add_apart(solid, scale, 0, False):
            things.append(dressed(None, solid, "skin" if name == "hand" else "plastic"))
    return things


def _table(setup: Setup, camera: Eye, rng: np.random.Generator) -> Array:
    """Its light, as the camera sees it."""
    size_wh = np.array(camera.size_wh)
    if isinstance(setup.table, Path):
        # The picture has its own slant, so it is only cut to the frame's shape, somewhere and at some scale.
        picture = read_picture(setup.table)
        room = np.array(picture.shape[1::-1])
        cut = np.maximum(size_wh * (room / size_wh).min() * rng.uniform(0.7, 1), 1).astype(int)
        left, top = rng.integers(room - cut + 1)
        window = picture[top : top + cut[1], left : left + cut[0]]
        return to_light(cv2.resize(window, camera.size_wh, interpolation=cv2.INTER_AREA))
    texture = table_texture(setup.table, camera.size_wh, rng, setup.wear)
    to_frame = camera.homography @ np.linalg.inv(camera._replace(tilt=0).homography)
    return cv2.warpPerspective(texture, to_frame, camera.size_wh, borderMode=cv2.BORDER_REFLECT)


def _denoised(solids: Array, cover: Array, samples: int) -> Array:
    """Few rays leave a speckle, which a network would take for the sign of a part."""
    tone = np.sqrt((solids / np.maximum(cover, 0.01)).clip(0, 3))
    return cv2.bilateralFilter(tone, 5, 0.8 / samples**0.5, 1.1) ** 2 * cover
