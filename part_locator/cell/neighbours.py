"""Find what lies near what, without comparing everything with everything. Points are complex numbers, x + iy."""

import numpy as np

from part_locator.arrays import Array


def near_pairs(first: Array, first_reach: Array, second: Array, second_reach: Array) -> tuple[Array, Array]:
    """Indices into each of all the pairs that lie within the sum of their reaches."""
    order = np.argsort(second.real, kind="stable")
    band = first_reach + second_reach.max(initial=0)
    starts, ends = np.searchsorted(second.real[order], [first.real - band, first.real + band])
    counts = ends - starts
    ours = np.repeat(np.arange(len(first)), counts)
    theirs = order[np.arange(len(ours)) + np.repeat(ends - np.cumsum(counts), counts)]
    is_near = np.abs(first[ours] - second[theirs]) <= first_reach[ours] + second_reach[theirs]
    return ours[is_near], theirs[is_near]
