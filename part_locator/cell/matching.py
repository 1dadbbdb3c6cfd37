"""Tell which of a frame's parts are the ones that were expected there."""

from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.geometry.neighbours import near_pairs

REACH = 0.3  # Of each one's length.
MAX_UNLIKENESS = 0.7
CLASS_COST = 0.2
VOTERS, PROPOSERS, PROPOSALS = 16, 4, 16
VOTE_RADIUS = 0.15  # Of the length.
# In votes for each length. So a lone part may jump by six lengths, or by two once its velocity is known.
SHIFT_COST, SURE_SHIFT_COST = 0.15, 0.5


class Looks(NamedTuple):
    place: Array  # Complex, x + iy.
    length: Array
    elongation: Array  # Complex: log(length / width), pointing at twice the angle.
    is_cut: Array
    class_name: Array


def match(expected: Looks, seen: Looks, trust_places: bool) -> dict[int, int]:
    """From indices of `seen` to those of `expected`.

    A belt that has just started, stopped or come into view carries everything off its place by one amount.
    """
    if not len(expected.place) or not len(seen.place):
        return {}
    pairs = _pair_up(expected, seen) if trust_places else {}
    if 2 * len(pairs) > min(len(expected.place), len(seen.place)):
        return pairs
    shift = _common_shift(expected, seen, SURE_SHIFT_COST if trust_places else SHIFT_COST)
    return _pair_up(expected._replace(place=expected.place + shift), seen)


def best_pairs(old: Array, new: Array, cost: Array) -> dict[int, int]:
    """From new indices to old ones, taking the cheapest of these pairs first, and each index once."""
    order = np.argsort(cost, kind="stable")
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for first, second in zip(old[order].tolist(), new[order].tolist(), strict=True):
        if second not in pairs and first not in taken:
            pairs[second] = first
            taken.add(first)
    return pairs


def _unlikeness(expected: Looks, old: Array, seen: Looks, new: Array) -> Array:
    size = 2 * np.log(expected.length[old] / seen.length[new])
    shape = np.abs(expected.elongation[old] - seen.elongation[new]) / (1 + np.abs(seen.elongation[new]) / 2)
    return np.where(expected.is_cut[old] | seen.is_cut[new], MAX_UNLIKENESS / 2, np.hypot(size, shape))


def _pair_up(expected: Looks, seen: Looks) -> dict[int, int]:
    """The centroid of a part that crosses the border lags, so it may lie twice as far off."""
    reaches = [REACH * looks.length * (1 + looks.is_cut) for looks in (expected, seen)]
    old, new = near_pairs(expected.place, reaches[0], seen.place, reaches[1])
    unlikeness = _unlikeness(expected, old, seen, new)
    cost = np.abs(expected.place[old] - seen.place[new]) / (REACH * seen.length[new]) + unlikeness
    cost += CLASS_COST * (expected.class_name[old] != seen.class_name[new])
    is_alike = unlikeness <= MAX_UNLIKENESS
    return best_pairs(old[is_alike], new[is_alike], cost[is_alike])


def _common_shift(expected: Looks, seen: Looks, cost: float) -> complex:
    """Of the shifts that carry one part onto a like one, that which does so for the most; or none."""
    voters = np.argsort(expected.is_cut, kind="stable")[:VOTERS, None]
    offsets = seen.place - expected.place[voters]
    is_unlike = _unlikeness(expected, voters, seen, np.arange(len(seen.place))) > MAX_UNLIKENESS
    offsets[is_unlike | expected.is_cut[voters] | seen.is_cut] = np.inf
    nearest = np.take_along_axis(offsets, np.argsort(np.abs(offsets), 1, kind="stable")[:, :PROPOSALS], 1)
    shifts = np.append(0j, nearest[:PROPOSERS][np.isfinite(nearest[:PROPOSERS])])
    misses = np.abs(nearest - shifts[:, None, None]).min(2) / (VOTE_RADIUS * expected.length[voters[:, 0]])
    votes = (1 / (1 + misses**2)).sum(1) - cost * np.abs(shifts) / np.median(expected.length)
    return complex(shifts[votes.argmax()])
