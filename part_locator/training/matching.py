"""Which slots answer for which part."""

import numpy as np

from part_locator.arrays import Array
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Targets
from part_locator.training.sizes import Priors, lean_of

_NEIGHBOURS = np.array([[0, 0], [1, 0], [0, 1], [1, 1]])
MAX_LEAN_DIFFERENCE = 0.8
NEIGHBOUR_REACH = 0.9  # A slot's centre only nears the limit of its reach, so the farthest cell is left out.


def match(targets: Targets, size: int, strides: tuple[int, ...], priors: Priors, recipe: Recipe) -> tuple[Array, Array]:
    """Pairs of slot and target: anchors of about the part's size and lean, in the cells around its centre.

    Where parts cross and want the same slot, it goes to the one that it fits best.
    """
    misfit = _misfit(targets, priors, recipe)
    target, head, anchor = np.nonzero((misfit < 1) | (misfit == misfit.min((1, 2), keepdims=True)))

    per_head, cells_a_side = misfit.shape[2], size // np.array(strides)
    first_slot = np.cumsum([0, *(cells_a_side**2 * per_head)])
    position = (targets.center[target] + 0.5) / np.array(strides)[head, None] - 0.5
    cell = np.floor(position).astype(int)[:, None] + _NEIGHBOURS
    side = cells_a_side[head, None]
    slot = first_slot[head, None] + (cell[..., 1] * side + cell[..., 0]) * per_head + anchor[:, None]
    offset = np.abs(cell - position[:, None])
    reach = NEIGHBOUR_REACH if recipe.neighbour_cells else 0.5
    usable = ((cell >= 0) & (cell < side[..., None])).all(-1) & (offset.max(-1) <= reach)
    if recipe.max_offset:
        # A coarse cell between two parts would learn a box between them. A part keeps its nearest cell in any case.
        offset_px = np.where(usable, offset.max(-1) * np.array(strides)[head, None], np.inf)
        nearest = np.full(len(misfit), np.inf)
        np.minimum.at(nearest, target, offset_px.min(1))
        usable &= offset_px <= np.maximum(recipe.max_offset * targets.size_wh.max(1), nearest)[target, None]
    cost = misfit[target, head, anchor][:, None] + offset.sum(-1) / 2

    order = np.argsort(cost[usable], kind="stable")
    slots, firsts = np.unique(slot[usable][order], return_index=True)
    return slots, np.broadcast_to(target[:, None], usable.shape)[usable][order][firsts]


def _misfit(targets: Targets, priors: Priors, recipe: Recipe) -> Array:
    """(targets, heads, anchors). Below 1 is a match."""
    anchors, sizes = np.array(priors.anchors), targets.size_wh[:, None, None]
    if recipe.matching == "ratio":
        by_size = np.abs(np.log(sizes / anchors)).max(-1) / np.log(recipe.max_side_ratio)
    else:
        shared = np.minimum(sizes, anchors).prod(-1)
        by_size = np.log(shared / (sizes.prod(-1) + anchors.prod(-1) - shared)) / np.log(recipe.min_anchor_iou)
    return np.maximum(by_size, np.abs(lean_of(targets.shape)[:, None, None] - priors.leans) / MAX_LEAN_DIFFERENCE)
