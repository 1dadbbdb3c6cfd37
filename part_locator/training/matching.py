"""Which slots answer for which part."""

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import Anchors
from part_locator.training.scenes import Targets

MAX_SIDE_RATIO = 2.2
_NEIGHBOURS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])


def match(targets: Targets, size: int, strides: tuple[int, ...], anchors: Anchors) -> tuple[Array, Array]:
    """Pairs of slot and target: anchors of about the part's size, in the four cells around its centre.

    Where parts cross and want the same slot, it goes to the one that it fits best.
    """
    sizes = np.array(anchors)
    misfit = np.abs(np.log(targets.size_wh[:, None, None] / sizes)).max(-1)
    best = misfit.min((1, 2), keepdims=True)
    target, head, anchor = np.nonzero((misfit < np.log(MAX_SIDE_RATIO)) | (misfit == best))

    cells_a_side = size // np.array(strides)
    first_slot = np.cumsum([0, *(cells_a_side**2 * sizes.shape[1])])
    position = (targets.center[target] + 0.5) / np.array(strides)[head, None] - 0.5
    cell = np.floor(position).astype(int)[:, None] + _NEIGHBOURS
    side = cells_a_side[head, None]
    slot = first_slot[head, None] + (cell[..., 1] * side + cell[..., 0]) * sizes.shape[1] + anchor[:, None]
    offset = np.abs(cell - position[:, None])
    # A slot's centre only nears the limit of its reach, so the farthest cell is left out.
    usable = ((cell >= 0) & (cell < side[..., None])).all(-1) & (offset.max(-1) < 0.9)
    cost = misfit[target, head, anchor][:, None] + offset.sum(-1) / 2

    order = np.argsort(cost[usable], kind="stable")
    slots, firsts = np.unique(slot[usable][order], return_index=True)
    return slots, np.broadcast_to(target[:, None], usable.shape)[usable][order][firsts]
