"""The work plane, as one camera sees it.

*Flat* coordinates lie on the plane. They are like the screen's, with y a quarter turn clockwise from x as the camera
sees them and a unit of about one pixel, so that whatever measures in pixels can measure on the plane.
"""

from dataclasses import dataclass, field

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.camera import Camera
from part_locator.errors import PartLocatorError


@dataclass(frozen=True, eq=False)
class Plane:
    camera: Camera | None
    homography: Array  # To flat coordinates from the camera's rays, or without a camera from pixels.
    origin_m: Array  # (3,) in the world
    axes: Array  # (3, 3): flat x, flat y and the direction away from the camera, as rows in the world
    unit_m: float
    # Where there is a camera: its place along those axes, in flat units; and its own axes, as columns in the world.
    viewpoint: Array = field(default_factory=lambda: np.array([0, 0, -np.inf]))
    camera_axes: Array = field(default_factory=lambda: np.full((3, 3), np.nan))

    @property
    def camera_position_m(self) -> Array:
        return self.origin_m + self.viewpoint @ self.axes * self.unit_m

    def to_flat(self, pixels: Array) -> Array:
        """(K, 2) to (K, 2). NaN beyond the horizon."""
        return _project(self.homography, self.camera.to_rays(pixels) if self.camera else pixels)

    def to_image(self, flat: Array) -> Array:
        rays = _project(np.linalg.inv(self.homography), flat)
        return self.camera.to_pixels(rays) if self.camera else rays

    def to_world(self, flat: Array, height_m: Array | float = 0.0) -> Array:
        return self.origin_m + self.vector_to_world(flat) - np.multiply.outer(height_m, self.axes[2])

    def vector_to_world(self, flat: Array) -> Array:
        return flat @ self.axes[:2] * self.unit_m

    def parallax(self, height_m: Array) -> tuple[Array, Array]:
        """A point seen at `p` that lies this high is above `p * scale + shift`. Returns scale (N,) and shift (N, 2)."""
        share = height_m / self.unit_m / -self.viewpoint[2]
        return 1 - share, share[:, None] * self.viewpoint[:2]

    def errors_m(self, pixels: Array, world_m: Array) -> Array:
        """How far from each of these places its pixel lands."""
        return np.nan_to_num(np.linalg.norm(self.to_world(self.to_flat(pixels)) - world_m, axis=1), nan=np.inf)


def fit_plane(pixels: Array, world_m: Array, camera: Camera | None) -> Plane:
    """With a camera this fits its pose, which has six unknowns. Without, it fits a homography, which has eight."""
    origin = world_m.mean(0)
    axes = np.linalg.svd(world_m - origin, full_matrices=False)[2]
    stretch = np.linalg.det(np.linalg.lstsq(pixels - pixels.mean(0), (world_m - origin) @ axes[:2].T, rcond=None)[0])
    axes[1] *= np.sign(stretch)
    axes[2] = np.cross(axes[0], axes[1])
    unit = float(np.sqrt(abs(stretch)))
    no_plane = PartLocatorError("the points fix no plane")
    if not unit > 1e-9:
        raise no_plane
    flat = (world_m - origin) @ axes[:2].T / unit
    if camera is None:
        homography = cv2.findHomography(pixels, flat)[0]
        if homography is None or not abs(np.linalg.det(homography)) > 1e-9:
            raise no_plane
        return Plane(None, homography / (homography[2] @ [*pixels.mean(0), 1]), origin, axes, unit)

    rays = camera.to_rays(pixels)
    if np.isnan(rays).any():
        raise PartLocatorError("a point lies where the camera's distortion formula does not hold; keep off the corners")
    problem = np.column_stack([flat, np.zeros(len(flat))]), rays, np.eye(3), np.zeros(4)
    try:
        is_solved, turn, shift = cv2.solvePnP(*problem, flags=cv2.SOLVEPNP_SQPNP)
    except cv2.error as error:
        raise no_plane from error
    if not is_solved:
        raise no_plane
    turn, shift = cv2.solvePnPRefineLM(*problem, turn, shift, (cv2.TERM_CRITERIA_COUNT, 30, 0))
    rotation, shift = cv2.Rodrigues(turn)[0], shift.ravel()
    homography = np.linalg.inv(np.column_stack([rotation[:, :2], shift]))
    return Plane(camera, homography, origin, axes, unit, -rotation.T @ shift, axes.T @ rotation.T)


def _project(homography: Array, points: Array) -> Array:
    projected = points @ homography[:, :2].T + homography[:, 2]
    return projected[:, :2] / np.where(projected[:, 2:] > 0, projected[:, 2:], np.nan)
