"""Trace rays with Mitsuba. They are spent on the solids alone, and the table only takes their shadows."""

from collections.abc import Sequence
from typing import Any

import cv2
import mitsuba as mi
import numpy as np

from part_locator.arrays import Array
from part_locator.rendering.eye import Eye
from part_locator.rendering.lighting import Lamp
from part_locator.rendering.solids import Placed, Surface

mi.set_variant("scalar_rgb")  # The LLVM variants need a system library, and abort on some of its versions.
mi.set_log_level(mi.LogLevel.Error)

BOUNCES = 3
SIGHT_LINES = 40
LAMP_COARSENESS, ROOM_COARSENESS = 1.6, 5.0  # Of a shadow's pixels, in the picture's.
ROOM = [(0.0, 0.0), *((0.8, 2 * np.pi * step / 5) for step in range(5))]  # Lamps that stand in for its light.
ROOM_SPREAD = 0.5

Material = dict[str, Any]


class Tracer:
    """Each solid has a material for its body, and one for its trim. Mitsuba's RGB channels carry BGR."""

    def __init__(self, placed: Sequence[Placed], materials: Sequence[Sequence[Material]], surroundings: Array) -> None:
        self._placed = placed
        self._corners = np.concatenate([each.carry(each.solid.corners) for each in placed])
        pose: Any = mi.ScalarTransform4f
        sky = {"type": "envmap", "bitmap": mi.Bitmap(surroundings), "to_world": pose().rotate([1, 0, 0], 90)}
        self._shapes = [
            [_shape(each, surface, own[surface.is_trim]) for surface in each.solid.surfaces]
            for each, own in zip(placed, materials, strict=True)
        ]
        shapes = {f"shape{index}": shape for index, shape in enumerate(each for own in self._shapes for each in own)}
        self._scene = mi.load_dict({"type": "scene", "sky": sky, **shapes}, optimize=False)

    def solids(self, camera: Eye, samples: int, seed: int) -> tuple[Array, Array]:
        """The light that comes from them, and the share of each pixel that they cover."""
        layer = self._trace(camera, {"type": "path", "max_depth": BOUNCES, "hide_emitters": True}, samples, seed)
        return layer[..., :3], layer[..., 3:]

    def light_on_table(self, camera: Eye, lamps: Sequence[Lamp]) -> Array:
        """From 0 to 1 in each pixel."""
        room_share = (1 - sum(lamp.share for lamp in lamps)) / len(ROOM)
        shadows = [self._shadow(camera, lamp, LAMP_COARSENESS) for lamp in lamps]
        shadows += [self._shadow(camera, Lamp(*way, ROOM_SPREAD, room_share), ROOM_COARSENESS) for way in ROOM]
        return (1 - np.sum(shadows, 0))[..., None]

    def share_in_view(self, index: int, camera: Eye) -> float:
        """Of a solid: what is neither hidden nor outside the frame."""
        placed, origin = self._placed[index], camera.position
        points = placed.carry(placed.solid.points[:SIGHT_LINES])
        pixels = camera.project(points)
        ways = points[((pixels > 0) & (pixels < camera.size_wh)).all(1)] - origin
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
        hits = (self._scene.ray_intersect_preliminary(mi.Ray3f(origin.tolist(), way)).shape for way in ways.tolist())
        return sum(any(hit is shape for shape in self._shapes[index]) for hit in hits) / SIGHT_LINES

    def _shadow(self, camera: Eye, lamp: Lamp, coarseness: float) -> Array:
        """What the lamp sees of the solids, laid on the table and blurred by its size and their usual height."""
        eye = Eye((1, 1), 30.0 * max(camera.size_wh), lamp.tilt, lamp.azimuth)
        reach = np.abs(camera.field() @ eye.axes[:2, :2].T).max(0)
        zoom = min(1, (np.prod(camera.size_wh) / reach.prod() / 4) ** 0.5) / coarseness
        width, height = (np.ceil(2 * reach * zoom).astype(int) + 2).tolist()
        eye = eye._replace(size_wh=(width, height), zoom=zoom)
        hidden = self._trace(eye, {"type": "depth"}, 1, 0)[..., 3]
        sigma = 0.6 + zoom * lamp.spread * np.median([each.position[2] for each in self._placed]) / np.cos(lamp.tilt)
        soft = lamp.share * cv2.GaussianBlur(hidden, (0, 0), sigma)
        return cv2.warpPerspective(soft, camera.homography @ np.linalg.inv(eye.homography), camera.size_wh)

    def _trace(self, eye: Eye, integrator: dict[str, Any], samples: int, seed: int) -> Array:
        """Light and cover. Only the window that holds the solids is traced."""
        (width, height), pose = eye.size_wh, mi.ScalarTransform4f
        seen = eye.project(self._corners)
        left, top = np.clip(seen.min(0), 0, (width - 1, height - 1)).astype(int).tolist()
        right, bottom = np.clip(seen.max(0) + 2, 1, eye.size_wh).astype(int).tolist()
        film = {"type": "hdrfilm", "width": width, "height": height, "pixel_format": "rgba", "rfilter": {"type": "box"}}
        film |= {"crop_offset_x": left, "crop_offset_y": top, "crop_width": right - left, "crop_height": bottom - top}
        sensor = {
            "type": "perspective",
            "fov": float(np.degrees(2 * np.arctan(width / 2 / eye.zoom / eye.distance))),
            "far_clip": 100 * eye.distance,
            "to_world": pose().look_at(eye.position.tolist(), [0, 0, 0], eye.axes[1].tolist()),
            "film": film,
            "sampler": {"type": "ldsampler" if samples > 1 else "independent", "sample_count": samples},
        }
        # A fixed block size keeps the picture the same on any number of cores.
        tracer = mi.load_dict(integrator | {"block_size": 32})
        layer = np.zeros((height, width, 4), np.float32)
        layer[top:bottom, left:right] = np.array(tracer.render(self._scene, mi.load_dict(sensor), seed))
        return layer


def _shape(placed: Placed, surface: Surface, material: Material) -> Any:
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict({"type": "twosided", "material": material})
    shape = mi.Mesh("solid", len(surface.vertices), len(surface.faces), props=properties, has_vertex_normals=True)
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = placed.carry(surface.vertices).astype(np.float32).ravel()
    buffers["faces"] = surface.faces.astype(np.uint32).ravel()
    buffers.update()  # This works out normals of its own, so ours come after it.
    buffers["vertex_normals"] = (surface.normals @ placed.rotation.T).astype(np.float32).ravel()
    buffers.update()
    return shape
