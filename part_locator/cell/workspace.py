"""A cell file in use: the plane that suits each frame, or the reason why none does."""

from functools import lru_cache
from os import PathLike
from pathlib import Path

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.calibrating import rms
from part_locator.cell.camera import Camera
from part_locator.cell.cell_file import CellFile, ClassFacts, read_cell
from part_locator.cell.plane import Plane, fit_plane
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons

SAME_LENS_PX = 0.5
TRUSTED_ZOOM = 1.5
_NO_FACTS = ClassFacts()


class Workspace:
    def __init__(self, cell: CellFile) -> None:
        self.calibration, self.classes = cell.calibration, cell.classes
        self.plane_for = lru_cache(8)(self._plane_for)
        pixels = self.calibration.pixels
        self._trusted = polygons.convex_hull(pixels.mean(0) + TRUSTED_ZOOM * (pixels - pixels.mean(0)))

    def facts(self, class_names: Array) -> Array:
        """Rows of the centre's height, the least and most length, and the least and most width, in metres."""
        known = (self.classes.get(name, _NO_FACTS) for name in class_names.tolist())
        return np.array([(each.center_height_m, *each.length_m, *each.width_m) for each in known]).reshape(-1, 5)

    def is_trusted(self, plane: Plane, pixels: Array) -> Array:
        """Without a lens, nothing is known of the distortion far from the calibration's points."""
        inside = (bool(plane.camera) or cv2.pointPolygonTest(self._trusted, xy, False) >= 0 for xy in pixels.tolist())
        return np.fromiter(inside, bool)

    def _plane_for(self, image_size: tuple[int, int], camera: Camera | None, frame_id: str) -> Plane | str:
        made, heights = self.calibration, [facts.center_height_m for facts in self.classes.values()]
        if image_size != made.image_size:
            return "the cell file is for {}x{} images, and these are {}x{}".format(*made.image_size, *image_size)
        if frame_id and made.camera_frame and frame_id.lstrip("/") != made.camera_frame:
            return f"the cell file is for camera {made.camera_frame!r}, and these images are from {frame_id!r}"
        if camera and camera.image_size != image_size:
            return "camera_info is for {}x{} images, and these are {}x{}".format(*camera.image_size, *image_size)
        camera = camera.rectified() if camera and made.rectified else camera
        if camera and made.camera:
            apart = camera.to_pixels(made.camera.to_rays(made.pixels)) - made.pixels
            if not np.abs(apart).max() <= SAME_LENS_PX:
                return "camera_info describes another lens than the cell file does; calibrate with this camera"
        try:
            plane = fit_plane(made.pixels, made.world_m, made.camera or camera)
        except PartLocatorError as error:
            return f"the cell file: {error}"
        if (error_mm := 1000 * rms(plane.errors_m(made.pixels, made.world_m))) > made.max_error_mm:
            cause = "through camera_info's lens (are the images --rectified?)" if camera and not made.camera else "now"
            return f"the cell file's points disagree by {error_mm:.1f} mm {cause}; calibrate again"
        if any(heights) and plane.camera is None:
            return "center_height_m needs the lens: publish camera_info, or calibrate with --camera"
        if (plane.parallax(np.array(heights))[0] <= 0.5).any():
            return "a center_height_m reaches over halfway to the camera; give it in metres"
        return plane


def open_workspace(cell: str | PathLike[str] | None) -> Workspace | None:
    return Workspace(read_cell(Path(cell).expanduser())) if cell else None
