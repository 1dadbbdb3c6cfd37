"""Write labels as another tool's files. Nothing that exists is ever replaced."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path

from part_locator.datasets.formats import coco, cvat, dota, labelme, voc, yolo
from part_locator.datasets.formats.sheets import Shape, Sheet
from part_locator.datasets.labels import Photo
from part_locator.errors import PartLocatorError, blaming

Classes = tuple[str, ...]
# The suffix and the text of one photo's file.
PHOTO_FORMATS: dict[str, tuple[str, Callable[[Sheet, Classes], str]]] = {
    "voc": (".xml", lambda sheet, _: voc.write(sheet)),
    "labelme": (".json", lambda sheet, _: labelme.write(sheet)),
    "yolo": (".txt", lambda sheet, classes: yolo.write(sheet, classes, oriented=False)),
    "yolo-obb": (".txt", lambda sheet, classes: yolo.write(sheet, classes, oriented=True)),
    "dota": (".txt", lambda sheet, _: dota.write(sheet)),
}
# The name and the text of a whole split's file.
SPLIT_FORMATS: dict[str, tuple[str, Callable[[list[Sheet], Classes], str]]] = {
    "coco": ("_annotations.coco.json", coco.write),
    "cvat": ("annotations.xml", cvat.write),
}
FORMATS = (*PHOTO_FORMATS, *SPLIT_FORMATS)
_LABEL_FOLDERS = {"yolo": "labels", "yolo-obb": "labels", "dota": "labelTxt"}  # Other formats lie beside the photos.


def check_format(name: str, known: Iterable[str]) -> None:
    if name not in known:
        raise PartLocatorError(f"--format must be one of {', '.join(known)}, not {name!r}")


def create(path: Path, content: str | bytes) -> None:
    with blaming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)


def write_labels(photo: Photo, classes: Classes, format_name: str, file: Path) -> None:
    create(file, PHOTO_FORMATS[format_name][1](_sheet(photo, classes, file), classes))


def write_set(pictures: Iterable[tuple[Photo, bytes]], classes: Classes, format_name: str, out: Path) -> list[Photo]:
    """Write each encoded picture and its labels, laid out as Roboflow does. Returns the photos as written."""
    label_folder = _LABEL_FOLDERS.get(format_name)
    written: dict[Path, list[Photo]] = {}
    for photo, encoded in pictures:
        split_folder = out / (photo.split or "")
        photo = photo._replace(path=split_folder / ("images" if label_folder else "") / photo.path.name)
        create(photo.path, encoded)
        written.setdefault(split_folder, []).append(photo)
        if format_name in PHOTO_FORMATS:
            file = split_folder / (label_folder or "") / (photo.path.stem + PHOTO_FORMATS[format_name][0])
            write_labels(photo, classes, format_name, file)
    if format_name in SPLIT_FORMATS:
        name, text = SPLIT_FORMATS[format_name]
        for folder, photos in written.items():
            create(folder / name, text([_sheet(photo, classes, folder / name) for photo in photos], classes))
    else:
        folders = {
            folder.name: f"{folder.name}/images" if label_folder else folder.name for folder in written if folder != out
        }
        create(out / "data.yaml", yolo.write_description(classes, folders))
    return [photo for photos in written.values() for photo in photos]


def name_list(classes: Classes) -> str:
    return "".join(f"{name}\n" for name in classes)


def _sheet(photo: Photo, classes: Classes, file: Path) -> Sheet:
    shapes = [Shape(classes[label.class_id], label.points * photo.size_wh, label.is_outline) for label in photo.labels]
    return Sheet(file, os.path.relpath(photo.path, file.parent), photo.size_wh, shapes)
