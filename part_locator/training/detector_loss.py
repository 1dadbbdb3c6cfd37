"""The detector's batches and its loss: overlap, objectness, class and rough shape."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from part_locator.arrays import Array
from part_locator.detection.decode import BOX, FIRST_CLASS, OBJECTNESS, SHAPE, Coding, decode_boxes, slot_table
from part_locator.training.class_loss import ClassLoss
from part_locator.training.matching import match
from part_locator.training.named import Laid
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Targets
from part_locator.training.sizes import Priors

BOX_WEIGHT = 3.0
SHAPE_WEIGHT = 1.0
CLASS_WEIGHT = 2.0
NAMED_WEIGHT, NAMED_SLOTS = 48.0, 12  # A box has many slots, and a batch has far more boxes than named photos.
CUT_PART_CLASS_WEIGHT = 0.25  # Half a screw does not show how long it is.


class SceneBatch(NamedTuple):
    """Arrays when it is drawn, and tensors when it is learned from."""

    images: Any  # (N, H, W, 3)
    index: Any  # (M, 3): the scene, the slot and the class of each slot that answers for a part
    table: Any  # (M, 13): that slot's row of `slot_table`; the part's centre, size, shape and visible share
    is_boxed: Any  # (N,): all of the scene's parts are known. The others show named photos.
    named: Any  # (K, 2): the scene and the class of each named photo
    nearness: Any  # (K, slots), as `Laid.nearness`


def batch_of(
    scenes: Sequence[tuple[Array, Targets]],
    strides: tuple[int, ...],
    priors: Priors,
    recipe: Recipe,
    laid: Sequence[list[Laid]] = (),
) -> SceneBatch:
    """The first scenes have had the named photos of `laid` put over their own parts."""
    size = len(scenes[0][0])
    all_slots = slot_table(size, size, strides, priors.anchors)
    index, table = [np.zeros((0, 3), int)], [np.zeros((0, 13))]
    for scene, (_, targets) in enumerate(scenes[len(laid) :], len(laid)):
        slots, chosen = match(targets, size, strides, priors, recipe)
        center, size_wh, shape, class_id, visible = (values[chosen] for values in targets)
        index.append(np.column_stack([np.full(len(slots), scene), slots, class_id]))
        table.append(np.column_stack([all_slots[slots], center, size_wh, shape, visible]))
    return SceneBatch(
        np.array([image for image, _ in scenes]),
        np.concatenate(index),
        np.concatenate(table).astype(np.float32),
        np.arange(len(scenes)) >= len(laid),
        np.array([(scene, each.class_id) for scene, own in enumerate(laid) for each in own], int).reshape(-1, 2),
        np.array([each.nearness(all_slots) for own in laid for each in own], np.float32).reshape(-1, len(all_slots)),
    )


def box_overlap(kind: str, center: Tensor, size: Tensor, true_center: Tensor, true_size: Tensor) -> Tensor:
    """IoU less a penalty: GIoU's for the empty share of the joint bounds (Rezatofighi et al., 2019), DIoU's for the
    distance between centres, or CIoU's for that and the difference in aspect (both Zheng et al., 2020)."""
    lows = torch.stack([center - size / 2, true_center - true_size / 2])
    highs = torch.stack([center + size / 2, true_center + true_size / 2])
    shared, joint = _area((highs.amin(0) - lows.amax(0)).clamp(min=0)), highs.amax(0) - lows.amin(0)
    union = _area(size) + _area(true_size) - shared
    iou = shared / union
    if kind == "giou":
        return iou - 1 + union / _area(joint)
    distance = (center - true_center).square().sum(1) / joint.square().sum(1)
    if kind == "diou":
        return iou - distance
    aspect = (2 / math.pi * (torch.atan2(*size.clamp(min=1e-3).T) - torch.atan2(*true_size.T))).square()
    return iou - distance - aspect * (aspect / (1 - iou + aspect + 1e-7)).detach()


def _area(size: Tensor) -> Tensor:
    return size[:, 0] * size[:, 1]  # The gradient of prod() waits for a GPU, to look for zeros.


def detector_loss(output: Tensor, batch: SceneBatch, recipe: Recipe, coding: Coding, class_loss: ClassLoss) -> Tensor:
    scene, slot, class_id = batch.index.T
    slots, center, size_wh, shape, visible = batch.table.split([5, 2, 2, 3, 1], 1)
    rows = output[scene, slot].float()
    overlap = box_overlap(recipe.box_loss, *decode_boxes(rows[:, BOX].sigmoid(), slots, coding), center, size_wh)
    objectness = output[..., OBJECTNESS].float()
    present = torch.zeros_like(objectness)
    present[scene, slot] = 0.5 + 0.5 * overlap.detach().clamp(min=0)
    class_losses = class_loss(rows[:, FIRST_CLASS:], class_id)

    total = (
        (recipe.objectness_weight or 1)
        * functional.binary_cross_entropy_with_logits(
            objectness, present, batch.is_boxed[:, None].float(), reduction="sum"
        )
        + BOX_WEIGHT * (1 - overlap).sum()
        + SHAPE_WEIGHT * functional.smooth_l1_loss(rows[:, SHAPE], shape, reduction="sum", beta=0.1)
        + CLASS_WEIGHT * (class_losses * torch.where(visible[:, 0] > 0.85, 1, CUT_PART_CLASS_WEIGHT)).sum()
    )
    if len(batch.named):
        total = total + NAMED_WEIGHT * _named_loss(output, batch, class_loss)
    return total / max(len(slot), 4 * len(output))


def _named_loss(output: Tensor, batch: SceneBatch, class_loss: ClassLoss) -> Tensor:
    """As in YOLO9000, the slots that most nearly see the named class learn it, and learn nothing of boxes."""
    scene, class_id = batch.named.T
    odds, slots = (output[scene, :, OBJECTNESS].detach().float().sigmoid() * batch.nearness).topk(NAMED_SLOTS)
    losses = class_loss(output[scene[:, None], slots, FIRST_CLASS:].float(), class_id[:, None])
    odds = odds * (-losses.detach() / 2).exp().clamp(min=0.1) + 1e-12
    return (odds / odds.sum(1, keepdim=True) * losses).sum()
