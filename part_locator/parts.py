"""What locating returns. docs/parts.md describes each field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from part_locator.arrays import Array

Self = TypeVar("Self", bound="Sightings")

# The fields that users get, by the number of decimals that they get of each. Angles are whole, to stay in range.
_PIXEL_DECIMALS = {
    "score": 4,
    **dict.fromkeys(("corners", "box", "center", "centroid", "length", "width"), 3),
    **dict.fromkeys(("angle", "angle_kind", "edge_confirmed", "cut_by_border", "pickable", "reason", "grasp_angle")),
    **dict.fromkeys(("grasp_center", "opening", "clearance", "velocity"), 3),
    **dict.fromkeys(("track_id", "predicted")),
}
_METRIC_DECIMALS = {
    **dict.fromkeys(("position_m", "corners_m", "length_m", "width_m", "grasp_position_m"), 6),
    **dict.fromkeys(("opening_m", "clearance_m", "velocity_mps", "orientation", "grasp_orientation"), 6),
    **dict.fromkeys(("yaw", "yaw_kind", "grasp_yaw")),
}
PIXEL_FIELDS, METRIC_FIELDS = ("class_name", "hull", *_PIXEL_DECIMALS), tuple(_METRIC_DECIMALS)
VELOCITY_FIELDS = ("velocity", "velocity_mps")


class Reason:
    """Why a part is not pickable. It gets the first that holds."""

    PREDICTED = "predicted"
    CUT_BY_BORDER = "cut_by_border"
    UNCALIBRATED = "uncalibrated"
    OVERLAPPED = "overlapped"
    DOUBTFUL_SHAPE = "doubtful_shape"
    WRONG_SIZE = "wrong_size"
    HEMMED_IN = "hemmed_in"
    IN_ORDER = (PREDICTED, CUT_BY_BORDER, UNCALIBRATED, OVERLAPPED, DOUBTFUL_SHAPE, WRONG_SIZE, HEMMED_IN)


@dataclass(frozen=True, eq=False)
class Sightings:
    """What one frame shows, as parallel arrays, best score first.

    Pixels are the frame's, with the top-left pixel's centre at (0, 0). Angles are radians, counter-clockwise on screen.
    """

    class_name: Array  # (N,) str
    score: Array  # (N,)
    box: Array  # (N, 4): the detector's x0, y0, x1, y1
    hull: tuple[Array, ...]  # each (K, 2), clockwise on screen
    corners: Array  # (N, 4, 2): clockwise from the one behind and to the left, looking along `angle`
    center: Array  # (N, 2), of the rectangle
    centroid: Array  # (N, 2), of the hull
    length: Array  # (N,), of the rectangle
    width: Array  # (N,), of the rectangle
    angle: Array  # (N,)
    angle_kind: Array  # (N,) "head_to_tip", "axis" or "round"
    edge_confirmed: Array  # (N,) bool: the picture's edges confirmed the shape
    cut_by_border: Array  # (N,) bool: the part may go on outside the frame

    def __len__(self) -> int:
        return len(self.score)

    def __getitem__(self: Self, selection: int | slice | list[int] | Array) -> Self:
        """Select by index, slice, indices or mask, as in `parts[parts.class_name == "nut"]`."""
        chosen = np.atleast_1d(np.arange(len(self))[selection])
        arrays = {name: value[chosen] for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        values: dict[str, Any] = vars(self) | arrays | {"hull": tuple(self.hull[index] for index in chosen.tolist())}
        return type(self)(**values)

    @staticmethod
    def join(batches: Sequence["Sightings"]) -> "Sightings":
        names = vars(batches[0]).keys() - {"hull"}
        arrays = {name: np.concatenate([getattr(batch, name) for batch in batches]) for name in names}
        return Sightings(hull=tuple(hull for batch in batches for hull in batch.hull), **arrays)

    def moved(self, shift: Array, scale: Array | None = None) -> "Sightings":
        """Each part scaled about the origin by (N,), and then shifted by (N, 2)."""
        zoom = np.ones((len(self), 1)) if scale is None else scale[:, None]
        narrow = zip(self.hull, zoom.astype(np.float32), shift.astype(np.float32), strict=True)
        return replace(
            self,
            hull=tuple(hull * factor + offset for hull, factor, offset in narrow),
            box=self.box * zoom + np.hstack([shift, shift]),
            corners=self.corners * zoom[:, None] + shift[:, None],
            center=self.center * zoom + shift,
            centroid=self.centroid * zoom + shift,
            length=self.length * zoom[:, 0],
            width=self.width * zoom[:, 0],
        )


@dataclass(frozen=True, eq=False)
class Parts(Sightings):
    """A frame's parts, with what a robot needs to pick them."""

    reason: Array  # (N,) str: a `Reason`, or empty
    priority: Array  # (N,): the highest is picked first
    grasp_center: Array  # (N, 2)
    grasp_angle: Array  # (N,): the fingers close across it
    opening: Array  # (N,)
    clearance: Array  # (N,)
    track_id: Array  # (N,): from 1, and 0 without a tracker
    predicted: Array  # (N,) bool: not seen in this frame
    velocity: Array  # (N, 2), in pixels a second; NaN where it is not known

    # Without a calibration that suits the frame, these are empty or None.
    plane_frame_id: str = ""
    plane_problem: str = ""  # Why the cell file does not suit it.
    position_m: Array | None = None  # (N, 3), of the rectangle on the plane
    orientation: Array | None = None  # (N, 4): x, y, z, w
    yaw: Array | None = None
    yaw_kind: Array | None = None
    corners_m: Array | None = None  # (N, 4, 3)
    length_m: Array | None = None
    width_m: Array | None = None
    grasp_position_m: Array | None = None  # (N, 3)
    grasp_orientation: Array | None = None  # (N, 4)
    grasp_yaw: Array | None = None
    opening_m: Array | None = None
    clearance_m: Array | None = None
    velocity_mps: Array | None = None  # (N, 3); NaN where it is not known

    @property
    def pickable(self) -> Array:
        return self.reason == ""

    @property
    def pick_order(self) -> Array:
        """The indices of the pickable parts, in turn. Of equals, the older track or the better score goes first."""
        order = np.lexsort([self.track_id, -self.priority])
        return order[self.pickable[order]]

    def to_dicts(self) -> list[dict[str, Any]]:
        """One dictionary of plain Python values for each part, as `locate --json` prints it."""
        columns = {"class": self.class_name.tolist()}
        for name, decimals in (_PIXEL_DECIMALS | (_METRIC_DECIMALS if self.plane_frame_id else {})).items():
            values = getattr(self, name)
            columns[name] = (values.round(decimals) if decimals else values).tolist()
            if name in VELOCITY_FIELDS:
                columns[name] = [None if np.isnan(each[0]) else each for each in columns[name]]
        columns["hull"] = [hull.astype(float).round(3).tolist() for hull in self.hull]
        return [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
