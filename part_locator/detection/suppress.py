"""Merge the slots that saw the same part.

Upright boxes of two crossing screws can coincide, so candidates are compared by their rough oriented shapes.
"""

from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.class_tree import ClassTree
from part_locator.detection.decode import Candidates
from part_locator.errors import PartLocatorError
from part_locator.geometry import rough

MAX_PARTS = 20_000
# Two candidates are one part when their differences, each divided by its limit, lie within the unit ball.
ALONG_LIMIT = 0.45  # of the length
ACROSS_LIMIT = 0.55  # of the width
ACROSS_LIMIT_BY_LENGTH = 0.02  # The centre of a long part is less sure.
LOG_LENGTH_LIMIT = 0.7
ELONGATION_LIMIT = 1.3
# The rough shape of a long part beside or across another is too fat, so rough shapes must agree more closely.
# What that leaves twice is merged once it is measured.
ROUGH_ELONGATION_LIMIT, ROUGH_NARROWING = 0.8, 0.5
_ONES = np.ones(5)


class Detections(NamedTuple):
    class_id: Array  # (N,)
    score: Array  # (N,), falling
    box_xyxy: Array  # (N, 4)
    rough: Array  # (N, 5), see `geometry.rough`


def suppress(candidates: Candidates, threshold: float, size_wh: tuple[int, int], tree: ClassTree) -> Detections:
    """One detection for each group of candidates: their weighted mean, if its centre lies in the frame."""
    group, leaders = _group(rough.from_shape(*candidates[:3]), candidates.objectness, is_rough=True)
    members = np.argsort(group, kind="stable")
    values = np.hstack([np.ones((len(group), 1)), *candidates[:3], candidates.class_probabilities])
    weighted = (values * candidates.objectness[:, None] ** 3)[members]
    sums = np.add.reduceat(weighted, np.searchsorted(group[members], np.arange(len(leaders))))
    means = sums[:, 1:] / sums[:, :1]

    score = candidates.objectness[leaders] * np.sqrt(means[:, 7:].max(1))
    in_frame = ((means[:, :2] > -0.5) & (means[:, :2] < np.array(size_wh) - 0.5)).all(1)
    kept = np.flatnonzero((score >= threshold) & in_frame)
    kept = kept[np.argsort(-score[kept], kind="stable")]
    center, size, shape, probabilities = means[kept, :2], means[kept, 2:4], means[kept, 4:7], means[kept, 7:]
    corners = np.clip(np.stack([center - size / 2, center + size / 2], 1), -0.5, np.array(size_wh) - 0.5)
    return Detections(
        tree.deepest_sure(probabilities), score[kept], corners.reshape(-1, 4), rough.from_shape(center, size, shape)
    )


def distinct(boxes: Array, score: Array, threshold: float) -> Array:
    """The indices, best first, of the oriented boxes that reach the threshold and repeat no better one."""
    leaders = _group(boxes, score, is_rough=False)[1]
    return leaders[score[leaders] >= threshold]


def _group(boxes: Array, score: Array, is_rough: bool) -> tuple[Array, Array]:
    """Each oriented box's group, and each group's surest member, best first."""
    by_x = np.argsort(boxes[:, 0], kind="stable")
    x, y, length, width, angle = boxes[by_x].T
    length, width, heading = np.maximum(length, 0.1), np.maximum(width, 0.1), np.exp(1j * angle)
    elongation = np.log(length / width) / (ROUGH_ELONGATION_LIMIT if is_rough else ELONGATION_LIMIT) * heading**2
    features = np.array([x, y, np.log(length) / LOG_LENGTH_LIMIT, elongation.real, elongation.imag, np.ones(len(x))])
    along, across = ALONG_LIMIT * length, ACROSS_LIMIT * width + ACROSS_LIMIT_BY_LENGTH * length
    if is_rough:
        across *= (width / length) ** ROUGH_NARROWING
    # Each box's matrix takes another's features to the differences between them, in units of the limits.
    compare = np.zeros((len(x), 5, 6))
    compare[:, 2:, 2:5] = np.eye(3)
    compare[:, 0, :2] = (heading.conj() / along).view(float).reshape(-1, 2)
    compare[:, 1, :2] = (1j * heading.conj() / across).view(float).reshape(-1, 2)
    compare[..., 5] = -np.einsum("nij,jn->ni", compare, features)
    # Only a band of the frame is searched for each part, which keeps crowded frames quick.
    reach = np.maximum(along, across)
    starts, ends = np.searchsorted(x, x - reach).tolist(), np.searchsorted(x, x + reach).tolist()

    group = [-1] * len(x)
    leaders: list[int] = []
    for index in np.argsort(-score[by_x], kind="stable").tolist():
        if group[index] < 0:
            start = starts[index]
            differences = compare[index].dot(features[:, start : ends[index]])
            for member in (_ONES.dot(differences * differences) < 1).nonzero()[0].tolist():
                if group[start + member] < 0:
                    group[start + member] = len(leaders)
            leaders.append(index)
            if len(leaders) > MAX_PARTS:
                raise PartLocatorError(f"the frame shows more than the limit of {MAX_PARTS:,} parts")
    return np.array(group, int)[np.argsort(by_x)], by_x[leaders]
