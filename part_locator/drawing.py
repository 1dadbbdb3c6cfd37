"""Pictures of results, for people to check."""

import zlib
from collections.abc import Mapping

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.cell.tally import Line
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes
from part_locator.geometry.edges import Trace
from part_locator.geometry.rectangle import HEAD_TO_TIP
from part_locator.parts import Parts

Colour = tuple[int, int, int]
_PALETTE = ((70, 200, 40), (255, 150, 30), (220, 70, 230), (0, 200, 255), (230, 210, 0), (255, 110, 140), (0, 130, 255))
_WHITE, _BLACK, _RED, _BLUE = (255, 255, 255), (0, 0, 0), (40, 40, 255), (255, 60, 0)
_FINGERS = np.array([[[-0.2, -0.5], [0.2, -0.5]], [[-0.2, 0.5], [0.2, 0.5]]])  # Their inner faces, in openings.
_FONT = cv2.FONT_HERSHEY_SIMPLEX
_MIN_LEGIBLE = 0.25
_PANEL_PX = 320
_SUBPIXEL_BITS = 4


def annotate(image: Array, parts: Parts) -> Array:
    """A copy with each part's hull, rectangle, first corner and axis, and its open fingers or why it has none."""
    canvas, scale = image.copy(), _scale(image)
    colours = list(map(_colour, parts.class_name))
    for index, colour in enumerate(colours):
        _polygon(canvas, parts.hull[index], _WHITE, round(scale))
        _polygon(canvas, parts.corners[index], colour, round(scale))
        cv2.circle(
            canvas, _fixed(parts.corners[index, 0]).tolist(), round(48 * scale), colour, -1, cv2.LINE_AA, _SUBPIXEL_BITS
        )
        ahead = axes(parts.angle[index])[:, 0] * 0.3 * parts.length[index]
        tail, tip = _fixed(parts.center[index] + [-ahead, ahead]).tolist()
        line = cv2.arrowedLine if parts.angle_kind[index] == HEAD_TO_TIP else cv2.line
        line(canvas, tail, tip, _RED, round(scale), cv2.LINE_AA, _SUBPIXEL_BITS)
    for index in parts.pick_order:
        for finger in parts.grasp_center[index] + _FINGERS * parts.opening[index] @ axes(parts.grasp_angle[index]).T:
            _polygon(canvas, finger, _BLUE, round(2 * scale))
    for index, colour in enumerate(colours):
        number = f"#{parts.track_id[index]}" if parts.track_id[index] else index + 1
        text = f"{number} {parts.class_name[index]}: {parts.reason[index]}".removesuffix(": ")
        top = parts.corners[index, parts.corners[index, :, 1].argmin()]
        _caption(canvas, text, top - [0, 5], colour, 0.4 * scale)
    return canvas


def mark_counted(image: Array, parts: Parts, numbers: Array, totals: Mapping[str, int], line: Line) -> Array:
    """A copy with each part's hull and number, and the totals below. A part whose number is 0 is outlined in white."""
    canvas, scale = image.copy(), _scale(image)
    if any(line):
        _polygon(canvas, np.reshape(line, (2, 2)), _RED, round(2 * scale))
    for index in np.flatnonzero(~parts.predicted):
        colour = _colour(parts.class_name[index]) if numbers[index] else _WHITE
        _polygon(canvas, parts.hull[index], colour, 2 if parts.width[index] > 24 else 1)
        text = str(numbers[index])
        size = min(0.6 * scale, parts.length[index] / 30 / max(len(text), 2))
        if numbers[index] and size >= _MIN_LEGIBLE:  # A larger number would hide the neighbours.
            _caption(canvas, text, parts.centroid[index] + size * np.array([-10 * len(text), 10]), colour, size)
    rows = [(name, f"{name}: {total}") for name, total in totals.items() if total]
    pitch = round(24 * scale)
    footer = np.full((pitch * (len(rows) + 1) + pitch // 2, image.shape[1], 3), 255, np.uint8)
    for row, (name, text) in enumerate([*rows, ("", f"total: {sum(totals.values())}")], 1):
        _caption(footer, text, np.array([pitch // 2, row * pitch]), _colour(name) if name else _WHITE, 0.6 * scale)
    return np.vstack([canvas, footer])


def draw_stages(trace: Trace, corners: Array) -> Array:
    """The six stages that measured one part, three to a row."""
    pixel_size = np.hypot(*trace.to_frame[:, :2])  # A crop's pixels are not square.
    zoom = _PANEL_PX * pixel_size / max(pixel_size * trace.crop.shape[1::-1])
    stages = {
        "1 crop": trace.crop,
        "2 Gaussian blur": trace.blurred,
        "3 Canny edges": trace.edges,
        "4 dilate, erode": trace.closed,
        "5 convex hull": trace.crop,
        "6 rectangle": trace.crop,
    }
    panels = [
        cv2.resize(stage, None, fx=zoom[0], fy=zoom[1], interpolation=cv2.INTER_NEAREST) for stage in stages.values()
    ]
    panels = [cv2.cvtColor(panel, cv2.COLOR_GRAY2BGR) if panel.ndim == 2 else panel for panel in panels]
    for panel, points in zip(panels[4:], (trace.hull, corners), strict=True):
        _polygon(
            panel, (polygons.transform(points, cv2.invertAffineTransform(trace.to_frame)) + 0.5) * zoom - 0.5, _RED, 2
        )
    panels = [
        cv2.copyMakeBorder(panel, 26, 4, 4, max(4, 164 - panel.shape[1]), cv2.BORDER_CONSTANT, value=_WHITE)
        for panel in panels
    ]
    for panel, title in zip(panels, stages, strict=True):
        _caption(panel, title, np.array([4, 18]), _WHITE, 0.5)
    return np.vstack([np.hstack(panels[:3]), np.hstack(panels[3:])])


def _scale(image: Array) -> float:
    """Of lines and letters."""
    return max(1.0, max(image.shape[:2]) / 900)


def _colour(class_name: str) -> Colour:
    return _PALETTE[zlib.crc32(class_name.encode()) % len(_PALETTE)]


def _fixed(points: Array) -> Array:
    return np.rint(points * 2**_SUBPIXEL_BITS).astype(np.int32)


def _polygon(canvas: Array, points: Array, colour: Colour, thickness: int) -> None:
    cv2.polylines(canvas, [_fixed(points)], True, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)


def _caption(canvas: Array, text: str, bottom_left: Array, background: Colour, size: float) -> None:
    thickness = max(1, round(2 * size))
    (width, height), _ = cv2.getTextSize(text, _FONT, size, thickness)
    x, y = max(0, min(int(bottom_left[0]), canvas.shape[1] - width)), max(height + 2, int(bottom_left[1]))
    cv2.rectangle(canvas, (x - 1, y - height - 2), (x + width + 1, y + 3), background, -1)
    cv2.putText(canvas, text, (x, y), _FONT, size, _BLACK, thickness, cv2.LINE_AA)
