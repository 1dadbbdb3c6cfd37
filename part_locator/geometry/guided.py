"""The published steps, guided by the outline network.

A frame's crops lie side by side in one strip, so that each step is one call into OpenCV.
Sizes here are in a crop's pixels, and so mean the same for every part.
"""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH, Crops
from part_locator.geometry.edges import Trace, close, dilate, erode, find_contours, find_edges
from part_locator.geometry.outline import outline_hulls
from part_locator.geometry.snap import corner_geometry, refine, snap_to_edges
from part_locator.settings import Settings

REACH = 1  # Edges this far outside the outline still count as the part's. Farther reach takes in shadows.
SLACK = 2  # Edges this far inside the outline overrule it.
STRAY = 3  # Edges farther outside than this are grain or a neighbour.
CLUTTER_REACH = 11  # This near to a stray edge, an edge may be anyone's.
NEAR = 1  # A vertex this near to an edge rests on it.
MIN_CLEAN_STEP = 40  # In grey levels a pixel. A fainter edge may be a shadow's or a highlight's.
FAINT, ALL_ROUND = 0.32, 0.99  # This share of that will do, on a bare table and all round the part.
MIN_GUIDING_LOGIT = 0.5  # Above 0, so that a ragged rim lets in no more edges.
MAX_CONTRAST_GAIN = 4.0
MIN_SHARE_ON_EDGES = 0.75


def trace_guided(image: Array, crops: Crops, logits: Array, boxes_xyxy: Array, settings: Settings) -> list[Trace]:
    """One trace for each crop. Clean edges decide a hull, and the outline decides the rest.

    Where there is neither, the box stands in, unconfirmed.
    """
    margin = max(settings.closing_size, settings.blur_size, CLUTTER_REACH) // 2 + 1
    pitch = CROP_WIDTH + 2 * margin
    blurred, edges = find_edges(_grey_strip(crops.images, margin), settings)
    cells = edges.reshape(CROP_HEIGHT, -1, pitch)
    cells[..., :margin] = cells[..., -margin:] = 0
    outline = _outline_strip(logits, margin)
    quiet = ~_grow(edges & ~_grow(outline, STRAY), CLUTTER_REACH)
    near_edges = _grow(edges, NEAR)
    edges &= outline | (_grow(outline, REACH) & quiet)
    # The outline keeps the shape in clutter, and wherever no edge is near enough to decide, as on a pale part.
    undecided = outline & ~(_grow(edges, SLACK) & quiet)
    closed = close(edges | undecided | erode(outline, 2 * SLACK + 1), settings.closing_size)

    longest = {contour.item(0) // pitch: contour for contour in find_contours(closed)}
    hulls = {owner: hull for owner, contour in longest.items() if len(hull := cv2.convexHull(contour)) > 2}
    found, confirmed = _to_frame(image, hulls, near_edges, quiet, crops.to_frame, margin) if hulls else ({}, set())
    if rest := [index for index in range(len(logits)) if index not in found]:
        found |= {rest[place]: hull for place, hull in outline_hulls(logits[rest], crops.to_frame[rest]).items()}
    stages = (each.reshape(cells.shape)[..., margin:-margin].swapaxes(0, 1) for each in (blurred, edges, closed))
    return [
        Trace(found[index], index in confirmed, *pictures)
        if index in found
        else Trace(polygons.box_polygon(boxes_xyxy[index]), False, *pictures)
        for index, pictures in enumerate(zip(crops.images, *stages, crops.to_frame, strict=True))
    ]


def _grow(mask: Array, radius: int) -> Array:
    return dilate(mask, 2 * radius + 1)


def _grey_strip(images: Array, margin: int) -> Array:
    """Each crop is stretched to full contrast, within a limit, so that Canny's thresholds suit pale parts too."""
    greys = cv2.cvtColor(images.reshape(len(images), -1, 3), cv2.COLOR_BGR2GRAY)
    for grey, darkest, brightest in zip(greys[:, None], greys.min(1).tolist(), greys.max(1).tolist(), strict=True):
        gain = min(255 / max(brightest - darkest, 1), MAX_CONTRAST_GAIN)
        cv2.convertScaleAbs(grey, grey, gain, -gain * darkest)
    return _side_by_side(greys, margin, cv2.BORDER_REPLICATE)


def _outline_strip(logits: Array, margin: int) -> Array:
    return _side_by_side((logits > MIN_GUIDING_LOGIT).view(np.uint8) * np.uint8(255), margin, cv2.BORDER_CONSTANT)


def _side_by_side(pictures: Array, margin: int, border: int) -> Array:
    rows = cv2.copyMakeBorder(pictures.reshape(-1, CROP_WIDTH), 0, 0, margin, margin, border)
    return rows.reshape(len(pictures), CROP_HEIGHT, -1).swapaxes(0, 1).reshape(CROP_HEIGHT, -1)


def _to_frame(
    image: Array, hulls: dict[int, Array], near_edges: Array, quiet: Array, to_frame: Array, margin: int
) -> tuple[dict[int, Array], set[int]]:
    """The hulls that rest on clean edges, carried into the frame; and the crops whose hulls rest on any edges."""
    owners, counts = np.array(list(hulls)), [len(hull) for hull in hulls.values()]
    limits = polygons.limits_of(hulls.values())
    x, y = np.concatenate(list(hulls.values()))[:, 0].T
    outward, turn, _ = corner_geometry(x + 1j * y, limits[1:])

    def rests_on(vertices: Array, share: float = MIN_SHARE_ON_EDGES) -> Array:
        return np.add.reduceat(turn * vertices, limits[:-1]) >= share * 2 * np.pi

    on_edge = near_edges[y, x] > 0
    confirmed = rests_on(on_edge)
    if not len(tried := (on_edge & confirmed.repeat(counts)).nonzero()[0]):
        return {}, set()
    # As complex numbers, the points take one array operation where they would take several.
    along, across, origin = (to_frame[:, 0] + 1j * to_frame[:, 1])[owners.repeat(counts)].T
    points = origin + along * (x % (CROP_WIDTH + 2 * margin) - margin) + across * y
    outward = along * outward.real + across * outward.imag
    snapped, steepness, is_quiet = points.copy(), np.zeros(len(x)), quiet[y, x] > 0
    snapped[tried], steepness[tried] = snap_to_edges(image, points[tried], outward[tried])
    is_faint = is_quiet & (steepness >= FAINT * MIN_CLEAN_STEP)
    is_clean = rests_on(steepness >= MIN_CLEAN_STEP) | rests_on(is_faint, ALL_ROUND)
    found = {}
    if len(clean := is_clean.nonzero()[0]):
        moved = (on_edge & is_quiet & is_clean.repeat(counts)).nonzero()[0]
        points[moved] = refine(image, snapped[moved], outward[moved])
        xy = polygons.as_pairs(points).astype(np.float32)
        found = {owners.item(at): polygons.convex_hull(xy[limits[at] : limits[at + 1]]) for at in clean.tolist()}
    return found, set(owners[confirmed].tolist())
