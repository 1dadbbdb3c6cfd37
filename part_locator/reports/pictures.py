"""Photos for a page: a small JPEG, with shapes and names laid over it as SVG."""

import base64
from collections.abc import Iterable
from typing import NamedTuple

import cv2

from part_locator.arrays import Array
from part_locator.reports.charts import svg_points

SIDE_PX = 640


class Mark(NamedTuple):
    polygon: Array  # In the photo's pixels.
    style: str  # A class in the style sheet.
    text: str = ""


class Picture(NamedTuple):
    caption: str
    url: str
    size_wh: tuple[int, int]
    marks: list[tuple[str, str, str, list[float]]]  # SVG points, style, text, and the text's middle.


def picture(image: Array, caption: str, marks: Iterable[Mark] = ()) -> Picture:
    scale = SIDE_PX / max(image.shape[:2])
    width, height = (max(1, round(side * scale)) for side in image.shape[1::-1])
    small = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)
    encoded = cv2.imencode(".jpg", small, (cv2.IMWRITE_JPEG_QUALITY, 80))[1]
    placed = []
    for polygon, style, text in marks:
        points = (polygon.astype(float) + 0.5) * scale
        # A miss is named below its shape, since a result of the wrong class lies on the same part.
        y = points[:, 1].max() + 13 if style == "missed" else points[:, 1].min() - 4
        at = [
            round(min(max(points[:, 0].mean(), 4 * len(text)), width - 4 * len(text))),
            round(min(max(y, 13), height - 3)),
        ]
        placed.append((svg_points(points), style, text, at))
    return Picture(
        caption, f"data:image/jpeg;base64,{base64.b64encode(encoded.tobytes()).decode()}", (width, height), placed
    )
