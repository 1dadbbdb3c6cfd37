"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from part_locator.settings import Settings
from part_locator.training.recipe import DEFAULT_MINUTES


def _setting(name: str) -> Any:
    return Option(help=Settings.model_fields[name].description)


DEFAULTS = Settings()
Data = Annotated[Path, Argument(help="A folder of photos with VOC, YOLO, COCO, LabelMe, CVAT or DOTA labels")]
Model = Annotated[Path | None, Option(help="A model file, in place of the embedded model")]
Geometry = Annotated[str, _setting("geometry")]
Device = Annotated[str, _setting("device")]
Threshold = Annotated[float, _setting("threshold")]
Json = Annotated[bool, Option("--json", help="Print JSON")]
FeatureMaps = Annotated[bool, Option("--feature-maps", help="Show the detector's feature maps in the report")]

RecipeFile = Annotated[
    Path | None, Option("--recipe", help="A YAML file of settings; `part-locator recipe` prints them all")
]
Minutes = Annotated[float | None, Option(help=f"Wall time of a training run  [default: {DEFAULT_MINUTES:g}]")]
Steps = Annotated[int | None, Option(help="Steps of each network, in place of --minutes")]
Network = Annotated[str | None, Option(help="yolov4-cpu, yolov4, or a YAML description")]
Start = Annotated[str | None, Option("--from", help="A model file or 'scratch'  [default: the embedded model]")]
Seed = Annotated[int | None, Option(help="Seeds the split, the weights and the augmentation  [default: 0]")]
Ratio = Annotated[str | None, Option("--split", help="8:2 or 8:1:1, for a set that has no splits")]
