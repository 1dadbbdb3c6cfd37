"""The detector's loss: CIoU, objectness, class and rough shape."""

import math

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from part_locator.detection.decode import BOX, FIRST_CLASS, OBJECTNESS, SHAPE, Anchors, decode_boxes, slot_table
from part_locator.training.matching import match
from part_locator.training.scenes import Targets

BOX_WEIGHT = 3.0
SHAPE_WEIGHT = 1.0
CLASS_WEIGHT = 2.0
CUT_PART_CLASS_WEIGHT = 0.25  # Half a screw does not show how long it is.


def complete_iou(center: Tensor, size: Tensor, true_center: Tensor, true_size: Tensor) -> Tensor:
    """IoU, less penalties for the distance between centres and for the difference in aspect (Zheng et al., 2020)."""
    lows = torch.stack([center - size / 2, true_center - true_size / 2])
    highs = torch.stack([center + size / 2, true_center + true_size / 2])
    shared = (highs.amin(0) - lows.amax(0)).clamp(min=0).prod(1)
    iou = shared / (size.prod(1) + true_size.prod(1) - shared)
    distance = (center - true_center).square().sum(1) / (highs.amax(0) - lows.amin(0)).square().sum(1)
    aspect = (2 / math.pi * (torch.atan2(*size.clamp(min=1e-3).T) - torch.atan2(*true_size.T))).square()
    return iou - distance - aspect * (aspect / (1 - iou + aspect + 1e-7)).detach()


def detector_loss(
    output: Tensor, batch: list[Targets], size: int, strides: tuple[int, ...], anchors: Anchors
) -> Tensor:
    slots, targets = zip(*(match(scene, size, strides, anchors) for scene in batch), strict=True)
    slot = np.concatenate(slots)
    scene = np.repeat(np.arange(len(batch)), list(map(len, slots)))
    center, size_wh, shape, class_id, visible = (
        torch.tensor(np.concatenate([values[chosen] for values, chosen in zip(field, targets, strict=True)]))
        .float()
        .to(output.device)
        for field in zip(*batch, strict=True)
    )

    rows = output[scene, slot].float()
    table = torch.tensor(slot_table(size, size, strides, anchors)[slot], device=output.device)
    overlap = complete_iou(*decode_boxes(rows[:, BOX].sigmoid(), table), center, size_wh)
    objectness = output[..., OBJECTNESS].float()
    present = torch.zeros_like(objectness)
    present[scene, slot] = 0.5 + 0.5 * overlap.detach().clamp(min=0)
    class_losses = functional.cross_entropy(rows[:, FIRST_CLASS:], class_id.long(), reduction="none")

    total = (
        functional.binary_cross_entropy_with_logits(objectness, present, reduction="sum")
        + BOX_WEIGHT * (1 - overlap).sum()
        + SHAPE_WEIGHT * functional.smooth_l1_loss(rows[:, SHAPE], shape, reduction="sum", beta=0.1)
        + CLASS_WEIGHT * (class_losses * torch.where(visible > 0.85, 1, CUT_PART_CLASS_WEIGHT)).sum()
    )
    return total / max(len(slot), 4 * len(batch))
