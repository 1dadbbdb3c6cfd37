"""Find what lies near what, without comparing everything with everything. Points are complex numbers, x + iy."""

import numpy as np

from part_locator.arrays import Array

FEW_PAIRS = 5000  # So many are compared sooner than they are sorted into rows.


def near_pairs(first: Array, first_reach: Array, second: Array, second_reach: Array) -> tuple[Array, Array]:
    """Indices into each of all the pairs that lie within the sum of their reaches."""
    if len(first) * len(second) <= FEW_PAIRS:
        ours, theirs = (np.abs(first[:, None] - second) <= first_reach[:, None] + second_reach).nonzero()
        return ours, theirs
    reach = first_reach + second_reach.max(initial=0)
    row_height = 2 * reach.sum() / max(len(reach), 1) or 1.0
    # Complex numbers sort by their real parts first, so these keys run through one row after another.
    keys = np.floor(second.imag / row_height) + 1j * second.real
    order = np.argsort(keys, kind="stable")
    top, bottom = np.floor((first.imag + np.array([-reach, reach])) / row_height).astype(int)
    ours, rows = _ranges(top, bottom + 1)
    x, band = first.real[ours], reach[ours]
    searches, places = _ranges(*np.searchsorted(keys[order], rows + 1j * np.array([x - band, x + band + 1e-9])))
    ours, theirs = ours[searches], order[places]
    is_near = np.abs(first[ours] - second[theirs]) <= first_reach[ours] + second_reach[theirs]
    return ours[is_near], theirs[is_near]


def _ranges(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Every number in each range, beside the index of its range."""
    counts = ends - starts
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (ends - np.cumsum(counts))[owners]
