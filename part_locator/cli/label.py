"""part-locator label"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import complain, progress_bar
from part_locator.errors import PartLocatorError
from part_locator.locator import Locator
from part_locator.sources.pictures import read_picture


def label(
    photos: Annotated[Path, Argument(help="A folder of photos, or one photo")],
    model: options.Model = None,
    format_name: Annotated[str, Option("--format", help="voc, yolo-obb or labelme")] = "voc",
    out: Annotated[Path | None, Option(help="A folder for the label files  [default: beside the photos]")] = None,
    device: options.Device = options.DEFAULTS.device,
    threshold: options.Threshold = options.DEFAULTS.threshold,
    classes: options.Classes = None,
) -> None:
    """Pre-label photos with a model, for you to correct. Photos that have labels are left alone."""
    from part_locator.datasets.prelabelling import Prelabeller

    locator = Locator(model, device=device, threshold=threshold, classes=classes or ())
    labeller = Prelabeller(photos, out, format_name, locator.classes)
    counts = []
    with progress_bar() as bar:
        for picture in bar.track(labeller.waiting, description="labelling"):
            try:
                image = read_picture(picture)
                labeller.write(picture, (image.shape[1], image.shape[0]), parts := locator.locate(image))
                counts.append(len(parts))
            except PartLocatorError as error:
                complain(str(error))
    print(f"wrote {sum(counts)} labels for {len(counts)} photos; {labeller.skipped} photos already had labels")
    raise Exit(int(len(counts) < len(labeller.waiting)))
