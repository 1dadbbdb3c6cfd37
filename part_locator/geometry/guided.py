"""The published steps, guided by the outline network.

A frame's tiles lie side by side in one strip, so that each step is one call into OpenCV.
Sizes here are in tile pixels, and so mean the same for every part.
"""

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.crops import TILE_HEIGHT, Tiles
from part_locator.geometry.edges import Trace, close, dilate, erode, find_contours, find_edges
from part_locator.geometry.snap import snap_to_edges
from part_locator.settings import Settings

REACH = 3  # Edges this far outside the outline still count as the part's.
STRAY = 6  # Edges farther outside than this are grain or a neighbour.
SLACK = 6  # Edges this far inside the outline overrule it.
CLUTTER_REACH = 20  # This near to a stray edge, an edge may be anyone's.
NEAR = 1  # A vertex this near to an edge rests on it.
MIN_LOGIT = 0.5  # Above 0, because the hull of a ragged mask errs outwards.
MAX_CONTRAST_GAIN = 4.0
MIN_SHARE_ON_EDGES = 0.7


def trace_guided(image: Array, tiles: Tiles, logits: Array, boxes_xyxy: Array, settings: Settings) -> list[Trace]:
    """One trace for each tile. Where there is neither outline nor edge, the box stands in, unconfirmed."""
    gap = max(settings.closing_size, settings.blur_size, CLUTTER_REACH) + 1
    grey, outline, spans = _lay_out(tiles, logits, gap)
    blurred, edges = find_edges(grey, settings)
    for span in spans:
        edges[:, span.start - gap // 2 : span.start] = edges[:, span.stop : span.stop + gap - gap // 2] = 0
    quiet = ~_grow(edges & ~_grow(outline, STRAY), CLUTTER_REACH)
    near_edges = _grow(edges, NEAR)
    edges &= outline | (_grow(outline, REACH) & quiet)
    # The outline keeps the shape in clutter, and wherever no edge is near enough to decide, as on a pale part.
    undecided = outline & ~(_grow(edges, SLACK) & quiet)
    closed = close(edges | undecided | erode(outline, 2 * SLACK + 1), settings.closing_size)

    starts = np.array([span.start for span in spans])
    contours = find_contours(closed)
    owners = np.searchsorted(starts - gap // 2, [contour[0, 0, 0] for contour in contours], side="right") - 1
    hulls = {owner: polygons.convex_hull(contour) for owner, contour in zip(owners.tolist(), contours, strict=True)}
    hulls = {owner: hull for owner, hull in hulls.items() if len(hull) > 2}
    found = (
        dict(zip(hulls, _to_frame(image, hulls, near_edges, quiet, tiles.to_frame, starts), strict=True)) if hulls else {}
    )

    traces = []
    for index, span in enumerate(spans):
        hull, confirmed = found.get(index) or (polygons.box_polygon(boxes_xyxy[index]), False)
        pictures = tiles.images[index], blurred[:, span], edges[:, span], closed[:, span]
        traces.append(Trace(hull, confirmed, *pictures, tiles.to_frame[index]))
    return traces


def _grow(mask: Array, radius: int) -> Array:
    return dilate(mask, 2 * radius + 1)


def _lay_out(tiles: Tiles, logits: Array, gap: int) -> tuple[Array, Array, list[slice]]:
    """The strip of grey tiles, the strip of their outlines, and each tile's columns."""
    greys, spans, start = [], [], 0
    outline = np.zeros((TILE_HEIGHT, sum(image.shape[1] + gap for image in tiles.images)), np.uint8)
    for image, logit in zip(tiles.images, logits, strict=True):
        width = image.shape[1]
        grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
        darkest, brightest = cv2.minMaxLoc(grey)[:2]
        gain = min(255 / max(brightest - darkest, 1), MAX_CONTRAST_GAIN)
        grey = cv2.convertScaleAbs(grey, alpha=gain, beta=-gain * darkest)
        greys.append(cv2.copyMakeBorder(grey, 0, 0, gap // 2, gap - gap // 2, cv2.BORDER_REPLICATE))
        spans.append(slice(start + gap // 2, start + gap // 2 + width))
        outline[:, spans[-1]] = cv2.resize(logit, (width, TILE_HEIGHT)) > MIN_LOGIT
        start += width + gap
    return cv2.hconcat(greys), outline * np.uint8(255), spans


def _to_frame(
    image: Array, hulls: dict[int, Array], near_edges: Array, quiet: Array, to_frame: Array, starts: Array
) -> list[tuple[Array, bool]]:
    """Carry the strip's hulls into the frame, and say of each whether it rests on edges."""
    counts = np.array([len(hull) for hull in hulls.values()])
    owner, ends = np.repeat(list(hulls), counts), np.cumsum(counts)
    firsts, points = ends - counts, np.concatenate(list(hulls.values()))
    following = np.arange(1, len(points) + 1)
    following[ends - 1] = firsts

    # A vertex faces outwards between its two sides, and counts for as much as the hull turns there.
    sides = points[following] - points
    after = sides[:, ::-1] * [1, -1] / np.hypot(*sides.T)[:, None]
    before = np.empty_like(after)
    before[following] = after
    outward = (before + after) / np.maximum(np.hypot(*(before + after).T), 1e-6)[:, None]
    turn = np.arccos(np.clip(np.einsum("ij,ij->i", before, after), -1, 1))
    x, y = points.astype(int).T
    on_edge = near_edges[y, x] > 0
    outward *= (on_edge & (quiet[y, x] > 0))[:, None]  # Only these are moved to the frame's sharper edges.
    confirmed = np.add.reduceat(turn * on_edge, firsts) >= MIN_SHARE_ON_EDGES * 2 * np.pi

    points[:, 0] -= starts[owner]
    linear = to_frame[owner, :, :2]
    in_frame = np.einsum("nij,nj->ni", linear, points) + to_frame[owner, :, 2]
    snapped = snap_to_edges(image, in_frame, np.einsum("nij,nj->ni", linear, outward))
    spans = zip(firsts.tolist(), ends.tolist(), confirmed.tolist(), strict=True)
    return [(polygons.convex_hull(snapped[first:end]), is_confirmed) for first, end, is_confirmed in spans]
