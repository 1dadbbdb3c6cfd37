"""The node's parameters: the library's settings, and a few of its own. The commands read them too, without ROS."""

import logging
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from part_locator.arrays import MAX_SIDE
from part_locator.cell.tally import NO_LINE, check_line
from part_locator.errors import PartLocatorError, blaming, read_yaml
from part_locator.locator import Locator
from part_locator.settings import Settings
from part_locator.sources.depth import BIT_DEPTH_HELP

NODE_NAME = "part_locator"
Pixel = Annotated[int, Field(ge=-MAX_SIDE, le=MAX_SIDE)]
_log = logging.getLogger(__name__)


class Options(Settings):
    model: str = Field("", description="A model file; empty for the embedded model")
    cell: str = Field("", description="A cell file from `calibrate`; empty for results in pixels alone")
    track: bool = Field(True, description="Follow parts from frame to frame, for ids, steadier poses and velocity")
    count_line: Annotated[tuple[Pixel, Pixel, Pixel, Pixel], AfterValidator(check_line)] = Field(
        NO_LINE, description="x0, y0, x1, y1 in pixels: count parts as they cross this line. Zeros, as they appear"
    )
    bit_depth: int = Field(0, ge=0, le=16, description=BIT_DEPTH_HELP)
    reliability: Literal["auto", "reliable", "best_effort"] = Field(
        "auto", description="Of the image subscription: auto follows the publisher; or reliable, or best_effort"
    )
    stale_after: float = Field(2.0, gt=0, le=86400, description="Seconds without an image before the input is stale")
    max_clock_skew: float = Field(
        0.5, gt=0, le=86400, description="Seconds between an image's stamp and its arrival before /diagnostics warns"
    )
    autostart: bool = Field(True, description="Configure and activate at the start, without a lifecycle manager")

    @property
    def settings(self) -> dict[str, Any]:
        return self.model_dump(include=set(Settings.model_fields))

    def open_locator(self) -> Locator:
        return Locator(self.model, self.cell, **self.settings)


def read_parameters(path: Path) -> dict[str, Any]:
    """What a ROS parameter file gives to this node."""
    with blaming(f"parameter file {path}"):
        sections = dict(_sections(read_yaml(path), ""))
        own = [name for name in sections if name.rpartition("/")[2] == NODE_NAME]
        shared = [name for name in sections if name.endswith("*")]
        if len(own) > 1:
            raise PartLocatorError(f"is for several nodes ({', '.join(own)}); give a file for one")
        if not own and not shared:
            raise PartLocatorError(f"has no ros__parameters under /** or {NODE_NAME}")
        values = {key: value for name in shared + own for key, value in sections[name].items()}
        for name in values.keys() - Options.model_fields.keys() - {"use_sim_time"}:
            if not str(name).startswith("qos_overrides"):
                _log.warning("%s: ignoring unknown parameter %r", path, name)
        known = {name: values[name] for name in values.keys() & Options.model_fields.keys()}
        Options.model_validate(known)
        return known


def _sections(content: Any, name: str) -> Iterator[tuple[str, dict[str, Any]]]:
    for key, value in content.items() if isinstance(content, dict) else ():
        if key == "ros__parameters" and isinstance(value, dict):
            yield name, value
        elif len(name) < 256:  # ROS's limit on a name.
            yield from _sections(value, f"{name}/{str(key).strip('/')}")
