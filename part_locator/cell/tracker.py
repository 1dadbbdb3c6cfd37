"""Follow parts from frame to frame, in pixels or on the plane. Points are complex numbers, x + iy."""

import itertools
import math
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.matching import Looks, match
from part_locator.cell.motion import middle
from part_locator.cell.track import Seen, Track
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons
from part_locator.geometry.angles import heading
from part_locator.geometry.neighbours import near_pairs
from part_locator.geometry.rectangle import HEAD_TO_TIP, ROUND, enclose, lay_along, side_angles
from part_locator.parts import Sightings

MAX_MISSED_FRAMES = 15
MAX_GAP_S = 5.0  # Between frames.
MIN_STEP_S = 1e-4  # Stamps closer than this count as repeated.
MAX_PREDICTED_FRAMES, MAX_PREDICTED_S = 5, 1.0
UNTIMED_STEP_S = 1 / 30
MIN_PLACES = 5  # For a velocity.
SAME_VELOCITY = 1.0  # In standard errors, where a place's error is the track's `noise`.
NEARLY_SMALLEST = 1.06


class Followed(NamedTuple):
    parts: Sightings  # Those seen, in their order, and then those predicted.
    track_id: Array
    velocity: Array  # NaN where it is not known.
    predicted: Array
    disputed: Array  # This frame shows another class, so it may be another part.


