"""The meaning of the networks' output, for locating and for training.

The detector gives one row for each slot, that is, each anchor of each cell of each head. Beside YOLO's upright box,
objectness and classes, a row holds the part's rough *shape* (see `geometry.rough`).
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.class_tree import ClassTree

BOX = slice(0, 4)
SHAPE = slice(4, 7)
OBJECTNESS = 7
FIRST_CLASS = 8
SURE_OUTLINE = 0.85  # Even a sure outline has a soft rim.

Anchors = tuple[tuple[tuple[float, float], ...], ...]  # Widths and heights in input pixels, for each head.


class Coding(NamedTuple):
    """How the BOX columns stand for a box."""

    reach: Any = 2.0  # The width, in cells, of the square in which a centre can lie. One for all, or a column.
    is_exponential: bool = False  # A size is the anchor's times e to the output, or else at most four times it.


WIDE = Coding()  # A centre reaches half a cell past its own, which is YOLOv4's cure for grid sensitivity.
DIRECT = Coding(1.0, True)  # YOLOv2's direct location prediction.


def coding_for(is_direct: bool) -> Coding:
    return DIRECT if is_direct else WIDE


class Heads(NamedTuple):
    """All that it takes to read a detector's output."""

    strides: tuple[int, ...]
    anchors: Anchors
    coding: Coding
    tree: ClassTree


class Candidates(NamedTuple):
    center: Array  # (N, 2), of the upright box
    size_wh: Array  # (N, 2)
    shape: Array  # (N, 3)
    objectness: Array  # (N,)
    class_probabilities: Array  # (N, classes)


@lru_cache(maxsize=8)
def slot_table(height: int, width: int, strides: tuple[int, ...], anchors: Anchors) -> Array:
    """Cell x, cell y, stride, anchor width and anchor height for each row of the output."""
    tables = []
    for stride, sizes in zip(strides, anchors, strict=True):
        y, x, anchor = np.indices((height // stride, width // stride, len(sizes))).reshape(3, -1)
        tables.append(np.column_stack([x, y, np.full(len(x), stride), np.array(sizes)[anchor]]))
    return np.concatenate(tables).astype(np.float32)


def decode_boxes(activated: Any, slots: Any, coding: Coding) -> tuple[Any, Any]:
    """Centres and sizes from the sigmoid of the BOX columns. Takes numpy arrays or torch tensors."""
    center, size = (
        (coding.reach * (activated[:, :2] - 0.5) + 0.5 + slots[:, :2]) * slots[:, 2:3] - 0.5,
        activated[:, 2:],
    )
    return center, (size / (1 - size + 1e-7) if coding.is_exponential else (2 * size) ** 2) * slots[:, 3:]


def logit(chance: float) -> float:
    return math.log(chance / max(1 - chance, 1e-9))


def finite(chosen: Array, output: Array) -> tuple[Array, Array]:
    """Without the slots whose rows have overflowed, as they may in half precision."""
    is_finite = np.isfinite(output)
    return (chosen, output) if is_finite.all() else (chosen[is_finite.all(1)], output[is_finite.all(1)])


def decode(output: Array, slots: Array, pixel_size: Array, heads: Heads) -> Candidates:
    """Rows of the detector's output and of `slot_table`, in the frame's pixels."""
    rows = output.astype(np.float64)
    activated = sigmoid(rows[:, :FIRST_CLASS])
    center, size_wh = decode_boxes(activated[:, BOX], slots, heads.coding)
    return Candidates(
        (center + 0.5) * pixel_size - 0.5,
        np.maximum(size_wh, 1) * pixel_size,
        rows[:, SHAPE],
        activated[:, OBJECTNESS],
        heads.tree.chances(rows[:, FIRST_CLASS:]),
    )


def outline_support(logits: Array) -> Array:
    """From 0 to 1 for each outline. It is faint where the crop fits no one part, as between two neighbours."""
    chance = sigmoid(logits[:, ::2]).reshape(len(logits), -1)
    return np.minimum(np.einsum("ij,ij->i", chance, chance) / (SURE_OUTLINE * chance.sum(1) + 1e-6), 1)


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)
