"""What a user says of classes beside the boxes: a tree of them, and folders of photos that carry only a class."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np

from part_locator.class_tree import ClassTree
from part_locator.datasets.labels import Label, Photo
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import read_text
from part_locator.geometry import polygons
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files, picture_size

MAX_TREE_BYTES = 1 << 20
_WHOLE = polygons.box_polygon(np.array([0, 0, 1, 1]))


def read_tree(path: Path, labelled: tuple[str, ...]) -> ClassTree:
    """Lines such as `fastener > screw > m4x20`. The labelled classes keep their numbers, and the others follow."""
    with blaming(f"tree {path}"):
        names, parents = dict.fromkeys(labelled), dict[str, str]()
        for number, line in enumerate(read_text(path, MAX_TREE_BYTES).splitlines(), 1):
            if not line.strip() or line.lstrip().startswith("#"):
                continue
            if not all(path_down := [name.strip() for name in line.split(">")]) or len(path_down) < 2:
                raise PartLocatorError(f"line {number} must have two or more names, with > between them")
            names |= dict.fromkeys(path_down)
            for parent, kind in pairwise(path_down):
                if parents.setdefault(kind, parent) != parent:
                    raise PartLocatorError(f"line {number}: {kind!r} is a kind of {parents[kind]!r} already")
        if not {*parents, *parents.values()} & set(labelled):
            raise PartLocatorError(f"names none of the labels' classes, which are {', '.join(labelled)}")
        return ClassTree(list(names), parents)


def read_named(folder: Path, classes: tuple[str, ...]) -> list[Photo]:
    """Each photo's class is the name of the folder that it lies in. Its one label spans it."""
    photos = []
    for path in list_files(folder, PICTURE_SUFFIXES):
        if path.parent.name not in classes:
            known = ", ".join(classes)
            raise PartLocatorError(f"{path.parent}: holds photos, but is named for no class of these: {known}")
        with blaming(path):
            photos.append(Photo(path, picture_size(path), [Label(classes.index(path.parent.name), _WHOLE, False)]))
    if not photos:
        raise PartLocatorError(f"--named {folder}: needs a folder of photos for each class")
    return photos


def check_learnable(tree: ClassTree, photos: list[Photo]) -> None:
    """A choice among siblings is learned only from photos of them. Without those, it would be sure and wrong."""
    labelled = {tree.classes[label.class_id] for photo in photos for label in photo.labels}
    shown = {each for name in labelled for each in tree.path_to(name)}
    kinds = Counter(tree.parents.values())
    for name, parent in tree.parents.items():
        if name not in shown:
            raise PartLocatorError(f"the tree has {name!r}, but no training label or named photo is of that class")
        if kinds[parent] == 1 and parent in labelled:
            raise PartLocatorError(
                f"the tree has {name!r} as the only kind of {parent!r}, so all of those would be called so;"
                " add its other kinds"
            )
