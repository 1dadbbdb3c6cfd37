"""Find the picture that a label file speaks of, however the tool laid its folders out."""

import re
from collections import defaultdict
from pathlib import Path, PureWindowsPath

from part_locator.datasets.formats.sheets import Sheet, tidy_name
from part_locator.datasets.labels import Split
from part_locator.errors import PartLocatorError
from part_locator.sources.pictures import PICTURE_SUFFIXES

LABEL_FOLDERS = {"labels", "label", "labeltxt", "annotations", "annotation"}
_PICTURE_FOLDERS = {"images", "image", "img", "imgs", "jpegimages", "photos", "."}
_SPLIT = re.compile(r"(?:obj_|instances_)?(?:(train)(?:ing)?|(val)(?:id|idation)?|(test)(?:ing)?)(?:\d{4}|_data)?")

Place = frozenset[str]  # The folders above a file, but for those that only say what kind of file it is.


def split_named(name: str) -> Split | None:
    match = _SPLIT.fullmatch(name.lower())
    return match and ("train" if match[1] else "val" if match[2] else "test")


def split_of(place: Place) -> Split | None:
    return "test" if "test" in place else "val" if "val" in place else "train" if "train" in place else None


def key_of(name: str) -> str:
    """A picture's name without folders or extension. Tools store Windows paths, and may leave the extension out."""
    path = PureWindowsPath(name)
    return tidy_name(path.stem if path.suffix.lower() in PICTURE_SUFFIXES else path.name).casefold()


class Pictures:
    def __init__(self, root: Path, paths: list[Path]) -> None:
        self.paths, self._root = paths, root
        self.places = {path: self.place_of(path.parent) for path in paths}
        self._by_key: dict[str, list[Path]] = defaultdict(list)
        self._by_key_and_place: dict[tuple[str, Place], list[Path]] = defaultdict(list)
        for path, place in self.places.items():
            self._by_key[key := key_of(path.name)].append(path)
            self._by_key_and_place[key, place].append(path)

    def has_stem(self, stem: str) -> bool:
        return key_of(stem) in self._by_key

    def place_of(self, folder: Path, named: str = "", *more: str) -> Place:
        """The place of a folder of the set, or of the file that is `named` from there."""
        parts = (*folder.parts[len(self._root.parts) :], *PureWindowsPath(named).parts[:-1], *filter(None, more))
        names = frozenset(split_named(part) or tidy_name(part).casefold() for part in parts)
        return names - LABEL_FOLDERS - _PICTURE_FOLDERS

    def place_of_sheet(self, sheet: Sheet) -> Place:
        if sheet.line is None:
            return self.place_of(sheet.file.parent)
        return self.place_of(sheet.file.parent, sheet.picture, sheet.subset or split_named(sheet.file.stem) or "")

    def nearest(self, key: str, place: Place) -> list[Path]:
        """The pictures of this name whose place is most like `place`, and not in another split."""
        if exact := self._by_key_and_place.get((key, place)):
            return exact
        split = split_of(place)
        allowed = [
            path for path in self._by_key.get(key, []) if not split or split_of(self.places[path]) in {split, None}
        ]
        least = min((self.distance(path, place) for path in allowed), default=0)
        return [path for path in allowed if self.distance(path, place) == least]

    def distance(self, path: Path, place: Place) -> int:
        return len(self.places[path] ^ place)

    def find(self, sheet: Sheet) -> Path | None:
        """A file of one photo goes by its own name first: users rename the pair, and leave the name within it."""
        place, own_name = self.place_of_sheet(sheet), [sheet.file.stem] if sheet.line is None else []
        for name in (*own_name, sheet.picture):
            if found := self.nearest(key_of(name), place):
                named = [path for path in found if path.name == PureWindowsPath(sheet.picture).name]
                beside = [path for path in named or found if path.parent == sheet.file.parent]
                first, *others = beside or named or found
                if others:
                    raise PartLocatorError(f"could belong to {first} or to {others[0]}; rename or remove one")
                return first
        return None
