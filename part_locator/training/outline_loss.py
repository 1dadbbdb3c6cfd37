"""What an upright box says of an outline: nothing lies outside it, and each of its rows and columns holds something.

Parts lie at all angles across a set, so this pins the hull in every direction.
"""

import torch
from torch import Tensor
from torch.nn import functional

from part_locator.training.outline_crops import CropBatch

BANDS = 12
HULL_WEIGHT = 6.0
ESTIMATED_HULL_WEIGHT = 1.0
SIDE_WEIGHT = 1.2
STRAY_WEIGHT = 2.0  # Against falling short of a side. Above 1, because a hull errs outwards.
ALIGNED_WEIGHT = 4.0
GHOST_WEIGHT = 4.0
_NOTHING = -1e4


def outline_loss(logits: Tensor, batch: CropBatch, has_estimates: bool) -> Tensor:
    to_box, slack, mask, is_exact, is_ghost = (field.float() for field in batch[1:])
    logits = logits.float()
    hull_losses = functional.binary_cross_entropy_with_logits(logits, mask, reduction="none").mean((1, 2))
    weak_losses = _box_losses(logits, to_box, slack) + has_estimates * ESTIMATED_HULL_WEIGHT * hull_losses
    losses = torch.where(is_exact > 0, 3 * HULL_WEIGHT * hull_losses, weak_losses)
    return torch.where(is_ghost > 0, GHOST_WEIGHT * hull_losses, losses).mean()


def _box_losses(logits: Tensor, to_box: Tensor, slack: Tensor) -> Tensor:
    count, height, width = logits.shape
    y, x = torch.meshgrid(*(torch.arange(side, device=logits.device) for side in (height, width)), indexing="ij")
    position = to_box @ torch.stack([x, y, torch.ones_like(x)]).flatten(1).to(to_box)  # (N, 2, pixels)
    half_pixel = to_box[:, :, :2].abs().amax(2, keepdim=True) / 2
    beyond = position.abs() > 1 + half_pixel
    outside = beyond.any(1, keepdim=True)

    # Along each of the box's axes: beyond it, a band as thin as a pixel at its side, BANDS within, and so out again.
    inner = (1 - half_pixel - 2 * slack[:, None, None]).clamp(min=0.1)
    band = ((position / inner + 1) * BANDS / 2).floor().clamp(-1, BANDS).long() + 2
    band = torch.where(beyond, torch.where(position < 0, 0, BANDS + 3), band)
    values = torch.where(outside & ~beyond, _NOTHING, logits.reshape(count, 1, -1))
    peaks = values.new_full((count, 2, BANDS + 4), _NOTHING).scatter_reduce(2, band, values, "amax")

    missing = functional.softplus(-peaks) * (peaks > _NOTHING)
    stray = functional.softplus(peaks[..., [0, -1]]).mean((1, 2))
    spilled = (functional.softplus(logits.flatten(1)) * outside[:, 0]).mean(1)
    sides = missing[..., [1, -2]].mean((1, 2)) + STRAY_WEIGHT * stray
    return (
        missing[..., 2:-2].mean((1, 2))
        + SIDE_WEIGHT * (1 + ALIGNED_WEIGHT * _alignment(to_box)) * sides
        + HULL_WEIGHT * spilled
    )


def _alignment(to_box: Tensor) -> Tensor:
    """Near 1 where the crop lies along its box's sides. Only there does a box give the part's own length and width."""
    straight, crossed = (to_box[:, 0, 0] * to_box[:, 1, 1]).abs(), (to_box[:, 0, 1] * to_box[:, 1, 0]).abs()
    return ((straight - crossed) / (straight + crossed)) ** 8
