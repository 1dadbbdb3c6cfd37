"""Make a calibration from points, and judge them by fitting the plane without each of them in turn."""

from collections.abc import Sequence

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.bump import store_view
from part_locator.cell.camera import UNKNOWN_SHOT, Camera, Shot
from part_locator.cell.cell_file import DEFAULT_FRAME, MAX_POINTS, MIN_POINTS, Calibration
from part_locator.cell.plane import fit_plane
from part_locator.errors import PartLocatorError, blaming
from part_locator.geometry import polygons

DEFAULT_MAX_ERROR_MM = 2.0
MAX_SPAN_M = 10.0
MIN_ASPECT = 0.1  # Of the points' spread across their main direction to their spread along it.
MIN_COVERAGE = 0.01
MIN_SPACING_PX = 2.0
WORST_POINT = 2.5  # One point may err by this many times the limit on their root mean square.
CLEARLY_BETTER, NOISE = 3.0, 0.15  # Fits within this factor and this share of the limit cannot be told apart.
OUTLIER, MIN_POINTS_TO_TELL = 10.0, 8  # Times the error of the others. Fewer of them can agree closely by chance.


def rms(errors: Array) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def coverage(pixels: Array, image_size: tuple[int, int]) -> float:
    return cv2.contourArea(polygons.convex_hull(pixels)) / (image_size[0] * image_size[1])


def calibrate(
    points: Array,
    bgr_image: Array,
    shot: Shot = UNKNOWN_SHOT,
    frame: str = DEFAULT_FRAME,
    *,
    is_robot_frame: bool = False,
    rectified: bool = False,
    max_error_mm: float = DEFAULT_MAX_ERROR_MM,
    names: Sequence[str] = (),
) -> tuple[Calibration, Array]:
    """From rows of u, v, x, y, z, which errors call by `names`. Also returns what `judge_points` does."""
    size, camera = (bgr_image.shape[1], bgr_image.shape[0]), shot.camera
    if camera and camera.image_size != size:
        raise PartLocatorError("the lens is calibrated for {}x{} images, not {}x{}".format(*camera.image_size, *size))
    camera = camera.rectified() if camera and rectified else camera
    errors = judge_points(points, names or [f"row {n}" for n in range(len(points))], size, camera, max_error_mm)
    with blaming("bad calibration"):
        calibration = Calibration(
            frame=frame.lstrip("/"),
            is_robot_frame=is_robot_frame,
            image_size=size,
            camera_frame=shot.frame_id.lstrip("/"),
            rectified=rectified,
            camera=camera,
            max_error_mm=max_error_mm,
            points=points.tolist(),
            view=store_view(bgr_image),
        )
    return calibration, errors


def judge_points(
    points: Array, names: Sequence[str], image_size: tuple[int, int], camera: Camera | None, max_error_mm: float
) -> Array:
    """Each point's leave-one-out error in millimetres, for rows of u, v, x, y, z. Raises if they are unfit for use."""
    pixels, world = points[:, :2].copy(), points[:, 2:].copy()
    _check_layout(pixels, world, names, image_size)
    left_out, rest = np.full((2, len(points)), np.inf)
    for index in range(len(points)):
        others = np.arange(len(points)) != index
        errors = 1000 * fit_plane(pixels[others], world[others], camera).errors_m(pixels, world)
        left_out[index], rest[index] = errors[index], rms(errors[others])
    is_good = rms(left_out) <= max_error_mm and left_out.max() <= WORST_POINT * max_error_mm
    best = rest.argmin()  # A mistyped point spoils every fit but the one that leaves it out.
    stands_out = len(points) >= MIN_POINTS_TO_TELL and left_out[best] > max(max_error_mm, OUTLIER * rest[best])
    if is_good and not stands_out:
        return left_out

    is_far = left_out > (1 if stands_out else WORST_POINT) * max_error_mm
    suspects = sorted(
        np.flatnonzero(is_far & (rest <= CLEARLY_BETTER * rest[best] + NOISE * max_error_mm)).tolist(), key=rest.item
    )
    if rest[best] <= max_error_mm and CLEARLY_BETTER * rest[best] < rest.max() and 0 < len(suspects) <= 3:
        raise PartLocatorError(
            f"{' or '.join(names[each] for each in suspects)} looks mistyped: "
            f"it is {left_out[suspects[0]]:.1f} mm off, and the others agree within {rest[best]:.2f} mm"
        )
    advice = "see that --camera and --rectified suit this picture" if camera else "give --camera, if the lens distorts"
    raise PartLocatorError(
        f"poor fit: the leave-one-out error is {rms(left_out):.1f} mm, and {left_out.max():.1f} mm at "
        f"{names[left_out.argmax()]}, where --max-error-mm is {max_error_mm:g}. "
        f"Use more points, check them, and {advice}"
    )


def _check_layout(pixels: Array, world: Array, names: Sequence[str], image_size: tuple[int, int]) -> None:
    if not MIN_POINTS <= len(pixels) <= MAX_POINTS:
        raise PartLocatorError(f"has {len(pixels)} points; calibrating takes from {MIN_POINTS} to {MAX_POINTS}")
    for name, pixel in zip(names, pixels, strict=True):
        if (pixel < -0.5).any() or (pixel > image_size).any():
            raise PartLocatorError("{} is outside the {}x{} picture".format(name, *image_size))
    spacing = np.linalg.norm(pixels[:, None] - pixels, axis=2)
    for first, second in np.argwhere(np.triu(spacing < MIN_SPACING_PX, 1)):
        raise PartLocatorError(f"{names[second]} repeats the pixel of {names[first]}")
    if (span := np.median(np.linalg.norm(world - np.median(world, 0), axis=1)) * 2) > MAX_SPAN_M:
        raise PartLocatorError(f"the points lie {span:.0f} m apart; give x, y and z in metres, not millimetres")
    # All but one on a line is as bad, since nothing then checks that one.
    for index in range(len(pixels)):
        others = np.delete(pixels, index, 0)
        spread = np.linalg.svd(others - others.mean(0), compute_uv=False)
        if spread[1] < MIN_ASPECT * spread[0]:
            raise PartLocatorError("the points lie nearly on one line; spread them over the view")
    if coverage(pixels, image_size) < MIN_COVERAGE:
        raise PartLocatorError(f"the points cover under {MIN_COVERAGE:.0%} of the picture; spread them over the view")
