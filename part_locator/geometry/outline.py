"""The outline network's own hulls, to a fraction of a pixel."""

from collections import defaultdict

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.geometry.edges import find_contours

MIN_LOGIT = 0.2  # Above 0, because a hull errs outwards.
SMOOTHING = 9  # Along the part, in crop pixels. A ragged flank would make the hull too wide.
SURE_LOGIT = 2.0  # Smoothing stops here, or the sure middle would outweigh the rim.
MIN_PIECE = 0.25  # A crossing part can split an outline, so each piece this long, beside the longest, counts.
RIM_STEP = 2  # Every pixel of a rim would give the hull twice the vertices, which every later step pays for.
_PITCH = CROP_WIDTH + 2
_NEIGHBOURS = np.array([-1, 1, -_PITCH, _PITCH])
_STEPS = np.array([-1, 1, -1j, 1j], np.complex64)


def outline_hulls(logits: Array, to_frame: Array) -> dict[int, Array]:
    """Hulls in the frame, by crop, of the places where the logits cross MIN_LOGIT. An empty outline has none."""
    padded = np.full((len(logits), CROP_HEIGHT + 2, _PITCH), -SURE_LOGIT, np.float32)
    smooth = cv2.blur(logits.clip(-SURE_LOGIT, SURE_LOGIT).reshape(-1, CROP_WIDTH), (SMOOTHING, 1))
    padded[:, 1:-1, 1:-1] = smooth.reshape(logits.shape) - MIN_LOGIT
    pieces: dict[int, list[Array]] = defaultdict(list)
    for contour in reversed(find_contours((padded > 0).view(np.uint8).reshape(-1, _PITCH))):
        own = pieces[contour.item(1) // (CROP_HEIGHT + 2)]
        if len(contour) >= (MIN_PIECE * len(own[0]) if own else 4):
            own.append(contour)
    rims = {index: [contour[::RIM_STEP] for contour in own] for index, own in pieces.items() if own}
    counts = {index: sum(map(len, own)) for index, own in rims.items()}
    if not counts:
        return {}

    pixels = np.concatenate([contour for own in rims.values() for contour in own])[:, 0]
    inside, values = pixels[:, 1] * _PITCH + pixels[:, 0], padded.ravel()
    # Each pixel of a rim moves towards its lowest neighbour, as far as the crossing.
    here, beside = values.take(inside), values.take(inside[:, None] + _NEIGHBOURS)
    way = beside.argmin(1)
    crossing = here / np.maximum(here - values.take(inside + _NEIGHBOURS.take(way)), here)
    pixels[:, 1] %= CROP_HEIGHT + 2
    points = pixels.astype(np.float32)
    points.view(np.complex64)[:, 0] += _STEPS.take(way) * crossing - (1 + 1j)
    hulls, first = {}, 0
    for index, count in counts.items():
        if len(hull := polygons.convex_hull(cv2.transform(points[None, first : first + count], to_frame[index]))) > 2:
            hulls[index] = hull
        first += count
    return hulls
