"""What locating returns."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from part_locator.arrays import Array


@dataclass(frozen=True, eq=False)
class Parts:
    """A frame's parts as parallel arrays, best score first.

    Pixels are the frame's, with the top-left pixel's centre at (0, 0). Angles are radians, counter-clockwise on screen.
    """

    class_name: Array  # (N,) str
    score: Array  # (N,)
    box: Array  # (N, 4): the detector's x0, y0, x1, y1
    hull: tuple[Array, ...]  # each (K, 2), clockwise on screen
    corners: Array  # (N, 4, 2): clockwise from the one behind and to the left, looking along `angle`
    center: Array  # (N, 2), of the rectangle
    length: Array  # (N,), of the rectangle
    width: Array  # (N,), of the rectangle
    angle: Array  # (N,)
    angle_kind: Array  # (N,) "head_to_tip", "axis" or "round"
    edge_confirmed: Array  # (N,) bool: the picture's edges confirmed the shape
    cut_by_border: Array  # (N,) bool: the part may go on outside the frame

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self, selection: int | slice | list[int] | Array) -> "Parts":
        """Select by index, slice, indices or mask, as in `parts[parts.class_name == "nut"]`."""
        chosen = np.atleast_1d(np.arange(len(self))[selection])
        arrays = {field.name: getattr(self, field.name)[chosen] for field in fields(self) if field.name != "hull"}
        return Parts(hull=tuple(self.hull[index] for index in chosen), **arrays)

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dictionary of plain Python values for each part, as `locate --json` prints it."""
        columns = {"class": self.class_name.tolist(), "score": self.score.round(4).tolist()}
        for name in ("corners", "box", "center", "length", "width"):
            columns[name] = getattr(self, name).round(3).tolist()
        for name in ("angle", "angle_kind", "edge_confirmed", "cut_by_border"):
            columns[name] = getattr(self, name).tolist()
        columns["hull"] = [hull.astype(float).round(3).tolist() for hull in self.hull]
        return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
