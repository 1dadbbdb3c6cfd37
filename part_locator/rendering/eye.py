"""A pinhole that looks at the table's origin: the camera, or a lamp that casts shadows."""

from typing import NamedTuple

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons


class Eye(NamedTuple):
    """From straight above, with no azimuth, x points to the right of its picture and y up."""

    size_wh: tuple[int, int]
    distance: float
    tilt: float = 0.0  # From straight above.
    azimuth: float = 0.0  # It leans towards -y, turned by this.
    zoom: float = 1.0  # Pixels for a unit at the origin.

    @property
    def axes(self) -> Array:
        """Rows: right, up and backwards."""
        right = np.array([np.cos(self.azimuth), np.sin(self.azimuth), 0])
        up = np.array([-right[1] * np.cos(self.tilt), right[0] * np.cos(self.tilt), np.sin(self.tilt)])
        return np.array([right, up, np.cross(right, up)])

    @property
    def position(self) -> Array:
        return self.distance * self.axes[2]

    @property
    def homography(self) -> Array:
        """From the table to the picture."""
        return self._matrix[:, [0, 1, 3]]

    def project(self, points: Array) -> Array:
        seen = points @ self._matrix[:, :3].T + self._matrix[:, 3]
        return seen[:, :2] / seen[:, 2:]

    def on_table(self, pixels: Array) -> Array:
        return cv2.perspectiveTransform(np.array([pixels], float), np.linalg.inv(self.homography))[0]

    def field(self) -> Array:
        """The corners of what it sees of the table."""
        return self.on_table(polygons.frame_polygon(*self.size_wh))

    @property
    def _matrix(self) -> Array:
        focal, (x, y) = self.zoom * self.distance, (np.array(self.size_wh) - 1) / 2
        return np.array([[focal, 0, -x], [0, -focal, -y], [0, 0, -1]]) @ np.column_stack(
            [self.axes, [0, 0, -self.distance]]
        )
