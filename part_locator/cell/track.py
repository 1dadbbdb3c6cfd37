"""What is remembered of one part. Points and directions are complex numbers, x + iy."""

import math
from collections import defaultdict
from typing import NamedTuple

from part_locator.cell.motion import Motion
from part_locator.geometry.angles import wrap
from part_locator.parts import Sightings

MIN_SIGHTINGS = 3  # Until then a track may be two like parts in unrelated pictures, so it steadies nothing.
VOTE_FADING = 0.9
MIN_HEAD_VOTES = 1.5
NOISE, NOISE_BY_LENGTH = 1.5, 0.02  # A place farther off than their sum is not noise.
MAX_STEADYING = 0.33  # Of that.
ANGLE_NOISE, SIDE_NOISE = math.radians(1.5), math.radians(3)
ANGLE_GAIN = 0.3


class Seen(NamedTuple):
    """One part in one frame."""

    place: complex
    length: float
    elongation: complex
    is_cut: bool
    class_name: str
    score: float
    angle: float
    side: float  # The angle of the rectangle's length.
    has_head: bool
    suits_old_side: bool  # A rectangle along the track's `side` is nearly as small.


class Track:
    def __init__(self, number: int) -> None:
        self.id = number
        self.motion = Motion()
        self.sightings = self.missed = 0
        self.unseen_s = self.angle = self.side = 0.0
        self.has_head = False
        self.shift = 0j  # From the place last seen to the steadied one.
        self.class_name = ""
        self.seen: Seen
        self.shown: tuple[Sightings, int]  # Where its last steadied shape is.
        self._classes: dict[str, float] = defaultdict(float)
        self._head_votes = 0.0

    @property
    def is_established(self) -> bool:
        return self.sightings >= MIN_SIGHTINGS

    @property
    def noise(self) -> float:
        return NOISE + NOISE_BY_LENGTH * self.seen.length

    def advance(self, seconds: float) -> None:
        self.motion.advance(seconds)
        self.missed += 1
        self.unseen_s += seconds

    def see(self, seen: Seen) -> None:
        self.seen, self.missed, self.unseen_s = seen, 0, 0.0
        self.sightings += 1
        is_steady = self.is_established and not seen.is_cut
        self._see_place(seen, is_steady)
        self._see_class(seen)
        self._see_angles(seen, is_steady)

    def _see_place(self, seen: Seen, is_steady: bool) -> None:
        self.shift = 0j
        if seen.is_cut:  # Its centroid is not the part's.
            self.motion.forget()
            return
        self.motion.see(seen.place, self.noise)
        if is_steady and not self.motion.is_surprised and (shift := self.motion.place - seen.place):
            self.shift = shift * min(1, MAX_STEADYING * self.noise / abs(shift))

    def _see_class(self, seen: Seen) -> None:
        for name in self._classes:
            self._classes[name] *= VOTE_FADING
        self._classes[seen.class_name] += seen.score * (0.1 if seen.is_cut else 1)
        self.class_name = max(self._classes, key=self._classes.__getitem__) if self.is_established else seen.class_name

    def _see_angles(self, seen: Seen, is_steady: bool) -> None:
        # Votes are for the head that `angle` points from. A frame that shows it at the other end restarts them.
        is_reversed = math.cos(self.angle - seen.angle) < 0
        is_contradicted = is_reversed and seen.has_head and self._head_votes >= MIN_HEAD_VOTES
        if is_reversed and seen.has_head:
            self._head_votes, is_reversed = 0.0, False
        self._head_votes = VOTE_FADING * self._head_votes + seen.has_head
        angle = seen.angle + math.pi * is_reversed
        if not is_steady:
            self.angle, self.side, self.has_head = angle, seen.side, seen.has_head
            return
        self.has_head = (seen.has_head and not is_contradicted) or self._head_votes >= MIN_HEAD_VOTES
        self.angle = _steadied(self.angle, angle, ANGLE_NOISE)
        # A screw has a smallest rectangle along each flank, a nut has three and a washer any number. One is kept.
        if abs(wrap(self.side - seen.side, math.pi)) <= SIDE_NOISE or not seen.suits_old_side:
            self.side = _steadied(self.side, seen.side, SIDE_NOISE)


def _steadied(old: float, new: float, noise: float) -> float:
    back = wrap(old - new, math.pi)
    return new + (1 - ANGLE_GAIN) * back if abs(back) <= noise else new
