"""The files that ROS's camera calibrator writes: YAML, and the older ost.txt."""

import re
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BaseModel, BeforeValidator, Field

from part_locator.cell.camera import Camera
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import read_text

MAX_FILE_BYTES = 1 << 20
_OST_KEYS = {
    "width": "image_width",
    "height": "image_height",
    "camera matrix": "camera_matrix",
    "distortion": "distortion_coefficients",
    "projection": "projection_matrix",
}
Matrix = Annotated[list[float], BeforeValidator(lambda value: value.get("data") if isinstance(value, dict) else value)]


class _File(BaseModel):
    image_width: int
    image_height: int
    camera_matrix: Matrix = Field(min_length=9, max_length=9)
    distortion_model: str = ""
    distortion_coefficients: Matrix
    projection_matrix: Matrix = Field([0.0] * 12, min_length=12, max_length=12)


def read_camera(path: str | PathLike[str]) -> Camera:
    with blaming(f"camera file {path}"):
        text = read_text(Path(path), MAX_FILE_BYTES)
        content = _parse_ost(text) if re.search(r"^\s*\[image\]", text, re.MULTILINE) else yaml.safe_load(text)
        if not isinstance(content, dict):
            raise PartLocatorError("not a camera calibration, such as ost.yaml or ost.txt")
        file = _File.model_validate(content)
        if file.camera_matrix[0] == 0:
            raise PartLocatorError("its focal length is 0, which means that the camera is not calibrated")
        size = file.image_width, file.image_height
        return Camera.of(
            size, file.camera_matrix, file.distortion_model, file.distortion_coefficients, file.projection_matrix
        )


def _parse_ost(text: str) -> dict[str, Any]:
    """Each name stands on a line, with its numbers on the lines below."""
    sections: dict[str, list[str]] = {}
    numbers: list[str] = []
    for line in filter(None, (line.partition("#")[0].strip().lower() for line in text.splitlines())):
        if not (line[0].isalpha() or line[0] == "["):
            numbers += line.split()
        elif line in sections:
            raise PartLocatorError("holds two cameras; use the left or the right one's own file")
        else:
            numbers = sections[line] = []
    found = {key: sections[name] for name, key in _OST_KEYS.items() if name in sections}
    return {key: " ".join(values) if key.startswith("image") else values for key, values in found.items()}
