"""Classes that are kinds of other classes, as in YOLO9000's WordTree. Plain classes are a tree of roots alone.

The detector gives a logit for each class. A softmax among siblings gives each one's chance if the part is of their
parent's class, and the product along its path gives its own.
"""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import numpy as np

from part_locator.arrays import Array
from part_locator.errors import PartLocatorError

MAX_CLASSES, MAX_DEPTH = 2000, 32
SURE_CHANCE = 0.8  # Well above a half, which one of two siblings always reaches.

Value = TypeVar("Value")


class ClassTree:
    def __init__(self, classes: Sequence[str], parents: Mapping[str, str]) -> None:
        if len(classes) > MAX_CLASSES:
            raise PartLocatorError(f"there are {len(classes):,} classes, and the limit is {MAX_CLASSES:,}")
        self.classes, self.parents = tuple(classes), dict(parents)
        places = {name: index for index, name in enumerate(classes)}
        if unknown := sorted({*parents, *parents.values()} - places.keys()):
            raise PartLocatorError(f"the tree of classes has {unknown[0]!r}, which is no class")
        parent_ids = np.array([places[parents[name]] if name in parents else -1 for name in classes])
        self.siblings = (parent_ids[:, None] == parent_ids).astype(np.float32)  # Each is its own sibling too.
        self.paths = np.eye(len(classes), dtype=np.float32)  # Each row marks a class and its ancestors.
        for row, name in zip(self.paths, classes, strict=True):
            row[[places[each] for each in self.path_to(name)[:-1]]] = 1
        self._depths = self.paths.sum(1)

    def path_to(self, name: str) -> list[str]:
        """From its root to itself."""
        path = [name]
        while path[0] in self.parents:
            if len(path) == MAX_DEPTH:
                raise PartLocatorError(f"{name!r} is a kind of itself, or lies over {MAX_DEPTH} classes deep")
            path.insert(0, self.parents[path[0]])
        return path

    def kinds_of(self, name: str) -> list[str]:
        """Itself, and all that lie below it."""
        return [self.classes[index] for index in np.flatnonzero(self.paths[:, self.classes.index(name)])]

    def handed_down(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """A class that has no value takes that of its nearest ancestor."""
        return {name: values[each] for name in self.classes for each in self.path_to(name) if each in values}

    def chances(self, logits: Array) -> Array:
        """From (N, classes) logits, the chance that each part is of each class."""
        logits = np.maximum(logits - logits.max(1, keepdims=True), -600)
        return np.exp((logits - np.log(np.exp(logits) @ self.siblings)) @ self.paths.T)

    def deepest_sure(self, chances: Array) -> Array:
        """Or the likeliest root, where it is sure of none."""
        return (chances + self._depths * (chances >= SURE_CHANCE)).argmax(1)
