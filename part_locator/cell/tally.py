"""Count the parts of a stream, each once. Points are complex numbers, x + iy, in pixels."""

from collections import Counter
from dataclasses import dataclass

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError
from part_locator.geometry.polygons import as_complex
from part_locator.parts import Parts

# A part appears once its scores, each to this power, add up to this. A flicker never does, and a faint speck seldom.
SCORE_POWER, MIN_EVIDENCE = 4, 1.3
CUT_WEIGHT = 0.1  # A part that the border cuts is often taken for a new one when it comes whole into view.
LINE_MARGIN = 0.1  # Of a part's length. Nearer to the line it is on neither side, so that trembling is no crossing.
FRAMES_REMEMBERED = 1000  # A track can go unreported for long, outside `roi` or below the threshold.

Line = tuple[float, float, float, float]
NO_LINE = (0, 0, 0, 0)


def count_classes(parts: Parts) -> Counter[str]:
    """Of the parts that one frame shows."""
    return Counter(parts.class_name[~parts.predicted].tolist())


def check_line(line: Line) -> Line:
    if not np.isfinite(line).all() or (any(line) and line[:2] == line[2:]):
        raise PartLocatorError(f"a counting line needs two different ends, not {line}")
    return line


def line_problem(line: Line, size_wh: tuple[int, int]) -> str:
    """A line that misses the frame would count nothing, and nobody would know why."""
    x0, y0, x1, y1 = map(round, line)
    is_in_view = cv2.clipLine((0, 0, *size_wh), (x0, y0), (x1, y1))[0]
    return "" if is_in_view else f"the counting line {line} lies outside the {size_wh[0]}x{size_wh[1]} frame"


@dataclass
class _Passer:
    frame: int = 0  # The last that showed it.
    evidence: float = 0.0
    place: complex | None = None  # The last that was clearly on one side of the line.
    has_crossed: bool = False
    is_counted: bool = False
    counted_as: str | None = None  # None again after a reset.


class Tally:
    """Running totals by class. Give it each frame's tracked parts in turn, from one thread.

    A part counts as it appears or, given a line from (x0, y0) to (x1, y1), as its centroid crosses that either way.
    """

    def __init__(self, line: Line = NO_LINE) -> None:
        self.line = check_line(line)
        self.totals: Counter[str] = Counter()
        self._passers: dict[int, _Passer] = {}
        self._frame = 0

    def reset(self) -> None:
        """The totals start from zero. A part that has been counted is not counted again."""
        self.totals = Counter()
        for passer in self._passers.values():
            passer.counted_as = None

    def add(self, parts: Parts) -> Array:
        """Returns the indices of the parts that this frame adds to the totals. Parts without a track never count."""
        self._frame += 1
        if self._frame % FRAMES_REMEMBERED == 0:
            oldest = self._frame - FRAMES_REMEMBERED
            self._passers = {number: each for number, each in self._passers.items() if each.frame > oldest}
        evidence = parts.score**SCORE_POWER * np.where(parts.cut_by_border, CUT_WEIGHT, 1)
        places, added = as_complex(parts.centroid), []
        for index in np.flatnonzero((parts.track_id > 0) & ~parts.predicted).tolist():
            passer, name = self._passers.setdefault(parts.track_id.item(index), _Passer()), parts.class_name.item(index)
            passer.frame, passer.evidence = self._frame, passer.evidence + evidence.item(index)
            if any(self.line) and not passer.has_crossed:
                self._watch_line(passer, places.item(index), parts.length.item(index))
            if not passer.is_counted and (passer.has_crossed if any(self.line) else passer.evidence >= MIN_EVIDENCE):
                passer.is_counted, passer.counted_as = True, name
                self.totals[name] += 1
                added.append(index)
            elif passer.counted_as not in (None, name):  # A track's class grows surer as it is seen more.
                self.totals.update({name: 1, str(passer.counted_as): -1})
                passer.counted_as = name
        return np.array(added, int)

    def _watch_line(self, passer: _Passer, place: complex, length: float) -> None:
        start, end = complex(*self.line[:2]), complex(*self.line[2:])
        now = (place - start) / (end - start)  # The line runs from 0 to 1.
        if abs(now.imag * (end - start)) < LINE_MARGIN * length:
            return
        if passer.place is not None and (before := (passer.place - start) / (end - start)).imag * now.imag < 0:
            passer.has_crossed = 0 <= (before + (now - before) * before.imag / (before - now).imag).real <= 1
        passer.place = place
