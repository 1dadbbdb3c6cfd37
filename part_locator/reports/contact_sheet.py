"""The page that shows a set's labels on its photos."""

from pathlib import Path

from part_locator.datasets.labels import LabelledSet, Photo
from part_locator.reports.pages import write_page
from part_locator.reports.pictures import Mark, picture

MAX_PHOTOS = 60
MAX_NAMED_LABELS = 40  # More names than this would hide the photo.


def write_contact_sheet(path: Path, labelled: LabelledSet) -> None:
    """One photo of each class comes first, then an even sample of the rest."""
    firsts = {label.class_id: index for index, photo in enumerate(labelled.photos) for label in photo.labels}
    count = len(labelled.photos)
    chosen = list(dict.fromkeys([*firsts.values(), *range(0, count, max(1, count // MAX_PHOTOS))]))[:MAX_PHOTOS]
    photos = [labelled.photos[index] for index in sorted(chosen)]
    pictures = [
        picture(photo.read(), str(photo.path.relative_to(labelled.root)), _marks(photo, labelled.classes))
        for photo in photos
    ]
    write_page(path, "contact_sheet.html", title=str(labelled.root), labelled=labelled, pictures=pictures)


def _marks(photo: Photo, classes: tuple[str, ...]) -> list[Mark]:
    is_named = len(photo.labels) <= MAX_NAMED_LABELS
    return [
        Mark(label.hull(*photo.size_wh), f"c{label.class_id % 8}", classes[label.class_id] * is_named)
        for label in photo.labels
    ]
