"""Options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from part_locator.settings import Settings


def _setting(name: str) -> Any:
    return Option(help=Settings.model_fields[name].description)


DEFAULTS = Settings()
Data = Annotated[Path, Argument(help="A YOLO folder: data.yaml, images/ and labels/")]
Model = Annotated[Path | None, Option(help="A model file, in place of the embedded model")]
Geometry = Annotated[str, _setting("geometry")]
Device = Annotated[str, _setting("device")]
Threshold = Annotated[float, _setting("threshold")]
