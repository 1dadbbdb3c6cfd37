"""How a run differs from an earlier one."""

import math
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from part_locator.cell.matching import best_pairs
from part_locator.errors import PartLocatorError
from part_locator.geometry.angles import wrap
from part_locator.geometry.neighbours import near_pairs
from part_locator.geometry.rectangle import HEAD_TO_TIP, ROUND
from part_locator.results.runs import PartResult, Result, read_run

VELOCITY_SHARE, VELOCITY_SECONDS = 0.02, 0.2


class Tolerances(NamedTuple):
    px: float
    mm: float
    deg: float
    score: float


class Comparison:
    """Frames pair up by their stamps. Track ids may differ, as long as the same parts keep theirs."""

    def __init__(self, baseline: Path, tolerances: Tolerances) -> None:
        self._limits = tolerances
        self._waiting: dict[float | None, deque[str]] = defaultdict(deque)
        for result in read_run(baseline):  # As text, a long run takes a tenth of the memory.
            self._waiting[result.stamp].append(result.model_dump_json(by_alias=True))
        if not self._waiting:
            raise PartLocatorError(f"{baseline}: holds no results")
        self._new_ids: dict[int, int] = {}
        self._old_ids: dict[int, int] = {}

    def differences(self, now: Result) -> Iterator[str]:
        if not self._waiting.get(now.stamp):
            yield "is not in the baseline"
            return
        then = Result.model_validate_json(self._waiting[now.stamp].popleft())
        # A node in a namespace puts that before the default frame.
        if then.plane_frame_id.rpartition("/")[2] != now.plane_frame_id.rpartition("/")[2]:
            yield f"plane_frame_id was {then.plane_frame_id!r}, and is {now.plane_frame_id!r}"
        pairs = _pair_up(then.parts, now.parts)
        for index, part in enumerate(now.parts):
            changes = ", ".join(self._changes(then.parts[pairs[index]], part)) if index in pairs else "is new"
            if changes:
                yield f"{_name(part)} {changes}"
        for index in sorted(set(range(len(then.parts))) - set(pairs.values())):
            yield f"{_name(then.parts[index])} is gone"

    @property
    def frames_unmet(self) -> int:
        """Of the baseline."""
        return sum(map(len, self._waiting.values()))

    def _changes(self, then: PartResult, now: PartResult) -> Iterator[str]:
        for name in ("class_name", "angle_kind", "predicted"):
            if getattr(then, name) != getattr(now, name):
                yield f"has {name} {getattr(now, name)} (was {getattr(then, name)})"
        if then.reason != now.reason:
            yield f"is {now.reason or 'pickable'} (was {then.reason or 'pickable'})"
        old, new = then.track_id, now.track_id
        if self._new_ids.get(old, new) != new or self._old_ids.get(new, old) != old or bool(old) != bool(new):
            yield "changed its track"
        self._new_ids[old], self._old_ids[new] = new, old
        if (then.velocity is None) != (now.velocity is None):
            yield "lost its velocity" if then.velocity else "gained a velocity"
        for text, amount, limit in self._amounts(then, now):
            if not abs(amount) <= limit + 1e-3:  # JSON is rounded.
                yield text.format(amount)

    def _amounts(self, then: PartResult, now: PartResult) -> Iterable[tuple[str, float, float]]:
        limits = self._limits
        yield "moved {:.1f} px", math.dist(then.centroid, now.centroid), limits.px
        yield "length {:+.1f} px", now.length - then.length, limits.px
        yield "width {:+.1f} px", now.width - then.width, limits.px
        yield "grasp moved {:.1f} px", math.dist(then.grasp_center, now.grasp_center), limits.px
        yield "opening {:+.1f} px", now.opening - then.opening, limits.px
        yield "score {:+.2f}", now.score - then.score, limits.score
        if ROUND not in (then.angle_kind, now.angle_kind):
            period = 2 * math.pi if then.angle_kind == now.angle_kind == HEAD_TO_TIP else math.pi
            yield "turned {:+.1f}°", math.degrees(wrap(now.angle - then.angle, period)), limits.deg
        if then.velocity and now.velocity:
            limit = VELOCITY_SHARE * math.hypot(*then.velocity) + limits.px / VELOCITY_SECONDS
            yield "velocity off by {:.0f} px/s", math.dist(then.velocity, now.velocity), limit
        if then.grasp_position_m and now.grasp_position_m:
            yield "grasp moved {:.2f} mm", 1000 * math.dist(then.grasp_position_m, now.grasp_position_m), limits.mm
            yield "length {:+.2f} mm", 1000 * ((now.length_m or 0) - (then.length_m or 0)), limits.mm
            yield "width {:+.2f} mm", 1000 * ((now.width_m or 0) - (then.width_m or 0)), limits.mm


def _name(part: PartResult) -> str:
    return "{} at ({:.0f}, {:.0f})".format(part.class_name, *part.centroid)


def _pair_up(then: list[PartResult], now: list[PartResult]) -> dict[int, int]:
    places = [np.array([complex(*part.centroid) for part in parts], complex) for parts in (then, now)]
    lengths = [np.array([part.length for part in parts]) for parts in (then, now)]
    old, new = near_pairs(places[0], lengths[0] / 2, places[1], lengths[1] / 2)
    return best_pairs(old, new, np.abs(places[0][old] - places[1][new]) + np.abs(lengths[0][old] - lengths[1][new]))
