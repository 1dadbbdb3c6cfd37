"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from part_locator.networks.description import PRESETS
from part_locator.ros.options import Options
from part_locator.training.recipe import DEFAULT_MINUTES


def _setting(name: str) -> Any:
    field = Options.model_fields[name]
    return Option(help=field.description, show_default=str(field.default).lower() if field.default else False)


DEFAULTS = Options()
Data = Annotated[Path, Argument(help="A folder of photos with VOC, YOLO, COCO, LabelMe, CVAT or DOTA labels")]
Inputs = Annotated[list[Path], Argument(help="Pictures, videos, bags, or folders of them")]
Model = Annotated[Path | None, Option(help="A model file, in place of the embedded model")]
Cell = Annotated[Path | None, Option(help="A cell file from `calibrate`, for results in metres")]
Params = Annotated[Path | None, Option(help="The node's parameter file; other options overrule it")]
Geometry = Annotated[str | None, _setting("geometry")]
Device = Annotated[str | None, _setting("device")]
Threshold = Annotated[float | None, _setting("threshold")]
Classes = Annotated[str | None, Option(help="Report only these classes, with commas between")]
Roi = Annotated[tuple[int, int, int, int] | None, Option(help="Report only parts centred in this x, y, width, height")]
Track = Annotated[bool | None, _setting("track")]
BitDepth = Annotated[int | None, _setting("bit_depth")]
Topic = Annotated[str | None, Option(help="The image topic, where a bag has several")]
JsonLines = Annotated[bool, Option("--json", help="Print one line of JSON for each frame")]
Json = Annotated[bool, Option("--json", help="Print JSON")]
FeatureMaps = Annotated[bool, Option("--feature-maps", help="Show the detector's feature maps in the report")]

RecipeFile = Annotated[
    Path | None, Option("--recipe", help="A YAML file of settings; `part-locator recipe` prints them all")
]
Minutes = Annotated[float | None, Option(help=f"Wall time of a training run  [default: {DEFAULT_MINUTES:g}]")]
Steps = Annotated[int | None, Option(help="Steps of each network, in place of --minutes")]
Network = Annotated[str | None, Option(help=f"{', '.join(PRESETS)}, or a YAML file  [default: auto]")]
Start = Annotated[str | None, Option("--from", help="A model file or 'scratch'  [default: the embedded model]")]
Seed = Annotated[int | None, Option(help="Seeds the split, the weights and the augmentation  [default: 0]")]
Ratio = Annotated[str | None, Option("--split", help="8:2 or 8:1:1, for a set that has no splits")]
Backgrounds = Annotated[Path | None, Option(help="For meshes: a picture of your empty table, or a folder of them")]
ViewWidth = Annotated[
    float | None, Option(help="For meshes: how wide your camera's view is, in their unit  [default: many widths]")
]
