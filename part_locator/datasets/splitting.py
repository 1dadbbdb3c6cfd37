"""Split a set by seed. Near-duplicates stay on one side, or they would flatter the figures."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache

import cv2
import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.labels import Photo, Split
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons

RATIOS = {"8:2": {"val": 0.2}, "8:1:1": {"val": 0.1, "test": 0.1}}
MIN_LAYOUT_LIKENESS = 0.7
MIN_LOOK_LIKENESS = 0.9
MAX_NEIGHBOURS = 4  # Each photo is compared with the few most like it. Groups still chain through them.
_GRID = 16
_BLOCK = 512
_COPY = re.compile(r"(.+)\.(?:rf\.[0-9a-f]{32}|aug\d+)")  # Roboflow's augmented copies, and those of `convert`.

_log = logging.getLogger(__name__)


def with_splits(photos: list[Photo], ratio: str = "8:2", seed: int = 0, most: float = np.inf) -> list[Photo]:
    """The photos with a split each. In a set that has splits, those outside them are for training.

    `most` limits the photos of each held-out split.
    """
    if ratio not in RATIOS:
        raise PartLocatorError(f"the split must be {' or '.join(RATIOS)}, not {ratio!r}")
    if any(photo.split for photo in photos):
        return [photo._replace(split=photo.split or "train") for photo in photos]
    groups = near_duplicates(photos)
    groups = [groups[index] for index in np.random.default_rng(seed).permutation(len(groups))]
    splits: list[Split] = ["train"] * len(photos)
    # Training keeps most of each class.
    spare = {class_id: count // 2 for class_id, count in _class_counts(photos).items()}
    for split in ("val", "test"):
        wanted = room = round(min(RATIOS[ratio].get(split, 0) * len(photos), most))
        for group in groups:
            if len(group) <= room and splits[group[0]] == "train":
                counts = _class_counts([photos[index] for index in group])
                if all(count <= spare[class_id] for class_id, count in counts.items()):
                    spare |= {class_id: spare[class_id] - count for class_id, count in counts.items()}
                    room -= len(group)
                    for index in group:
                        splits[index] = split
        if room > wanted / 2:
            _log.warning(
                "warning: the photos are so few or so alike that the %s split has %d, and not %d",
                split,
                wanted - room,
                wanted,
            )
    return [photo._replace(split=split) for photo, split in zip(photos, splits, strict=True)]


def near_duplicates(photos: Sequence[Photo]) -> list[list[int]]:
    """Groups of indices. Two photos are alike if both their labels' layouts and their thumbnails are, mirrored or not.

    Thumbnails alone would join all photos from a fixed camera. Layouts come first, so few photos need decoding.
    """
    leader = list(range(len(photos)))

    def find(index: int) -> int:
        while leader[index] != index:
            leader[index] = index = leader[leader[index]]
        return index

    originals: dict[object, int] = {}
    for index, photo in enumerate(photos):
        copy = _COPY.fullmatch(photo.path.stem)
        for key in (photo.path.parent / (copy[1] if copy else photo.path.stem), photo.fingerprint()):
            leader[find(index)] = find(originals.setdefault(key, index))

    look = cache(lambda index: _look(photos[index]))
    for first, second, mirror in _alike_layouts(np.array([_layout(photo) for photo in photos])):
        if find(first) != find(second) and (np.flip(look(first), mirror) * look(second)).sum() > MIN_LOOK_LIKENESS:
            leader[find(first)] = find(second)
    groups = defaultdict(list)
    for index in range(len(photos)):
        groups[find(index)].append(index)
    return list(groups.values())


def _class_counts(photos: list[Photo]) -> Counter[int]:
    return Counter(label.class_id for photo in photos for label in photo.labels)


def _layout(photo: Photo) -> Array:
    """A soft spot at each label's centre, signed by its class, so that other parts in the same places differ."""
    if not photo.labels:
        return np.full((_GRID, _GRID), 1 / _GRID, np.float32)
    centers = polygons.all_bounds([label.points for label in photo.labels]).reshape(-1, 2, 2).mean(1)
    spots = np.exp(-((centers[..., None] * _GRID - 0.5 - np.arange(_GRID)) ** 2))
    signs = np.array([(-1) ** label.class_id for label in photo.labels])
    return _standardized((spots[:, 1].T * signs) @ spots[:, 0])


def _look(photo: Photo) -> Array:
    mode = cv2.IMREAD_REDUCED_GRAYSCALE_8 if min(photo.size_wh) >= 8 * _GRID else cv2.IMREAD_GRAYSCALE
    if (grey := cv2.imdecode(np.frombuffer(photo.encoded(), np.uint8), mode)) is None:
        return np.zeros((_GRID, _GRID))  # Whatever needs its pixels reports it.
    return _standardized(cv2.resize(grey, (_GRID, _GRID), interpolation=cv2.INTER_AREA))


def _standardized(values: Array) -> Array:
    values = values - values.mean()
    return (values / max(np.linalg.norm(values), 1e-6)).astype(np.float32)


def _alike_layouts(layouts: Array) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """Pairs of photos, and the axes along which the first is to be mirrored."""
    rows = layouts.reshape(len(layouts), -1)
    for mirror in ((), (0,), (1,), (0, 1)):
        mirrored = np.flip(layouts, tuple(axis + 1 for axis in mirror)).reshape(rows.shape)
        for start in range(0, len(rows), _BLOCK):
            likeness = np.tril(mirrored[start : start + _BLOCK] @ rows[: start + _BLOCK].T, start - 1)
            for row in np.flatnonzero(likeness.max(1) > MIN_LAYOUT_LIKENESS).tolist():
                alike = np.flatnonzero(likeness[row] > MIN_LAYOUT_LIKENESS)
                for other in alike[np.argsort(likeness[row, alike], kind="stable")[-MAX_NEIGHBOURS:]].tolist():
                    yield start + row, other, mirror
