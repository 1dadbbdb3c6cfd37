"""Two kinds, boxed only as "screw" and named only by cropped photos: ./dev python benchmarks/kinds.py DATA"""

import argparse
import tempfile
import time
from pathlib import Path

from part_locator.datasets.reading import read_sound_set
from part_locator.evaluation.figures import confusion
from part_locator.evaluation.scoring import score_photos
from part_locator.geometry import polygons
from part_locator.sources.pictures import write_picture
from part_locator.training.recipe import Recipe
from part_locator.training.teaching import plan_for, teach
from part_locator.training.team import join_team

MARGIN_PX = (-6, -6, 6, 6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--kinds", nargs=2, default=["type_001", "type_003"])
    parser.add_argument("--minutes", type=float, default=4)
    args = parser.parse_args()
    labelled = read_sound_set(args.data)
    kind_ids, screw_id = [labelled.classes.index(kind) for kind in args.kinds], len(labelled.classes)
    photos, recipe = [], Recipe(minutes=args.minutes)
    with tempfile.TemporaryDirectory() as name, join_team() as team:
        folder = Path(name)
        for photo in labelled.of_split("train"):
            for number, label in enumerate(each for each in photo.labels if each.class_id in kind_ids):
                left, top, right, bottom = (polygons.bounds(label.hull(*photo.size_wh)) + MARGIN_PX).clip(0).astype(int)
                path = folder / labelled.classes[label.class_id] / f"{photo.path.stem}-{number}.png"
                write_picture(path, photo.read()[top:bottom, left:right])
            labels = [each._replace(class_id=screw_id) if each.class_id in kind_ids else each for each in photo.labels]
            photos.append(photo._replace(labels=labels))
        (folder / "tree.txt").write_text("".join(f"screw > {kind}\n" for kind in args.kinds))
        merged = labelled._replace(classes=(*labelled.classes, "screw"), photos=photos)
        print(plan := plan_for(merged, recipe, folder / "tree.txt", folder))
        taught = teach(plan, recipe, team, None, lambda *_: None, time.monotonic())
    assert taught
    for split in ("train", "test"):
        counts = confusion(score_photos(taught.model, labelled.of_split(split), labelled.classes))
        for kind in args.kinds:
            print(f"{split}: {kind} is called", {said: count for (true, said), count in counts.items() if true == kind})


if __name__ == "__main__":
    main()
