"""A ChArUco board: a page to print, and its corners in a picture.

The layout is OpenCV's since 4.6: a black square at the top left, and markers in the white squares, row by row. Only
its markers come from OpenCV, whose own ChArUco calls differ between releases in name, origin and by half a pixel.
"""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image
from pydantic import Field

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import replacing
from part_locator.settings import Strict

PX_A_MM = 20
MARKER_SHARE = 0.7  # Of a square's side.
MIN_CORNERS = 12
MAX_PRINTED_MM = 1189  # A0
_A4_MM = np.array([297, 210])
_MARGIN_MM = 20


class Board(Strict):
    """The default fits A4 and Letter paper."""

    columns: int = Field(11, ge=4, le=32)
    rows: int = Field(7, ge=4, le=32)
    square_mm: float = Field(22.0, ge=1, le=500)
    dictionary: str = "4X4_50"

    def find(self, bgr_image: Array) -> Array:
        """Rows of u, v, x, y, z. The origin is the board's bottom left, with x to the right, y up and z out of it."""
        grey = cv2.cvtColor(bgr_image, cv2.COLOR_BGR2GRAY)
        if hasattr(_aruco(), "ArucoDetector"):
            outlines, ids, _ = _aruco().ArucoDetector(self._markers()).detectMarkers(grey)
        else:
            outlines, ids, _ = _aruco().detectMarkers(grey, self._markers())
        numbers = [] if ids is None else ids.ravel().tolist()
        squares = dict(enumerate(self._white_squares()))
        seen = {squares[n]: each[0] for n, each in zip(numbers, outlines, strict=True) if n in squares}
        points = []
        for (column, row), outline in seen.items():
            for step in (-1, 1):
                # Two markers that lie diagonally have a corner halfway between them.
                if (other := seen.get((column + step, row + 1))) is not None:
                    guess = ((outline + other).mean(0) / 2).reshape(1, 1, 2)
                    reach = max(2, round(np.abs(outline - guess[0]).max(1).min() * 0.8))
                    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 50, 1e-3)
                    pixel = cv2.cornerSubPix(grey, guess, (reach, reach), (-1, -1), until).ravel()
                    place = np.array([column + (step > 0), self.rows - row - 1, 0]) * self.square_mm / 1000
                    points.append([*pixel, *place])
        if len(points) < MIN_CORNERS:
            raise PartLocatorError(
                f"found {len(seen)} markers and {len(points)} corners of a {self.columns}x{self.rows} board with "
                f"ArUco dictionary {self.dictionary}, and {MIN_CORNERS} corners are needed"
            )
        return np.array(points).round(6)

    def draw(self, side_px: int) -> Array:
        image = np.zeros((self.rows * side_px, self.columns * side_px), np.uint8)
        margin = round(side_px * (1 - MARKER_SHARE) / 2)
        draw_marker = getattr(_aruco(), "generateImageMarker", None) or _aruco().drawMarker
        for number, (column, row) in enumerate(self._white_squares()):
            marker = np.pad(draw_marker(self._markers(), number, side_px - 2 * margin), margin, constant_values=255)
            image[row * side_px : (row + 1) * side_px, column * side_px : (column + 1) * side_px] = marker
        return image

    def write_page(self, path: Path) -> None:
        """A PDF or PNG that prints at true size: A4, or larger where the board needs it."""
        size_mm = np.array([self.columns, self.rows]) * self.square_mm
        with blaming(path):
            if path.suffix.lower() not in {".pdf", ".png"}:
                raise PartLocatorError("name it .pdf or .png")
            if path.exists():
                raise PartLocatorError("exists already")
            if size_mm.max() > MAX_PRINTED_MM:
                raise PartLocatorError(f"the board is {size_mm.max():.0f} mm long, and the limit is {MAX_PRINTED_MM}")
            side_px = round(self.square_mm * PX_A_MM)
            px_a_mm, board = side_px / self.square_mm, self.draw(side_px)
            width, height = np.rint(np.maximum(_A4_MM, size_mm + 2 * _MARGIN_MM) * px_a_mm).astype(int)
            left, top = (width - board.shape[1]) // 2, (height - board.shape[0]) // 2
            page = np.full((height, width), 255, np.uint8)
            page[top : top + board.shape[0], left : left + board.shape[1]] = board
            caption = (
                f"Origin at this corner. Print at 100 %: the board must be {size_mm[0]:g} mm long.  "
                f"--squares {self.columns} {self.rows} --square-mm {self.square_mm:g} --dictionary {self.dictionary}"
            )
            cv2.putText(
                page, caption, (left, top + board.shape[0] + 9 * PX_A_MM), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (0,), 4
            )
            with replacing(path) as file:
                Image.fromarray(page > 127).save(file, path.suffix[1:], dpi=(25.4 * px_a_mm,) * 2)

    def _white_squares(self) -> list[tuple[int, int]]:
        return [(column, row) for row in range(self.rows) for column in range(self.columns) if (row + column) % 2]

    def _markers(self) -> Any:
        number = getattr(_aruco(), f"DICT_{self.dictionary.upper().removeprefix('DICT_')}", None)
        if number is None:
            raise PartLocatorError(f"OpenCV {cv2.__version__} has no ArUco dictionary {self.dictionary!r}")
        markers = _aruco().getPredefinedDictionary(number)
        if len(markers.bytesList) < len(self._white_squares()):
            raise PartLocatorError(f"dictionary {self.dictionary} has too few markers for this board; try 5X5_1000")
        return markers


def _aruco() -> Any:
    if not hasattr(cv2, "aruco"):
        raise PartLocatorError(
            f"OpenCV {cv2.__version__} was built without ArUco, which a board needs: use your distribution's OpenCV, "
            "opencv-contrib-python-headless or 4.7 and later; or calibrate with --points"
        )
    return cv2.aruco
