"""Lay parts on a table, and photograph them with Mitsuba. On the table, one unit is about one pixel."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import cv2
import mitsuba as mi
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes
from part_locator.rendering import surfaces
from part_locator.rendering.fasteners import RANDOM_FASTENERS, Mesh

CLASSES = tuple(RANDOM_FASTENERS)
MAX_OVERLAP = 0.2


@dataclass(frozen=True)
class Setup:
    width: int = 640
    height: int = 480
    table: str = "plain"  # One of surfaces.TABLES.
    parts: int = 8  # Fewer appear where they do not fit.
    thread_px: float = 20  # The typical thread's diameter.
    gap_px: float = 24  # Between parts, and to the frame's border. At 0 they may touch, cross and be cut.
    tilt: float = 0.0  # Of the camera, from straight down.
    lamp_strength: float = 0.2  # The share of the light that casts a clear shadow.
    finishes: tuple[str, ...] = tuple(surfaces.FINISHES)
    samples: int = 16  # Rays a pixel: 4, 16, 64...
    flat: bool = False  # The parts cast no shadows, so that the picture can stand for flat parts on a plane.


class Rendered(NamedTuple):
    image: Array  # BGR
    class_names: list[str]
    hulls: list[Array]  # Exact, and whole even where a part is hidden or cut.
    headings: list[float]  # The angle on the table of each part's own x axis: from a screw's head to its tip.


def render(setup: Setup, seed: int) -> Rendered:
    """The same picture for the same setup and seed."""
    mi.set_variant("scalar_rgb")  # The LLVM variants need a system library, and abort on some of its versions.
    rng = np.random.default_rng(seed)
    distance = 3.0 * max(setup.width, setup.height)
    up = np.array([0, np.cos(setup.tilt), np.sin(setup.tilt)])
    back = np.array([0, -up[2], up[1]])
    names, meshes, headings = _lay_out(setup, rng)

    pose: Any = mi.ScalarTransform4f
    film = {"type": "hdrfilm", "width": setup.width, "height": setup.height, "rfilter": {"type": "tent"}}
    texture = {"type": "bitmap", "bitmap": mi.Bitmap(surfaces.table_texture(setup.table, rng)), "raw": True}
    drop = distance / 4 if setup.flat else 0.0  # So far below the parts, the table shows no shadow of them.
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 3, "block_size": 32},
        "camera": {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(setup.width / 2 / distance))),
            "far_clip": 10 * distance,
            "to_world": pose().look_at((distance * back).tolist(), [0, 0, 0], up.tolist()),
            "film": film,
            "sampler": {"type": "ldsampler", "sample_count": setup.samples},
        },
        "sky": {
            "type": "envmap",
            "bitmap": mi.Bitmap(surfaces.sky(setup.lamp_strength, rng)),
            "to_world": pose().rotate([1, 0, 0], 90),
        },
        "table": {
            "type": "rectangle",
            "to_world": pose()
            .translate([0, 0, -drop])
            .rotate([0, 0, 1], rng.uniform(0, 360))
            .scale(distance / 4 + drop),
            "bsdf": {"type": "diffuse", "reflectance": texture},
        },
    }
    for index, mesh in enumerate(meshes):
        scene[f"part{index}"] = _shape(mesh, surfaces.finish(str(rng.choice(setup.finishes)), rng))
    linear = np.array(mi.render(mi.load_dict(scene), seed=seed))
    image = np.rint(255 * linear.clip(0, 1)[..., ::-1] ** (1 / 2.2)).astype(np.uint8, order="C")

    hulls = []
    for mesh in meshes:
        seen = (
            np.column_stack([mesh.vertices[:, 0], -mesh.vertices @ up]) / (1 - mesh.vertices @ back / distance)[:, None]
        )
        hulls.append(polygons.convex_hull(seen + np.array([setup.width - 1, setup.height - 1]) / 2))
    return Rendered(image, names, hulls, headings)


def _lay_out(setup: Setup, rng: np.random.Generator) -> tuple[list[str], list[Mesh], list[float]]:
    half = np.array([setup.width, setup.height]) / 2
    gap = setup.gap_px * polygons.box_polygon(np.array([-1, -1, 1, 1]))
    names: list[str] = []
    meshes: list[Mesh] = []
    footprints: list[Array] = []
    headings: list[float] = []
    for _ in range(setup.parts):
        name = str(rng.choice(CLASSES, p=[0.5, 0.25, 0.25]))
        mesh = RANDOM_FASTENERS[name](setup.thread_px * np.exp(rng.uniform(-0.3, 0.3)), rng)
        footprint = polygons.convex_hull(mesh.vertices[:, :2])
        for _ in range(20):
            turn = rng.uniform(0, 2 * np.pi)
            affine = np.column_stack([axes(np.array(turn)), 0.9 * rng.uniform(-half, half)])
            placed = polygons.transform(footprint, affine)
            room = polygons.convex_hull((placed[:, None] + gap).reshape(-1, 2))
            shared = [polygons.shared_area(room, other) for other in footprints]
            limits = [MAX_OVERLAP * min(cv2.contourArea(placed), cv2.contourArea(other)) for other in footprints]
            if not any(shared) and (np.abs(room) < half).all() if setup.gap_px else np.less(shared, limits).all():
                beneath = [other.vertices[:, 2].max() for other, area in zip(meshes, shared, strict=True) if area]
                z = mesh.vertices[:, 2] + 0.6 * max(beneath, default=0)
                meshes.append(Mesh(np.column_stack([polygons.transform(mesh.vertices[:, :2], affine), z]), mesh.faces))
                names.append(name)
                footprints.append(placed)
                headings.append(-turn)  # The table's y points up the screen.
                break
    return names, meshes, headings


def _shape(mesh: Mesh, finish: dict[str, Any]) -> Any:
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict({"type": "twosided", "material": finish})
    shape = mi.Mesh("part", len(mesh.vertices), len(mesh.faces), props=properties)
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = mesh.vertices.astype(np.float32).ravel()
    buffers["faces"] = mesh.faces.astype(np.uint32).ravel()
    buffers.update()
    return shape
