"""Detect as Darknet does, so that an imported model gives the boxes and scores that its users know."""

import cv2
import numpy as np
from pydantic import PositiveFloat, PositiveInt

from part_locator.arrays import Array
from part_locator.detection.decode import DIRECT, FIRST_CLASS, Heads, decode, finite, logit, sigmoid, slot_table
from part_locator.detection.detect import Network
from part_locator.detection.suppress import Detections, boxes_in_frame, lie_in_frame
from part_locator.pyramid import Pyramid
from part_locator.settings import Strict

SAME_IOU = 0.45
LETTERBOX_GREY = 127


class Darknet(Strict):
    """What its cfg file said."""

    size_wh: tuple[PositiveInt, PositiveInt]
    letterbox: bool  # Otherwise a frame is stretched to that size.
    reaches: tuple[PositiveFloat, ...]  # Each head's scale_x_y.
    softmax: bool  # Otherwise each class has a sigmoid of its own.


def detect_as_darknet(frame: Pyramid, network: Network, heads: Heads, darknet: Darknet, threshold: float) -> Detections:
    image, corner, pixel_size = _fit(frame, darknet)
    chosen, rows = finite(*network(image, logit(threshold)))
    slots_a_head = [image[::stride, ::stride, 0].size * len(each) for stride, each in zip(*heads[:2], strict=True)]
    reach = np.array(darknet.reaches)[np.searchsorted(np.cumsum(slots_a_head), chosen, "right"), None]
    slots = slot_table(*image.shape[:2], heads.strides, heads.anchors)[chosen]
    found = decode(rows, slots, pixel_size, heads._replace(coding=DIRECT._replace(reach=reach)))
    chances = found.class_probabilities if darknet.softmax else sigmoid(rows[:, FIRST_CLASS:])
    class_id, score = chances.argmax(1), found.objectness * chances.max(1)

    center, frame_wh = found.center - corner * pixel_size, (frame.width, frame.height)
    boxes_xywh = np.hstack([center - found.size_wh / 2, found.size_wh])
    kept = _suppress(boxes_xywh, class_id, score * lie_in_frame(center, frame_wh), threshold)
    center, size_wh = center[kept], found.size_wh[kept]
    upright = np.column_stack([center, size_wh, np.zeros(len(kept))])
    return Detections(class_id[kept], score[kept], boxes_in_frame(center, size_wh, frame_wh), upright)


def _fit(frame: Pyramid, darknet: Darknet) -> tuple[Array, Array, Array]:
    """The network's input, the frame's corner in it, and the frame's pixels to one of its own."""
    size_wh, frame_wh = np.array(darknet.size_wh), np.array([frame.width, frame.height])
    inner = np.maximum(frame_wh * (size_wh / frame_wh).min(), 1).round().astype(int) if darknet.letterbox else size_wh
    (left, top), (right, bottom) = ((size_wh - inner) // 2).tolist(), ((size_wh - inner + 1) // 2).tolist()
    fitted = cv2.resize(frame.image, inner.tolist())
    padded = cv2.copyMakeBorder(fitted, top, bottom, left, right, cv2.BORDER_CONSTANT, value=(LETTERBOX_GREY,) * 3)
    return padded, np.array([left, top]), frame_wh / inner


def _suppress(boxes_xywh: Array, class_id: Array, score: Array, threshold: float) -> Array:
    """The indices that are left, best first. Each class is suppressed alone."""
    kept = [np.zeros(0, int)]
    for each in np.unique(class_id[score >= threshold]):
        own = np.flatnonzero((class_id == each) & (score >= threshold))
        kept.append(own[np.ravel(cv2.dnn.NMSBoxes(boxes_xywh[own].tolist(), score[own].tolist(), 0, SAME_IOU))])
    indices = np.concatenate(kept)
    return indices[np.argsort(-score[indices], kind="stable")]
