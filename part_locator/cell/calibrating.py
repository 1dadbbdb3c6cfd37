"""Judge a set of points by fitting the plane without each of them in turn."""

from collections.abc import Sequence

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.camera import Camera
from part_locator.cell.cell_file import MAX_POINTS, MIN_POINTS
from part_locator.cell.plane import fit_plane
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons

DEFAULT_MAX_ERROR_MM = 2.0
MAX_SPAN_M = 10.0
MIN_ASPECT = 0.1  # Of the points' spread across their main direction to their spread along it.
MIN_COVERAGE = 0.01
MIN_SPACING_PX = 2.0
WORST_POINT = 2.5  # One point may err by this many times the limit on their root mean square.
CLEARLY_BETTER = 3.0


def rms(errors: Array) -> float:
    return float(np.sqrt(np.mean(errors**2)))


def coverage(pixels: Array, image_size: tuple[int, int]) -> float:
    return cv2.contourArea(polygons.convex_hull(pixels)) / (image_size[0] * image_size[1])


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
    if rms(left_out) <= max_error_mm and left_out.max() <= WORST_POINT * max_error_mm:
        return left_out

    # A mistyped point spoils every fit but the one that leaves it out.
    suspects = np.flatnonzero((rest <= CLEARLY_BETTER * rest.min() + 1e-3) & (left_out > WORST_POINT * max_error_mm))
    if rest.min() <= max_error_mm and CLEARLY_BETTER * rest.min() < rest.max() and 0 < len(suspects) <= 3:
        named = " or ".join(
            f"{names[each]} ({left_out[each]:.1f} mm off)" for each in sorted(suspects.tolist(), key=rest.item)
        )
        raise PartLocatorError(f"{named} looks mistyped: without it, the others agree within {rest.min():.2f} mm")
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
            raise PartLocatorError(
                "{}: pixel ({:g}, {:g}) is outside the {}x{} picture".format(name, *pixel, *image_size)
            )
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