class Tracker:
    """The memory of one camera's stream. Give it to `Locator.locate` with each frame in turn, from one thread."""

    def __init__(self) -> None:
        self._ids = itertools.count(1)
        self._view: Hashable = None
        self._stamp = 0.0
        self.reset()

    def reset(self) -> None:
        """End all tracks. Their ids are not used again."""
        self._tracks: list[Track] = []
        self._is_timed: bool | None = None
        self._belt: complex | None = None
        self._drift = 0j  # The best guess at it, for a part whose own velocity is not known yet.

    def follow(self, parts: Sightings, stamp: float | None, view: Hashable) -> Followed:
        """All tracks end when `view` changes, since their coordinates then mean something else."""
        self._advance(float(stamp or 0), view)
        hulls = polygons.padded(parts.hull)
        tracks = self._see(parts, hulls)
        steadied = self._steady(parts, hulls, tracks)
        self._belt = _belt_velocity(tracks, MIN_PLACES)
        self._drift = _belt_velocity(tracks, 2) or 0j if self._belt is None else self._belt
        missed = self._without_doubles([each for each in self._tracks if 0 < each.missed <= MAX_MISSED_FRAMES], parts)
        self._tracks = tracks + missed

        # With no familiar part in sight the scene may be another, as when the belt is empty.
        may_predict = self._is_timed and any(track.is_established for track in tracks)
        lost = [track for track in missed if may_predict and self._can_predict(track)]
        predicted = [_shown(track, self._expect(track) - track.seen.place - track.shift) for track in lost]
        velocity = [self._velocity(track) if self._is_timed else None for track in tracks + lost]
        return Followed(
            Sightings.join([steadied, *predicted]) if lost else steadied,
            np.array([track.id for track in tracks + lost], int),
            np.array([complex(np.nan, np.nan) if each is None else each for each in velocity], complex),
            np.arange(len(velocity)) >= len(tracks),
            np.array([track.class_name != track.seen.class_name for track in tracks + lost], bool),
        )

    def _advance(self, stamp: float, view: Hashable) -> None:
        """While stamps are zero or repeat, frames count as evenly spaced: that keeps ids, but gives no velocity."""
        if not math.isfinite(stamp):
            raise PartLocatorError(f"the stamp is {stamp}")
        step = stamp - self._stamp
        is_timed = abs(step) >= MIN_STEP_S
        if view != self._view or not -MIN_STEP_S < step <= MAX_GAP_S or self._is_timed is (not is_timed):
            self.reset()
        else:
            self._is_timed = is_timed
        self._stamp, self._view = stamp, view
        for track in self._tracks:
            track.advance(step if is_timed else UNTIMED_STEP_S)

    def _see(self, parts: Sightings, hulls: Array) -> list[Track]:
        """Each part's track, brought up to date."""
        length, width = np.maximum(parts.length, 1), np.maximum(parts.width, 1)
        elongation = np.log(length / width) * heading(2 * parts.angle)
        looks = Looks(polygons.as_complex(parts.centroid), length, elongation, parts.cut_by_border, parts.class_name)
        rows = [
            (self._expect(track), track.seen.length, track.seen.elongation, track.seen.is_cut, track.class_name)
            for track in self._tracks
        ]
        pairs = match(Looks(*map(np.array, zip(*rows, strict=True))), looks, self._belt is not None) if rows else {}
        tracks = [self._tracks[pairs[n]] if n in pairs else Track(next(self._ids)) for n in range(len(parts))]

        side = side_angles(parts.corners)
        old = enclose(hulls, np.array([track.side for track in tracks]))
        suits = old[:, 2:4].max(1) * old[:, 3] <= NEARLY_SMALLEST * length * width
        columns = *looks, parts.score, parts.angle, side, parts.angle_kind == HEAD_TO_TIP, suits
        for track, *values in zip(tracks, *(column.tolist() for column in columns), strict=True):
            track.see(Seen(*values))
        return tracks

    def _steady(self, parts: Sightings, hulls: Array, tracks: list[Track]) -> Sightings:
        if any(track.is_established for track in tracks):
            rows = [(track.shift, track.side, track.angle, track.has_head, track.class_name) for track in tracks]
            shift, side, angle, has_head, class_name = map(np.array, zip(*rows, strict=True))
            is_round = parts.angle_kind == ROUND
            rectangles = lay_along(enclose(hulls, side), parts.centroid, angle, has_head & ~is_round, is_round)
            parts = replace(parts, class_name=class_name, **rectangles._asdict()).moved(polygons.as_pairs(shift))
        for index, track in enumerate(tracks):
            track.shown = parts, index
        return parts

    def _without_doubles(self, missed: list[Track], parts: Sightings) -> list[Track]:
        """A track that expects its part just where another has found one was following that same part."""
        if not missed:
            return missed
        places, noise = map(np.array, zip(*((self._expect(track), track.noise) for track in missed), strict=True))
        doubles = set(near_pairs(places, noise, polygons.as_complex(parts.centroid), parts.width / 4)[0].tolist())
        return [track for index, track in enumerate(missed) if index not in doubles]

    def _velocity(self, track: Track) -> complex | None:
        """The belt's is known better than a part's own, so a part that agrees with it takes it."""
        motion = track.motion
        if self._belt is not None and motion.count > 1 and _agrees(track, self._belt):
            return self._belt
        return motion.velocity if motion.count >= MIN_PLACES and not motion.is_surprised else None

    def _expect(self, track: Track) -> complex:
        if (velocity := self._velocity(track)) is None:
            velocity = track.motion.velocity if track.motion.count > 2 else self._drift
        return track.seen.place + track.shift + velocity * track.unseen_s

    def _can_predict(self, track: Track) -> bool:
        is_recent = track.missed <= MAX_PREDICTED_FRAMES and track.unseen_s <= MAX_PREDICTED_S
        return is_recent and self._velocity(track) is not None


def _shown(track: Track, shift: complex) -> Sightings:
    parts, index = track.shown
    return parts[index].moved(np.array([[shift.real, shift.imag]]))


def _agrees(track: Track, velocity: complex) -> bool:
    return abs(track.motion.velocity - velocity) * math.sqrt(track.motion.precision) <= SAME_VELOCITY * track.noise


def _belt_velocity(tracks: list[Track], min_places: int) -> complex | None:
    """What most of the parts have in common."""
    sure = [track for track in tracks if track.motion.count >= min_places and not track.motion.is_surprised]
    if not sure:
        return None
    usual = middle([track.motion.velocity for track in sure])
    riders = [track.motion for track in sure if _agrees(track, usual)]
    total = sum(motion.precision for motion in riders)
    return sum(motion.precision * motion.velocity for motion in riders) / total if riders else None
