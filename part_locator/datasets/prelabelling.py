"""Where a model's labels for new photos go. Photos that have labels, and the numbers of classes, are left alone."""

from pathlib import Path

import numpy as np

from part_locator.datasets.folder import LABEL_SUFFIXES, Folder
from part_locator.datasets.labels import Label, Photo
from part_locator.datasets.problems import Problems
from part_locator.datasets.reading import read_set
from part_locator.datasets.writing import PHOTO_FORMATS, check_format, create, name_list, write_labels
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons
from part_locator.parts import Parts
from part_locator.sources.pictures import PICTURE_SUFFIXES, list_files

FORMATS = ("voc", "yolo-obb", "labelme")


class Prelabeller:
    """For a folder of photos, or one photo. Labels go where the format's tools look for them, or else under `out`."""

    def __init__(self, photos: Path, out: Path | None, format_name: str, classes: tuple[str, ...]) -> None:
        check_format(format_name, FORMATS)
        if not photos.exists():
            raise PartLocatorError(f"{photos}: no such file or folder")
        photos = photos.absolute()
        self._folder = photos if photos.is_dir() else photos.parent
        self._out, self._format, self._classes = out and out.absolute(), format_name, classes
        pictures = list_files(photos, PICTURE_SUFFIXES) if photos.is_dir() else [photos]
        if not pictures:
            raise PartLocatorError(f"{photos}: holds no pictures")
        # The labels of a set's images/ or images/train lie further up.
        root = next(
            (each.parent for each in (self._folder, self._folder.parent) if each.name == "images"), self._folder
        )
        self._root = self._out or root
        labelled = set() if out else {photo.path for photo in read_set(root).photos}
        self.waiting = [path for path in pictures if path not in labelled and not self._has_labels(path)]
        self.skipped = len(pictures) - len(self.waiting)
        self._numberings = self._read_numberings() if format_name == "yolo-obb" and self.waiting else {}

    def file_for(self, picture: Path) -> Path:
        if self._out:
            picture = self._out / picture.relative_to(self._folder)
        elif self._format == "yolo-obb":
            parts = ("labels" if part == "images" else part for part in picture.relative_to(self._root).parts)
            picture = self._root.joinpath(*parts)
        return picture.with_suffix(PHOTO_FORMATS[self._format][0])

    def write(self, picture: Path, size_wh: tuple[int, int], parts: Parts) -> None:
        """VOC gets the detector's upright boxes, which labelImg can edit. The others get rectangles."""
        file, is_oriented = self.file_for(picture), self._format != "voc"
        classes = self._numberings.get(file.parent, self._classes)
        shapes = parts.corners if is_oriented else map(polygons.box_polygon, parts.box)
        labels = [
            Label(classes.index(name), np.clip((points + 0.5) / size_wh, 0, 1), is_oriented)
            for name, points in zip(parts.class_name, shapes, strict=True)
        ]
        write_labels(Photo(picture, size_wh, labels), classes, self._format, file)

    def _has_labels(self, picture: Path) -> bool:
        return any(self.file_for(picture).with_suffix(suffix).exists() for suffix in LABEL_SUFFIXES)

    def _read_numberings(self) -> dict[Path, tuple[str, ...]]:
        """Each label folder's own list of classes. Where there is none at all, the model's is written."""
        if not self._root.exists() or not (listings := Folder(self._root, Problems())).names:
            if self._root.exists() and "yolo" in read_set(self._root).formats:
                raise PartLocatorError(
                    f"{self._root}: its YOLO labels have no list of classes; give --out a new folder"
                )
            create(self._root / "classes.txt", name_list(self._classes))
            return {}
        numberings = {file.parent: listings.names_for(file.parent) for file in map(self.file_for, self.waiting)}
        if unknown := {name for names in numberings.values() for name in self._classes if name not in names}:
            raise PartLocatorError(
                f"{self._root}: its list of classes lacks {', '.join(sorted(unknown))};"
                " give --out a new folder, or --classes without those"
            )
        return numberings
