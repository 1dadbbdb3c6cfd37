"""Find the scale at which a frame's parts have the size that the detector was trained on.

A frame with more pixels than the training photos may show the same view more finely, or a wider view, or parts that are
smaller. Only its content tells which, so the first look takes it for the same view, and what that finds leads on.
"""

import math
from collections.abc import Callable

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from part_locator.arrays import Array
from part_locator.detection.suppress import Detections
from part_locator.geometry.angles import heading
from part_locator.geometry.polygons import as_complex
from part_locator.settings import Strict

MAX_LOOKS = 3
STEP = math.sqrt(2)  # Scales are powers of this, since each new size of input is compiled first.
LEEWAY = 1.25  # Training zooms about this far past the photos' own sizes.
MIN_SIDE = 64
SURE_SCORE = 0.6
MIN_GAIN = 0.3  # Of evidence. Nearly that of one sure part.


class PartSizes(Strict):
    """What training showed. A part's size is its upright box's longer side, in pixels at the detector."""

    photo_side: PositiveInt  # The training photos' usual long side, in their own pixels.
    medians: tuple[PositiveFloat, PositiveFloat, PositiveFloat]  # Of a photo's parts: a low, a usual and a high one.
    large: PositiveFloat  # Few parts were larger.


def search(
    look: Callable[[int], Detections], frame_side: int, input_size: int, known: PartSizes | None, threshold: float
) -> Detections:
    """`look` detects with the frame scaled to a long side. Scores below `threshold` have no say in the scale."""
    side, found = input_size, look(input_size)
    if known is None:
        return found
    tried = {side}
    for _ in range(MAX_LOOKS - 1):
        sizes = _sizes(found)[found.score >= max(threshold, SURE_SCORE)] * side / frame_side
        if (other_side := _better_side(sizes, side, frame_side, input_size, known)) in tried:
            break
        tried.add(other_side)
        other = look(other_side)
        if other_side > side:
            other = _with_large(other, found, _sizes(found) * other_side / frame_side > LEEWAY * known.large)
        if _evidence(other) < _evidence(found) + MIN_GAIN:
            break
        side, found = other_side, other
    return found


def _sizes(found: Detections) -> Array:
    return (found.box_xyxy[:, 2:] - found.box_xyxy[:, :2]).max(1)


def _evidence(found: Detections) -> float:
    """At a wrong scale the detector gives few results, or many unsure ones."""
    return float((found.score - SURE_SCORE).clip(0).sum())


def _better_side(sizes: Array, side: int, frame_side: int, input_size: int, known: PartSizes) -> int:
    """Where nothing was found, the guess is that a pixel covers as much as it did in the training photos."""
    same_pixels = input_size * frame_side / known.photo_side
    low, usual, high = known.medians
    wanted = same_pixels
    if len(sizes):
        median = float(np.median(sizes))
        wanted = side if low / LEEWAY <= median <= high * LEEWAY else side * usual / median
    finest = max(frame_side, input_size)
    steps = round(math.log(min(max(wanted, MIN_SIDE), finest) / input_size, STEP))
    return min(round(input_size * STEP**steps), finest)


def _with_large(fine: Detections, coarse: Detections, is_large: Array) -> Detections:
    """A closer look sees a large part in pieces, or not at all. The whole stands in where it is surer than they are."""
    kept, whole, centers = np.ones(len(fine.score), bool), [], as_complex(fine.rough[:, :2])
    for index in np.flatnonzero(is_large):
        x, y, length, width, angle = coarse.rough[index]
        local = (centers - complex(x, y)) / heading(angle)
        inside = (np.abs(local.real) < length / 2) & (np.abs(local.imag) < width / 2)
        if coarse.score[index] >= fine.score[inside].max(initial=0):
            kept &= ~inside
            whole.append(index)
    return Detections(*(np.concatenate([ours[kept], theirs[whole]]) for ours, theirs in zip(fine, coarse, strict=True)))
