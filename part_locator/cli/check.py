"""part-locator check"""

import json
import logging
from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import print_table, progress_bar

_log = logging.getLogger(__name__)


def check(
    data: options.Data,
    as_json: options.Json = False,
    sheet: Annotated[Path, Option(help="The contact sheet to write")] = Path("part-locator-check.html"),
) -> None:
    """Count a set's labels, list its problems, and show the labels on the photos."""
    from part_locator.datasets.reading import read_set, without_damaged
    from part_locator.reports.contact_sheet import write_contact_sheet

    with progress_bar() as bar:
        labelled = without_damaged(read_set(data), lambda photos: bar.track(photos, description="decoding"))
    classes, splits = labelled.class_counts(), Counter(photo.split for photo in labelled.photos if photo.split)
    if as_json:
        problems = [problem._asdict() for problem in labelled.problems]
        counts = {"images": len(labelled.photos), "labels": sum(classes.values()), "classes": classes, "splits": splits}
        more = {name: getattr(labelled, name) for name in ("formats", "labels_without_photo", "other_files")}
        print(json.dumps(counts | more | {"problems": problems}, default=str))
    else:
        where = "".join(f", {count} in {split}" for split, count in splits.items())
        formats = " and ".join(labelled.formats) or "no labels"
        print(f"{formats}: {len(labelled.photos)} photos{where}; {sum(classes.values())} labels")
        print_table(("class", "labels"), ((name, str(count)) for name, count in classes.items()))
        if others := labelled.other_files:
            print(f"{len(others)} other files are not read as labels, such as {others[0]}")
        for problem in labelled.problems:
            print(f"{problem.severity}: {problem}")
        print(f"{len(labelled.problems) or 'no'} problem{'' if len(labelled.problems) == 1 else 's'}")
    write_contact_sheet(sheet, labelled)
    _log.info("wrote %s", sheet)
    raise Exit(int(any(problem.severity == "error" for problem in labelled.problems)))
