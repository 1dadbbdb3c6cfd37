"""The cell file: YAML with a calibration, which `calibrate` writes, and facts about classes, which users write."""

import io
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, PositiveFloat, PositiveInt

from part_locator.arrays import Array
from part_locator.cell.camera import Camera
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import check_format_version, read_text, replacing
from part_locator.settings import Strict

FORMAT_VERSION = 1
MAX_FILE_BYTES = 4 << 20
MIN_POINTS, MAX_POINTS = 6, 1000
DEFAULT_FRAME = "work_plane"
MAX_PART_M = 1.0  # Larger sizes are millimetres typed by mistake.
_NEW_FILE = f"""\
# A part_locator cell file. Lengths are metres. Calibrating again keeps everything but `calibration`.
format_version: {FORMAT_VERSION}

# Each key is optional. For example:
#   screw: {{center_height_m: 0.003, length_m: [0.028, 0.034], width_m: [0.007, 0.010]}}
classes:
"""


def _rising(limits: tuple[float, float]) -> tuple[float, float]:
    if limits[0] >= limits[1]:
        raise ValueError("give the least, then the most")
    return limits


Length = Annotated[float, Field(ge=0, lt=MAX_PART_M)]
Limits = Annotated[tuple[Length, Length], AfterValidator(_rising)]


class ClassFacts(Strict):
    center_height_m: Length = 0.0  # How far above the plane its outline lies: half its thickness.
    length_m: Limits = (0.0, np.inf)
    width_m: Limits = (0.0, np.inf)


class Calibration(Strict):
    """The points are stored, and not the fit, so that a lens that `camera_info` brings later can improve on it."""

    frame: str = Field(pattern=r"^[^/\s]\S*$")
    is_robot_frame: bool = False  # The frame is in TF already, and must not get a second parent.
    image_size: tuple[PositiveInt, PositiveInt]
    camera_frame: str = ""  # The images' frame_id, where it is known.
    rectified: bool = False
    camera: Camera | None = None
    max_error_mm: PositiveFloat
    points: tuple[tuple[float, float, float, float, float], ...] = Field(min_length=MIN_POINTS, max_length=MAX_POINTS)
    view: str = Field("", repr=False)  # A small JPEG in base64, to tell later whether the camera has moved.

    @property
    def pixels(self) -> Array:
        return np.array(self.points)[:, :2].copy()

    @property
    def world_m(self) -> Array:
        return np.array(self.points)[:, 2:].copy()


class CellFile(Strict):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    format_version: int
    classes: Annotated[dict[str, ClassFacts], BeforeValidator(lambda value: value or {})] = Field(default_factory=dict)
    calibration: Calibration


def read_cell(path: str | PathLike[str]) -> CellFile:
    with blaming(f"cell file {path}"):
        return CellFile.model_validate(_parse(read_text(Path(path), MAX_FILE_BYTES)))


def write_calibration(calibration: Calibration, path: Path) -> None:
    """Into a new cell file, or into an earlier one, whose classes and comments stay. Any other file is left alone."""
    from ruamel.yaml import YAML

    with blaming(f"cell file {path}"):
        content = _parse((read_text(path, MAX_FILE_BYTES) if path.exists() else "") or _NEW_FILE)
        yaml = YAML()
        yaml.default_flow_style, yaml.width = None, MAX_FILE_BYTES
        content["calibration"] = calibration.model_dump(mode="json")
        yaml.dump(content, written := io.BytesIO())
        with replacing(path) as file:
            file.write(written.getvalue())


def _parse(text: str) -> dict[str, Any]:
    """With ruamel, which keeps comments, and refuses a class that is named twice. It is slow to import."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    try:
        content = YAML().load(text)
    except YAMLError as error:
        raise PartLocatorError(f"malformed: {error}") from error
    if not isinstance(content, dict) or not isinstance(content.get("format_version"), int):
        raise PartLocatorError("not a cell file, since it has no whole number as its format_version")
    check_format_version(content["format_version"], FORMAT_VERSION)
    return content
