"""Merge the slots that saw the same part.

Upright boxes of two crossing screws can coincide, so candidates are compared by their rough oriented shapes.
"""

from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import Candidates
from part_locator.geometry import rough
from part_locator.geometry.angles import axes

# Two candidates are one part when their differences, each divided by its limit, lie within the unit ball.
ALONG_LIMIT = 0.45  # of the length
ACROSS_LIMIT = 0.55  # of the width
ACROSS_LIMIT_BY_LENGTH = 0.02  # The centre of a long part is less sure.
LOG_LENGTH_LIMIT = 0.7
ELONGATION_LIMIT = 1.3


class Detections(NamedTuple):
    class_id: Array  # (N,)
    score: Array  # (N,), falling
    box_xyxy: Array  # (N, 4)
    rough: Array  # (N, 5), see `geometry.rough`


def suppress(candidates: Candidates, threshold: float, size_wh: tuple[int, int]) -> Detections:
    """One detection for each group of candidates: their weighted mean, if its centre lies in the frame."""
    group, leaders = _group(rough.from_shape(*candidates[:3]), candidates.objectness)
    weight = candidates.objectness[:, None] ** 3
    values = np.hstack([weight, *(weight * field for field in candidates[:3]), weight * candidates.class_probabilities])
    sums = np.zeros((len(leaders), values.shape[1]))
    np.add.at(sums, group, values)
    means = sums[:, 1:] / sums[:, :1]

    score = candidates.objectness[leaders] * np.sqrt(means[:, 7:].max(1))
    in_frame = ((means[:, :2] > -0.5) & (means[:, :2] < np.array(size_wh) - 0.5)).all(1)
    kept = np.flatnonzero((score >= threshold) & in_frame)
    kept = kept[np.argsort(-score[kept], kind="stable")]
    center, size, shape, probabilities = means[kept, :2], means[kept, 2:4], means[kept, 4:7], means[kept, 7:]
    corners = np.clip(np.stack([center - size / 2, center + size / 2], 1), -0.5, np.array(size_wh) - 0.5)
    return Detections(
        probabilities.argmax(1), score[kept], corners.reshape(-1, 4), rough.from_shape(center, size, shape)
    )


def distinct(boxes: Array, score: Array, threshold: float) -> Array:
    """The indices, best first, of the oriented boxes that reach the threshold and repeat no better one."""
    leaders = _group(boxes, score)[1]
    return leaders[score[leaders] >= threshold]


def _group(boxes: Array, score: Array) -> tuple[Array, Array]:
    """Each oriented box's group, and each group's surest member, best first."""
    by_x = np.argsort(boxes[:, 0], kind="stable")
    center, (length, width), angle = boxes[by_x, :2], np.maximum(boxes[by_x, 2:4], 0.1).T, boxes[by_x, 4]
    elongation = np.log(length / width) / ELONGATION_LIMIT * [np.cos(2 * angle), np.sin(2 * angle)]
    features = np.column_stack([center, np.log(length) / LOG_LENGTH_LIMIT, *elongation])
    limits = np.column_stack([ALONG_LIMIT * length, ACROSS_LIMIT * width + ACROSS_LIMIT_BY_LENGTH * length])
    whitening = np.tile(np.eye(5), (len(center), 1, 1))
    whitening[:, :2, :2] = axes(angle) / limits[:, None]
    # Only a band of the frame is searched for each part, which keeps crowded frames quick.
    starts, ends = np.searchsorted(center[:, 0], center[:, 0] + np.outer([-1, 1], limits.max(1)))

    group = np.full(len(center), -1)
    leaders: list[int] = []
    for index in np.argsort(-score[by_x], kind="stable").tolist():
        if group[index] < 0:
            band = slice(starts[index], ends[index])
            offsets = (features[band] - features[index]) @ whitening[index]
            group[band][(np.einsum("ij,ij->i", offsets, offsets) < 1) & (group[band] < 0)] = len(leaders)
            leaders.append(index)
    return group[np.argsort(by_x)], by_x[leaders]
