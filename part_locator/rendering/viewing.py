"""A simulated cell: a tilted camera with a real lens's distortion, looking at pictures laid on the plane z = 0."""

from functools import cached_property

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.camera import Camera

BARREL = (-0.25, 0.09, 0.0008, -0.0005, 0.0)
_GRID_PX = 8


class View:
    """It looks at the world's origin. Untilted, x points to the right of its image and y up."""

    def __init__(self, size: tuple[int, int], field_m: float, tilt: float = 0.0, towards: float = 0.0) -> None:
        """`field_m` is the width that it sees; `towards` is the direction, in the world, of the axis of the tilt."""
        width, height = size
        focal = 0.9 * width
        pinhole = focal, 1.002 * focal, width / 2 + 6.3, height / 2 - 4.1
        self.camera = Camera(image_size=size, pinhole=pinhole, distortion=BARREL)
        self._matrix = np.array([[pinhole[0], 0, pinhole[2]], [0, pinhole[1], pinhole[3]], [0, 0, 1]])
        leaning = cv2.Rodrigues(tilt * np.array([np.cos(towards), np.sin(towards), 0]))[0]
        self.axes = leaning @ np.diag([1.0, -1, -1])  # The optical frame's, as columns in the world.
        self.position_m = -0.83 * field_m * self.axes[:, 2]

    def project(self, world_m: Array) -> Array:
        seen = (world_m - self.position_m) @ self.axes
        return cv2.projectPoints(seen, np.zeros(3), np.zeros(3), self._matrix, np.array(BARREL))[0][:, 0]

    def photograph(self, picture: Array, pixel_m: float, center_m: tuple[float, float] = (0, 0)) -> Array:
        """The picture lies upright, on a table of its own median colour."""
        middle = (np.array(picture.shape[1::-1]) - 1) / 2
        where = ((self._on_plane - center_m) * [1, -1] / pixel_m + middle).astype(np.float32)
        table = np.median(picture[::8, ::8], (0, 1)).tolist()
        return cv2.remap(picture, where[..., 0], where[..., 1], cv2.INTER_CUBIC, borderValue=table)

    @cached_property
    def _on_plane(self) -> Array:
        """Where each pixel's ray meets the plane. It is smooth, so a grid of rays will do."""
        width, height = self.camera.image_size
        grid = np.stack(np.meshgrid(*(np.arange(0, side + _GRID_PX, _GRID_PX) for side in (width, height))), 2)
        rays = np.insert(self.camera.to_rays(grid.reshape(-1, 2)), 2, 1, axis=1) @ self.axes.T
        hits = (self.position_m - rays * self.position_m[2] / rays[:, 2:])[:, :2].reshape(grid.shape)
        return cv2.warpAffine(hits.astype(np.float32), _GRID_PX * np.eye(2, 3), (width, height))


def on_plane(pixels: Array, picture: Array, pixel_m: float) -> Array:
    """Where a picture's pixels are in the world, if its centre lies at the origin."""
    middle = (np.array(picture.shape[1::-1]) - 1) / 2
    return np.insert((pixels - middle) * [1, -1] * pixel_m, 2, 0, axis=-1)
