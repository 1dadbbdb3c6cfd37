"""What each file of a set's folder is: a picture, labels, class names, or a list of a split's photos."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path, PureWindowsPath
from typing import Any

from part_locator.datasets.formats import coco, cvat, dota, labelme, voc, yolo
from part_locator.datasets.formats.documents import read_json, read_lines, read_xml
from part_locator.datasets.formats.sheets import Reading
from part_locator.datasets.labels import Split
from part_locator.datasets.pairing import LABEL_FOLDERS, Pictures, key_of, split_named
from part_locator.datasets.problems import Problems
from part_locator.errors import PartLocatorError
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files

MAX_PHOTOS = 200_000
LABEL_SUFFIXES = {".txt", ".xml", ".json"}
_YAML_SUFFIXES = {".yaml", ".yml"}
_STARTS_WITH_A_NUMBER = re.compile(rb"\W*\d+\s+[\d.]")


class Folder:
    """`path` is the set's folder. It may also be its data.yaml, or the one label file to read."""

    def __init__(self, path: Path, problems: Problems) -> None:
        if not path.exists():
            raise PartLocatorError(f"{path}: no such file or folder")
        if path.is_file() and path.suffix.lower() not in LABEL_SUFFIXES | _YAML_SUFFIXES:
            raise PartLocatorError(f"{path}: is neither a folder nor a label file; unpack an archive first")
        self.root = path if path.is_dir() else path.parent
        if path.is_file() and self.root.name.lower() in LABEL_FOLDERS:
            self.root = self.root.parent
        self._problems = problems
        files = list_files(self.root, PICTURE_SUFFIXES | LABEL_SUFFIXES | _YAML_SUFFIXES | {".names", ".labels"})
        self.pictures = Pictures(self.root, [file for file in files if file.suffix.lower() in PICTURE_SUFFIXES])
        if len(self.pictures.paths) > MAX_PHOTOS:
            raise PartLocatorError(f"{path}: holds {len(self.pictures.paths)} pictures; the limit is {MAX_PHOTOS}")

        self.names: dict[Path, tuple[str, ...]] = {}  # By the file that lists them.
        self.names_for = cache(self._nearest_names)  # For the YOLO files of a folder.
        self.listed_splits: dict[Path, Split] = {}  # By picture.
        self.other_files: list[Path] = []
        self._label_files: list[Path] = []
        self._described_lists: set[Path] = set()
        descriptions = (
            [path]
            if path.suffix.lower() in _YAML_SUFFIXES
            else [file for file in files if file.suffix.lower() in _YAML_SUFFIXES]
        )
        if not descriptions and split_named(self.root.name) and (above := self.root.parent / "data.yaml").is_file():
            descriptions = [above]
        for file in sorted(descriptions, key=lambda file: file.name.lower() != "data.yaml"):
            with problems.at(file):
                self._take_description(file, yolo.read_description(file))
        for file in files:
            if file.suffix.lower() not in PICTURE_SUFFIXES | _YAML_SUFFIXES:
                with problems.at(file):
                    self._take(file, is_wanted=path.is_dir() or path in descriptions or file == path)

    def readings(self) -> Iterator[Reading]:
        """Text files in a folder that is for neither labels nor pictures are read only as a last resort."""
        picture_folders = {path.parent for path in self.pictures.paths}
        texts = [file for file in self._label_files if file.suffix.lower() == ".txt"]
        astray = {file for file in texts if file.parent not in picture_folders and not self._in_label_folder(file)}
        if not any(self.pictures.has_stem(file.stem) for file in set(texts) - astray):
            astray.clear()
        for file in self._label_files:
            with self._problems.at(file):
                if file not in astray and (reading := self._read(file)):
                    yield reading
                else:
                    self.other_files.append(file)

    def _take(self, file: Path, is_wanted: bool) -> None:
        is_list = file.suffix.lower() == ".txt" and not self.pictures.has_stem(file.stem)
        if yolo.is_name_list(file):
            self.names[file] = yolo.read_name_list(file)
        elif is_list and (split := split_named(file.stem)):
            self._list_split(file, split)
        elif file.suffix.lower() in LABEL_SUFFIXES and is_wanted and file not in self._described_lists:
            self._label_files.append(file)

    def _read(self, file: Path) -> Reading | None:
        if file.suffix.lower() == ".xml":
            root = read_xml(file)
            reader = {"annotation": voc.read, "annotations": cvat.read}.get(root.tag)
            return reader and reader(root, file, self._problems)
        if file.suffix.lower() == ".json":
            document = read_json(file)
            if isinstance(document, dict) and "shapes" in document:
                return labelme.read(document, file, self._problems)
            is_coco = isinstance(document, dict) and {"images", "categories"} <= document.keys()
            return coco.read(document, file, self._problems) if is_coco else None
        if not self.pictures.has_stem(file.stem):
            with file.open("rb") as stream:
                if not _STARTS_WITH_A_NUMBER.match(stream.read(64)):
                    return None
        lines = read_lines(file)
        if dota.is_dota(file, lines):
            return dota.read(lines, file, self._problems)
        return yolo.read(lines, file, self.names_for(file.parent), self._problems)

    def _in_label_folder(self, file: Path) -> bool:
        return any(part.lower() in LABEL_FOLDERS for part in file.parent.parts[len(self.root.parts) :])

    def _nearest_names(self, folder: Path) -> tuple[str, ...]:
        """The nearest list, because labelImg numbers each folder's classes afresh."""

        def nearness(listing: Path) -> tuple[bool, int]:
            return folder.is_relative_to(listing.parent), sum(map(folder.is_relative_to, listing.parents))

        return self.names[max(self.names, key=nearness)] if self.names else ()

    def _take_description(self, file: Path, description: dict[str, Any]) -> None:
        if "names" not in description:
            if file.name.lower() == "data.yaml":
                raise PartLocatorError("has no `names`")
            return
        self.names[file] = yolo.described_names(description)
        for key, places in description.items():
            if split := split_named(key):
                for place in places if isinstance(places, list) else [places]:
                    self._describe_split(PureWindowsPath(str(place)).parts, split)

    def _describe_split(self, parts: tuple[str, ...], split: Split) -> None:
        """The longest end of the path that lies in this folder counts, since the rest is of another machine."""
        ends = (self.root.joinpath(*parts[start:]) for start in range(len(parts)) if ".." not in parts[start:])
        place = next((end for end in ends if end.is_relative_to(self.root) and end.exists()), None)
        if place and place.is_file():
            self._described_lists.add(place)
            self._list_split(place, split)
        elif place and place.name == parts[-1] and not any(map(split_named, parts)):
            for picture in self.pictures.paths:
                if picture.is_relative_to(place):
                    self._assign(picture, split)

    def _list_split(self, file: Path, split: Split) -> None:
        for number, line in read_lines(file):
            if found := self.pictures.nearest(key_of(line), self.pictures.place_of(self.root, line)):
                self._assign(found[0], split)
            else:
                self._problems.warn(file, number, f"lists {line}, which is not in the folder")

    def _assign(self, picture: Path, split: Split) -> None:
        """A photo that is listed for training and for another split too cannot vouch for a model."""
        if self.listed_splits.get(picture) != "train":
            self.listed_splits[picture] = split
