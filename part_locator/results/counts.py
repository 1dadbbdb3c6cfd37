"""What `count` reports of one picture, video or bag."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.tally import Line, Tally, count_classes
from part_locator.parts import Parts
from part_locator.sources.frame import Frame

SURE_SCORE = 0.8
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Count:
    """A picture's parts are numbered from the top down, and a stream's in the order in which they count."""

    def __init__(self, name: str, classes: Sequence[str], line: Line | None) -> None:
        """`line` is None for a frame that stands alone."""
        self.name, self._classes = name, classes
        self._tally = None if line is None else Tally(line)
        self._totals: Counter[str] = self._tally.totals if self._tally else Counter()
        self._marks: list[dict[str, Any]] = []
        self._numbers: dict[int, int] = {}  # By track.
        self._sure: Counter[int] = Counter()  # Sure sightings, by track.
        self._frames = 0

    @property
    def by_class(self) -> dict[str, int]:
        return {name: self._totals[name] for name in self._classes}

    @property
    def is_disjointed(self) -> bool:
        """Most of a stream's sure parts show in one frame only, so its total means nothing."""
        return 2 * sum(count == 1 for count in self._sure.values()) > len(self._sure)

    @property
    def total(self) -> int:
        return len(self._marks)

    def add(self, frame: Frame, parts: Parts) -> Array:
        """Returns each part's number, or 0 for one that has not been counted."""
        self._frames += 1
        keys = parts.track_id.tolist() if self._tally else list(range(len(parts)))
        if self._tally:
            added = self._tally.add(parts)
            self._sure.update(
                parts.track_id[(parts.score >= SURE_SCORE) & ~parts.predicted & ~parts.cut_by_border].tolist()
            )
        else:
            added = np.argsort(parts.centroid[:, 1], kind="stable")
            self._totals += count_classes(parts)
        for index in added.tolist():
            self._numbers[keys[index]] = number = self.total + 1
            center = parts.center[index].round(1).tolist()
            self._marks.append({"number": number, "class": "", "frame": frame.number, "center": center})
        numbers = np.array([self._numbers.get(key, 0) for key in keys], int)
        for index in np.flatnonzero(numbers * ~parts.predicted).tolist():
            self._marks[numbers[index] - 1]["class"] = parts.class_name.item(index)
        return numbers

    def to_dict(self) -> dict[str, Any]:
        totals = {"total": self.total, "counts": self.by_class}
        return {"source": self.name, "frames": self._frames, **totals, "parts": self._marks}

    def to_row(self) -> list[str]:
        return [self.name, *map(str, self.by_class.values()), str(self.total)]


def as_text(cell: str) -> str:
    """A spreadsheet would run a name that looks like a formula."""
    return f"'{cell}" if cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
