"""Find the scale at which a frame's parts have the size that the detector was trained on.

A frame with more pixels than the training photos may show the same view more finely, or a wider view, or parts that are
smaller. Only its content tells which, so the first look takes it for the same view, and what that finds leads on.
"""

import math
import statistics
from collections.abc import Callable

import numpy as np
from pydantic import PositiveFloat, PositiveInt

from part_locator.arrays import Array
from part_locator.detection.detect import MAX_TILE_SIDE
from part_locator.detection.suppress import Detections
from part_locator.geometry.angles import heading
from part_locator.geometry.polygons import as_complex
from part_locator.settings import Strict

MAX_LOOKS = 3
STEP = math.sqrt(2)  # Scales are powers of this, since each new size of input is compiled first.
LEEWAY = 1.25  # Training zooms about this far past the photos' own sizes.
MIN_SIDE = 64
SURE_SCORE = 0.6
MIN_EVIDENCE_A_PART = 0.17
MANY_SCALES = 4  # A model whose photos differed this much in scale was made for no one camera.
FEW_PARTS = 4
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
    side = best_side = input_size
    best = found = look(side)
    if known is None:
        return best
    tried, same_pixels = {side}, input_size * frame_side / known.photo_side
    for _ in range(MAX_LOOKS - 1):
        zoom = _zoom_for(found, side / frame_side, known, threshold)
        # Without sure parts to go by, the guess is that a pixel covers as much as it did in the training photos.
        side = min(_on_ladder(side * zoom if zoom else same_pixels, input_size), max(frame_side, input_size))
        if side in tried:
            break
        tried.add(side)
        found = _with_large(look(side), best, _sizes(best) * side / frame_side > LEEWAY * known.large)
        if _is_sure(found, threshold) and _evidence(found) >= _evidence(best) + MIN_GAIN:
            best, best_side = found, side
    if known.medians[2] < MANY_SCALES * known.medians[0]:
        return best
    # Where one part is nearly too small to see, smaller ones may lie unseen beside it.
    small, side = known.medians[0] * frame_side / best_side, min(2 * best_side, frame_side)
    if STEP * best_side <= side <= MAX_TILE_SIDE and (_sizes(best)[best.score >= threshold] < small).any():
        best = _with_small(best, look(side), small)
    if (best.score >= SURE_SCORE).sum() <= FEW_PARTS:
        # A part that fills the frame shows as a few pieces, or not at all, so nothing else would lead to this look.
        coarse = look(_on_ladder(input_size / STEP**3, input_size))
        share = _sizes(coarse) * input_size / frame_side / known.large
        return _with_missed(_with_large(best, coarse, share > LEEWAY), coarse, share > 1 / STEP)
    return best


def _sizes(found: Detections) -> Array:
    return (found.box_xyxy[:, 2:] - found.box_xyxy[:, :2]).max(1)


def _evidence(found: Detections) -> float:
    """At a wrong scale the detector gives few results, or many unsure ones."""
    return sum(score - SURE_SCORE for score in found.score.tolist() if score > SURE_SCORE)


def _is_sure(found: Detections, threshold: float) -> bool:
    """A closer look at clutter finds more ghosts, but no surer ones."""
    return _evidence(found) >= MIN_EVIDENCE_A_PART * int(np.count_nonzero(found.score >= threshold))


def _zoom_for(found: Detections, scale: float, known: PartSizes, threshold: float) -> float | None:
    """The factor that would give the parts their usual size; 1 if theirs will do; None if they do not tell."""
    if not (sizes := _sizes(found)[found.score >= SURE_SCORE].tolist()):
        return None
    median, (low, usual, high) = scale * statistics.median(sizes), known.medians
    if not low <= median <= high * LEEWAY:
        return usual / median
    return 1 if _is_sure(found, threshold) else None


def _on_ladder(side: float, input_size: int) -> int:
    return round(input_size * STEP ** round(math.log(max(side, MIN_SIDE) / input_size, STEP)))


def _with_large(fine: Detections, coarse: Detections, is_large: Array) -> Detections:
    """A closer look sees a large part in pieces, or not at all. The whole stands in where it is surer than they are."""
    kept, whole = np.ones(len(fine.score), bool), []
    for index in np.flatnonzero(is_large).tolist():
        inside = _lie_in(fine, coarse.rough[index])
        if coarse.score[index] >= fine.score[inside].max(initial=SURE_SCORE):
            kept &= ~inside
            whole.append(index)
    return _joined(fine, kept, coarse, whole)


def _with_small(coarse: Detections, fine: Detections, small: float) -> Detections:
    """Below this size, the closer look stands in. What it sees within a sure large part is a piece of that."""
    is_large, is_new = _sizes(coarse) >= small, _sizes(fine) < LEEWAY * small
    for box in coarse.rough[is_large & (coarse.score >= SURE_SCORE)]:
        is_new &= ~_lie_in(fine, box)
    return _joined(fine, is_new, coarse, np.flatnonzero(is_large).tolist())


def _with_missed(fine: Detections, coarse: Detections, is_large: Array) -> Detections:
    """A sure large part joins if nothing of about its size is there. Any surer piece of it stays, as overlapped."""
    missed = [
        index
        for index in np.flatnonzero(is_large & (coarse.score >= SURE_SCORE)).tolist()
        if not (_lie_in(fine, coarse.rough[index]) & (fine.rough[:, 2] > coarse.rough[index, 2] / 2)).any()
    ]
    return _joined(fine, np.ones(len(fine.score), bool), coarse, missed)


def _lie_in(found: Detections, box: Array) -> Array:
    """Whether each one's centre is within this rough box."""
    x, y, length, width, angle = box
    local = (as_complex(found.rough[:, :2]) - complex(x, y)) / heading(angle)
    return (np.abs(local.real) < length / 2) & (np.abs(local.imag) < width / 2)


def _joined(fine: Detections, kept: Array, coarse: Detections, added: list[int]) -> Detections:
    return Detections(*(np.concatenate([ours[kept], theirs[added]]) for ours, theirs in zip(fine, coarse, strict=True)))
