"""A camera's lens, as CameraInfo describes it."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import cv2
import numpy as np
from pydantic import PositiveFloat, PositiveInt, model_validator

from part_locator.arrays import Array
from part_locator.errors import blaming
from part_locator.settings import Strict

Pinhole = tuple[PositiveFloat, PositiveFloat, float, float]  # fx, fy, cx, cy

MAX_ROUND_TRIP_PX = 0.05
_COEFFICIENTS = {"plumb_bob": (0, 4, 5, 8), "rational_polynomial": (8, 12, 14), "equidistant": (4,)}
# OpenCV's default of five rounds leaves several pixels of a wide lens's distortion. Release 5 renamed the call.
_undistort: Any = getattr(cv2, "undistortPointsIter", cv2.undistortPoints)
_UNTIL_EXACT = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 200, 1e-5)


class Camera(Strict):
    """For the image as it is delivered, after any binning and region of interest."""

    image_size: tuple[PositiveInt, PositiveInt]
    pinhole: Pinhole
    distortion_model: Literal["plumb_bob", "rational_polynomial", "equidistant"] = "plumb_bob"
    distortion: tuple[float, ...] = ()
    rectified_pinhole: Pinhole | None = None

    @model_validator(mode="after")
    def _coefficients_fit_model(self) -> "Camera":
        if len(self.distortion) not in _COEFFICIENTS[self.distortion_model]:
            raise ValueError(f"{self.distortion_model} does not take {len(self.distortion)} distortion coefficients")
        return self

    @classmethod
    def from_info(cls, info: Any) -> "Camera | None":
        """From a CameraInfo of ROS 2 or ROS 1. None where it says that the camera is not calibrated."""
        k, d, p = (getattr(info, name if hasattr(info, name) else name.upper()) for name in "kdp")
        if k[0] == 0:
            return None
        roi, binning = info.roi, (info.binning_x or 1, info.binning_y or 1)
        size = (roi.width or info.width) // binning[0], (roi.height or info.height) // binning[1]
        with blaming("camera_info"):
            return cls.of(size, k, info.distortion_model, d, p, (roi.x_offset, roi.y_offset), binning)

    @classmethod
    def of(
        cls,
        size: tuple[int, int],
        k: Sequence[float],
        model: str,
        d: Sequence[float],
        p: Sequence[float],
        offset: tuple[int, int] = (0, 0),
        binning: tuple[int, int] = (1, 1),
    ) -> "Camera":
        """From the whole sensor's matrices K and P, row by row (REP 104)."""

        def delivered(fx: float, fy: float, cx: float, cy: float) -> list[float]:
            (x, y), (across, down) = offset, binning
            return [fx / across, fy / down, (cx - x + 0.5) / across - 0.5, (cy - y + 0.5) / down - 0.5]

        return cls.model_validate(
            {
                "image_size": size,
                "pinhole": delivered(k[0], k[4], k[2], k[5]),
                "distortion_model": {"": "plumb_bob", "fisheye": "equidistant"}.get(model, model),
                "distortion": list(d),
                "rectified_pinhole": delivered(p[0], p[5], p[2], p[6]) if len(p) and p[0] else None,
            }
        )

    def rectified(self) -> "Camera":
        """The camera that its rectified images seem to come from."""
        return Camera(image_size=self.image_size, pinhole=self.rectified_pinhole or self.pinhole)

    def to_rays(self, pixels: Array) -> Array:
        """(K, 2) pixels to x and y at z = 1 in the optical frame. NaN where the lens's formula has no answer."""
        points = np.array(pixels, float).reshape(-1, 1, 2)
        if self.distortion_model == "equidistant":
            rays = cv2.fisheye.undistortPoints(points, *self._matrices())[:, 0]
        else:
            rays = _undistort(points, *self._matrices(), R=None, P=None, criteria=_UNTIL_EXACT)[:, 0]
        rays[~(np.abs(self.to_pixels(rays) - pixels).max(1) <= MAX_ROUND_TRIP_PX)] = np.nan
        return rays

    def to_pixels(self, rays: Array) -> Array:
        if self.distortion_model == "equidistant":
            return cv2.fisheye.distortPoints(np.array(rays, float).reshape(-1, 1, 2), *self._matrices())[:, 0]
        points = np.column_stack([rays, np.ones(len(rays))])
        return cv2.projectPoints(points, np.zeros(3), np.zeros(3), *self._matrices())[0][:, 0]

    def _matrices(self) -> tuple[Array, Array]:
        fx, fy, cx, cy = self.pinhole
        return np.array([[fx, 0, cx], [0, fy, cy], [0, 0, 1]]), np.array(self.distortion or [0.0] * 4)


class Shot(NamedTuple):
    """What a camera says of an image."""

    stamp: float | None = None  # Seconds
    frame_id: str = ""
    camera: Camera | None = None


UNKNOWN_SHOT = Shot()
