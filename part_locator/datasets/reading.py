"""Read a folder of photos and labels, in any known format, and note every problem."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np

from part_locator.datasets.folder import Folder
from part_locator.datasets.formats.sheets import Shape, Sheet, tidy_name
from part_locator.datasets.labels import Label, LabelledSet, Photo
from part_locator.datasets.pairing import split_of
from part_locator.datasets.problems import LeftOut, Problems
from part_locator.errors import PartLocatorError
from part_locator.geometry import polygons
from part_locator.sources.pictures import picture_size

MAX_OVERHANG = 0.5  # Tools let a label stick out of its photo. Far outside, the numbers are a mistake.
WARNINGS_SHOWN = 5

_log = logging.getLogger(__name__)


def read_sound_set(path: Path) -> LabelledSet:
    """A set to work with. Raises PartLocatorError at an error or if it has no labels, and logs its warnings."""
    labelled = read_set(path)
    if errors := [problem for problem in labelled.problems if problem.severity == "error"]:
        more = f" (`part-locator check` lists all {len(errors)} errors)" if len(errors) > 1 else ""
        raise PartLocatorError(f"{errors[0]}{more}")
    if not any(photo.labels for photo in labelled.photos):
        cause = f": {labelled.problems[0]}" if labelled.problems else ""
        raise PartLocatorError(f"{path}: holds no labelled photo{cause}")
    for problem in labelled.problems[:WARNINGS_SHOWN]:
        _log.warning("warning: %s", problem)
    if len(labelled.problems) > WARNINGS_SHOWN:
        _log.warning("`part-locator check` lists all %d warnings", len(labelled.problems))
    return labelled


def read_set(path: Path) -> LabelledSet:
    """Whatever can be read. Pictures are opened for their sizes, but not decoded."""
    problems = Problems()
    folder = Folder(path, problems)
    declared = [name for names in folder.names.values() for name in names]
    sheets, formats = [], set()
    for reading in folder.readings():
        sheets += reading.sheets
        formats.add(reading.format)
        declared += reading.classes
    used = {tidy_name(shape.name) for sheet in sheets for shape in sheet.shapes}
    names = dict.fromkeys(
        [*map(tidy_name, declared), *sorted(used, key=lambda name: (name.isdecimal() and len(name), name))]
    )
    class_ids = {name: index for index, name in enumerate(filter(None, names))}

    claims, orphans = _pair(sheets, folder, problems)
    photos = [
        photo for picture in sorted(claims) if (photo := _photo(picture, claims[picture], class_ids, folder, problems))
    ]
    for picture in folder.pictures.paths:
        if picture not in claims:
            problems.warn(picture, None, "has no labels, and is left out; an empty label file marks a photo as empty")
    if not sheets and not any(problem.severity == "error" for problem in problems):
        problems.error(
            path, None, "holds no label files: VOC or CVAT .xml, YOLO or DOTA .txt, or COCO or LabelMe .json"
        )
    labelled = LabelledSet(
        folder.root, tuple(class_ids), photos, problems, tuple(sorted(formats)), orphans, folder.other_files
    )
    _check_classes(labelled, folder, problems)
    problems.sort(key=lambda problem: (problem.severity, problem.file, problem.line or 0))
    return labelled


def without_damaged(labelled: LabelledSet, track: Callable[[list[Photo]], Iterable[Photo]] = iter) -> LabelledSet:
    """Decode every photo. Those that fail become errors."""
    problems, whole = Problems(labelled.problems), []
    for photo in track(labelled.photos):
        with problems.at(photo.path):
            photo.read()
            whole.append(photo)
    return labelled._replace(photos=whole, problems=problems)


def _pair(sheets: list[Sheet], folder: Folder, problems: Problems) -> tuple[dict[Path, list[Sheet]], int]:
    """The sheets that lie nearest to each picture, and the number of labels that have no picture."""
    pictures = folder.pictures
    claims: dict[Path | None, list[Sheet]] = defaultdict(list)
    for sheet in sheets:
        with problems.at(sheet.file, sheet.line):
            claims[pictures.find(sheet) or (sheet.file if sheet.has_embedded_picture else None)].append(sheet)
    orphans, nearest = claims.pop(None, []), {}
    for picture, rivals in claims.items():
        assert picture
        distances = (
            [pictures.distance(picture, pictures.place_of_sheet(sheet)) for sheet in rivals] if len(rivals) > 1 else [0]
        )
        nearest[picture] = [
            sheet for sheet, distance in zip(rivals, distances, strict=True) if distance == min(distances)
        ]
        orphans += [sheet for sheet, distance in zip(rivals, distances, strict=True) if distance > min(distances)]
    for sheet in orphans:
        name = sheet.picture if sheet.line else sheet.file.stem
        problems.warn(sheet.file, sheet.line, f"there is no photo {name!r} for these {len(sheet.shapes)} labels")
    return nearest, sum(len(sheet.shapes) for sheet in orphans)


def _photo(
    picture: Path, sheets: list[Sheet], class_ids: dict[str, int], folder: Folder, problems: Problems
) -> Photo | None:
    first, pictures = sheets[0], folder.pictures
    split = split_of(pictures.places.get(picture, frozenset())) or split_of(pictures.place_of_sheet(first))
    photo = Photo(picture, (0, 0), [], folder.listed_splits.get(picture, split))
    with problems.at(picture):
        photo = photo._replace(size_wh=picture_size(photo.encoded() if photo.is_embedded else picture))
        for sheet in sheets:
            with problems.at(sheet.file, sheet.line):
                labels = _labels(sheet, photo, class_ids, problems)
                if sheet is first:
                    photo.labels.extend(labels)
                elif not _agree(labels, photo.labels):
                    raise PartLocatorError(f"{first.file} gives {picture.name} other labels; remove one of the two")
        return photo
    return None


def _labels(sheet: Sheet, photo: Photo, class_ids: dict[str, int], problems: Problems) -> list[Label]:
    extent = (1, 1) if sheet.in_shares else _drawn_size(sheet, photo, problems)
    labels: dict[tuple[int, bytes], Label] = {}
    for shape in sheet.shapes:
        with problems.at(sheet.file, shape.line):
            label = _label(shape, extent, class_ids)
            if labels.setdefault((label.class_id, label.points.tobytes()), label) is not label:
                raise LeftOut("repeats an earlier label, and is left out")
    return list(labels.values())


def _drawn_size(sheet: Sheet, photo: Photo, problems: Problems) -> tuple[float, float]:
    """The size of the picture that the labels were drawn on."""
    (width, height), (true_width, true_height) = sheet.size_wh, photo.size_wh
    if min(width, height) <= 0 or sheet.size_wh == photo.size_wh:
        return photo.size_wh
    mismatch = f"gives the size {width:g}x{height:g}, but {photo.path.name} is {true_width}x{true_height}"
    if (height, width) == photo.size_wh:
        raise PartLocatorError(
            f"{mismatch}, its transpose: the tool did not turn the photo as its EXIF orientation says. "
            "Save the photo without that tag, turned as it was labelled"
        )
    if abs(width / height * true_height / true_width - 1) > 0.01:
        raise PartLocatorError(f"{mismatch}, which is another shape")
    problems.warn(sheet.file, sheet.line, f"{mismatch}; the labels are scaled to it")
    return width, height


def _label(shape: Shape, extent: tuple[float, float], class_ids: dict[str, int]) -> Label:
    if not (name := tidy_name(shape.name)):
        raise LeftOut("the label has no class name, and is left out")
    if min(name) < " ":
        raise PartLocatorError(f"the class name {name!r} holds a control character")
    points = shape.points / extent
    low, high = points.min(0).tolist(), points.max(0).tolist()
    if min(low) < -MAX_OVERHANG or max(high) > 1 + MAX_OVERHANG or max(low) >= 1 or min(high) <= 0:
        units = "; coordinates must be shares of its size, from 0 to 1" if extent == (1, 1) else ""
        raise PartLocatorError(f"the label lies outside the photo{units}")
    if cv2.contourArea(polygons.convex_hull(points)) < 1e-9:
        raise LeftOut("the label has no area, and is left out")
    return Label(class_ids[name], points, shape.is_outline)


def _agree(first: list[Label], second: list[Label]) -> bool:
    """labelImg leaves both files behind when its format is switched."""
    tables = [
        np.array([[label.class_id, *polygons.bounds(label.points)] for label in each]) for each in (first, second)
    ]
    return len(first) == len(second) and np.allclose(tables[0], tables[1], atol=0.005)


def _check_classes(labelled: LabelledSet, folder: Folder, problems: Problems) -> None:
    if "yolo" in labelled.formats and not folder.names:
        problems.warn(labelled.root, None, "has no data.yaml or classes.txt, so the classes are named by their numbers")
    listings = list(folder.names.items())
    for file, names in listings[1:]:
        if any(ours != theirs for ours, theirs in zip(names, listings[0][1], strict=False)):
            problems.warn(
                file,
                None,
                f"names the classes otherwise than {listings[0][0]}; each label file follows the list nearest to it",
            )
    spellings: dict[str, str] = {}
    for name, count in labelled.class_counts().items():
        if labelled.photos and not count:
            problems.warn(labelled.root, None, f"the class {name!r} has no labels")
        if (other := spellings.setdefault(name.casefold(), name)) != name:
            problems.warn(labelled.root, None, f"{other!r} and {name!r} count as two classes")
