"""The model file: a zip archive of a description, weights and int8 graphs. It holds no pickle."""

import json
import tempfile
import zipfile
import zlib
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field, PositiveFloat, PositiveInt, model_validator

from part_locator.class_tree import MAX_CLASSES, ClassTree
from part_locator.detection.darknet import Darknet
from part_locator.detection.decode import Heads, coding_for
from part_locator.detection.zoom import PartSizes
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import check_format_version, replacing
from part_locator.settings import Strict

FORMAT_VERSION = 1
EMBEDDED_MODEL = Path(__file__).parent / "assets" / "fasteners.model"
MAX_UNPACKED_BYTES = 2 << 30
MAX_INPUT_SIZE = 8192
_INFO = "model.json"
_MEMBERS = ("weights.safetensors", "int8.xml", "int8.bin")


class LossPoint(NamedTuple):
    stage: str
    step: int
    training: float
    validation: float | None


class TrainingRecord(Strict):
    losses: tuple[LossPoint, ...] = ()
    photos: tuple[int, ...] = ()  # The fingerprints of those that it, or the model that it started from, has seen.


class ModelInfo(Strict):
    format_version: int = FORMAT_VERSION
    classes: tuple[str, ...] = Field(min_length=1, max_length=MAX_CLASSES)
    parents: dict[str, str] = Field(default_factory=dict)  # Of the classes that are kinds of others.
    network: dict[str, Any]  # The detector's description, as in networks/presets.
    input_size: int = Field(ge=32, le=MAX_INPUT_SIZE)  # A frame's long side is scaled to this first.
    part_sizes: PartSizes | None = None  # Without them, no other scale is tried.
    strides: tuple[PositiveInt, ...] = Field(min_length=1)
    anchors: tuple[tuple[tuple[PositiveFloat, PositiveFloat], ...], ...]
    threshold: float = Field(gt=0, le=1)
    sharpen: bool = False  # Whether `sharpen: auto` is on without a cell file.
    darknet: Darknet | None = None  # Of an imported model, which has no outline network.
    training: TrainingRecord = TrainingRecord()

    def heads(self) -> Heads:
        coding = coding_for(self.network.get("direct", False))
        return Heads(self.strides, self.anchors, coding, ClassTree(self.classes, self.parents))

    @model_validator(mode="after")
    def _anchors_fit_heads(self) -> "ModelInfo":
        if len(self.anchors) != len(self.strides):
            raise ValueError("there must be one list of anchors for each stride")
        return self


class StoredNetwork(NamedTuple):
    weights: bytes  # safetensors
    int8_xml: bytes  # OpenVINO IR
    int8_bin: bytes


class Model(NamedTuple):
    info: ModelInfo
    detector: StoredNetwork
    outline: StoredNetwork | None = None
    referee: StoredNetwork | None = None  # See `detection.referee`. It has no float weights.


def read_model(path: str | PathLike[str]) -> Model:
    with blaming(f"model file {path}"):
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                    raise PartLocatorError(f"unpacks to more than {MAX_UNPACKED_BYTES >> 30} GB")
                described = json.loads(archive.read(_INFO))
                check_format_version(described["format_version"], FORMAT_VERSION)
                needed = {"detector"} if described.get("darknet") else {"detector", "outline"}
                networks = {
                    network: StoredNetwork(*(archive.read(f"{network}/{member}") for member in _MEMBERS))
                    for network in Model._fields[1:]
                    if network in needed or zipfile.Path(archive, f"{network}/").exists()
                }
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise PartLocatorError(f"truncated, damaged or not a model file ({error})") from error
        return Model(ModelInfo.model_validate(described), **networks)


def check_writable(out: Path) -> None:
    """Fail before any long work, unless `out` can be written and holds nothing, an empty file or a model."""
    with blaming(f"--out {out}"):
        is_free = not out.exists() or (out.is_file() and out.stat().st_size == 0)
        if not is_free and not (zipfile.is_zipfile(out) and zipfile.Path(out, _INFO).exists()):
            raise PartLocatorError("exists and is no model file, so it is left alone")
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out.parent).close()


def write_model(model: Model, path: Path) -> None:
    """Write beside `path` and rename, so that `path` always holds a whole model: the old one or the new."""
    members = {_INFO: model.info.model_dump_json().encode()}
    for name, network in zip(Model._fields[1:], model[1:], strict=True):
        if network:
            members |= {f"{name}/{member}": content for member, content in zip(_MEMBERS, network, strict=True)}
    with blaming(f"model file {path}"), replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            # Weights barely shrink, and would be slow to unpack at every start.
            method = zipfile.ZIP_DEFLATED if name.endswith((".xml", ".json")) else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), content, method)
