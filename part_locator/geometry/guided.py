"""The published steps, guided by the outline network.

A frame's tiles lie side by side in one strip, so that each step is one call into OpenCV.
Sizes here are in tile pixels, and so mean the same for every part.
"""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.crops import CROP_HEIGHT, TILE_HEIGHT, TILE_WIDTH, Tiles
from part_locator.geometry.edges import Trace, close, dilate, erode, find_contours, find_edges
from part_locator.geometry.outline import outline_hulls
from part_locator.geometry.snap import corner_geometry, snap_to_edges
from part_locator.settings import Settings

REACH = 1  # Edges this far outside the outline still count as the part's. Farther reach takes in shadows.
SLACK = 5  # Edges this far inside the outline overrule it.
STRAY = 4  # Edges farther outside than this are grain or a neighbour.
CLUTTER_REACH = 17  # This near to a stray edge, an edge may be anyone's.
NEAR = 1  # A vertex this near to an edge rests on it.
MIN_CLEAN_STEP = 32  # In grey levels a pixel. A fainter edge may be a shadow's or a highlight's.
FAINT, ALL_ROUND = 0.4, 0.99  # This share of that will do, on a bare table and all round the part.
MIN_GUIDING_LOGIT = 0.5  # Above 0, so that a ragged rim lets in no more edges.
MAX_CONTRAST_GAIN = 4.0
MIN_SHARE_ON_EDGES = 0.7


def trace_guided(image: Array, tiles: Tiles, logits: Array, boxes_xyxy: Array, settings: Settings) -> list[Trace]:
    """One trace for each tile. Clean edges decide a hull, and the outline decides the rest.

    Where there is neither, the box stands in, unconfirmed.
    """
    margin = max(settings.closing_size, settings.blur_size, CLUTTER_REACH) // 2 + 1
    pitch = TILE_WIDTH + 2 * margin
    blurred, edges = find_edges(_grey_strip(tiles, margin), settings)
    cells = edges.reshape(TILE_HEIGHT, -1, pitch)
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
    found, confirmed = _to_frame(image, hulls, near_edges, quiet, tiles.to_frame, margin) if hulls else ({}, set())
    if rest := [index for index in range(len(logits)) if index not in found]:
        found |= {rest[place]: hull for place, hull in outline_hulls(logits[rest], tiles.crop_to_frame(rest)).items()}
    traces = []
    for index, start in enumerate(range(margin, edges.shape[1], pitch)):
        hull = found[index] if index in found else polygons.box_polygon(boxes_xyxy[index])
        span = np.s_[:, start : start + TILE_WIDTH]
        pictures = tiles.images[index], blurred[span], edges[span], closed[span]
        traces.append(Trace(hull, index in confirmed and index in found, *pictures, tiles.to_frame[index]))
    return traces


def _grow(mask: Array, radius: int) -> Array:
    return dilate(mask, 2 * radius + 1)


def _grey_strip(tiles: Tiles, margin: int) -> Array:
    """Each tile is stretched to full contrast, within a limit, so that Canny's thresholds suit pale parts too."""
    greys = cv2.cvtColor(tiles.images.reshape(-1, TILE_WIDTH, 3), cv2.COLOR_BGR2GRAY)
    greys = cv2.copyMakeBorder(greys, 0, 0, margin, margin, cv2.BORDER_REPLICATE)
    greys = greys.reshape(len(tiles.images), TILE_HEIGHT, -1)
    for grey, darkest, brightest in zip(greys, greys.min((1, 2)).tolist(), greys.max((1, 2)).tolist(), strict=True):
        gain = min(255 / max(brightest - darkest, 1), MAX_CONTRAST_GAIN)
        cv2.convertScaleAbs(grey, grey, gain, -gain * darkest)
    return greys.transpose(1, 0, 2).reshape(TILE_HEIGHT, -1)


def _outline_strip(logits: Array, margin: int) -> Array:
    zoomed = cv2.resize(logits.transpose(1, 0, 2).reshape(CROP_HEIGHT, -1), (len(logits) * TILE_WIDTH, TILE_HEIGHT))
    rows = ((zoomed > MIN_GUIDING_LOGIT) * np.uint8(255)).reshape(-1, TILE_WIDTH)
    return cv2.copyMakeBorder(rows, 0, 0, margin, margin, cv2.BORDER_CONSTANT).reshape(TILE_HEIGHT, -1)


def _to_frame(
    image: Array, hulls: dict[int, Array], near_edges: Array, quiet: Array, to_frame: Array, margin: int
) -> tuple[dict[int, Array], set[int]]:
    """The hulls that rest on clean edges, carried into the frame; and the tiles whose hulls rest on any edges."""
    owners, counts = np.array(list(hulls)), np.array([len(hull) for hull in hulls.values()])
    ends = np.cumsum(counts)
    x, y = np.concatenate(list(hulls.values()))[:, 0].T
    outward, turn, _ = corner_geometry(x + 1j * y, ends)

    def rests_on(vertices: Array, share: float = MIN_SHARE_ON_EDGES) -> Array:
        return np.add.reduceat(turn * vertices, ends - counts) >= share * 2 * np.pi

    on_edge = near_edges[y, x] > 0
    confirmed = rests_on(on_edge)
    if not len(tried := np.flatnonzero(on_edge & np.repeat(confirmed, counts))):
        return {}, set()
    # As complex numbers, the points take one array operation where they would take several.
    along, across, origin = (to_frame[:, 0] + 1j * to_frame[:, 1])[np.repeat(owners, counts)].T
    points = origin + along * (x % (TILE_WIDTH + 2 * margin) - margin) + across * y
    snapped, steps = snap_to_edges(image, points[tried], (along * outward.real + across * outward.imag)[tried])
    is_quiet, steepness = quiet[y, x] > 0, np.zeros(len(x))
    points[tried], steepness[tried] = np.where(is_quiet[tried], snapped, points[tried]), steps
    is_clean = rests_on(steepness >= MIN_CLEAN_STEP) | rests_on(
        is_quiet & (steepness >= FAINT * MIN_CLEAN_STEP), ALL_ROUND
    )
    xy = points.astype(np.complex64).view(np.float32).reshape(-1, 2)
    clean = np.column_stack([owners, ends - counts, ends])[is_clean].tolist()
    return {index: polygons.convex_hull(xy[first:end]) for index, first, end in clean}, set(owners[confirmed].tolist())
