"""Every setting of training, with its default, range and description."""

import textwrap
from pathlib import Path
from typing import Any, Literal

import yaml
from pydantic import Field, model_validator

from part_locator.errors import PartLocatorError, blaming, read_yaml
from part_locator.model_file import MAX_INPUT_SIZE
from part_locator.settings import Strict

Optimizer = Literal["adabelief", "sgd", "adam", "adam-sgd"]
DEFAULT_MINUTES = 10.0
STEPS_A_MINUTE, RENDERS_A_MINUTE = 500, 60
MIN_RENDERS, MAX_RENDERS = 10, 5000
_DEMANDING = "for crowded or small parts"
_LENGTHS = ("minutes", "steps", "epochs")
_SECTIONS = {
    "minutes": "The run",
    "network": "The model",
    "optimizer": "Optimizer and schedule",
    "box_loss": "Loss and matching",
    "turn_deg": "Augmentation of place",
    "brightness": "Augmentation of light and camera",
    "self_adversarial": "Regularization",
}


def _share(default: float, description: str) -> Any:
    return Field(default, ge=0, le=1, description=description)


class Recipe(Strict):
    minutes: float | None = Field(
        None, gt=0, description=f"Wall time in all. It is {DEFAULT_MINUTES:g} unless `steps` or `epochs` is given"
    )
    steps: int | None = Field(None, gt=0, description="Steps of each network. The same seed then gives the same model")
    epochs: float | None = Field(None, gt=0, description="As many steps as draw this many scenes for each photo")
    seed: int = Field(0, ge=0, lt=2**32, description="Seeds the split, the weights and the augmentation")
    split: Literal["8:2", "8:1:1"] = Field(
        "8:2", description="How a set with no splits is split: train and val, or train, val and test"
    )
    outline_share: float | None = Field(
        None, gt=0, lt=1, description=f"The outline network's share of the time. null is 0.22, or 0.12 {_DEMANDING}"
    )
    outline_parts: int = Field(2000, gt=0, description="The outline network learns from about this many boxes at most")
    pretrain_share: float = Field(
        0.0,
        ge=0,
        lt=1,
        description="With --named: the share of the detector's time that first trains it as a classifier",
    )
    named_share: float = Field(
        0.4, ge=0, le=0.9, description="With --named: the share of the scenes that show those photos"
    )
    scenes_a_batch: int = Field(10, ge=1, le=1024, description="The detector's batch, in each process")
    crops_a_batch: int = Field(32, ge=4, le=4096, multiple_of=4, description="The outline network's batch, likewise")
    precision: Literal["auto", "float32", "bfloat16", "float16"] = Field(
        "auto", description="auto, float32, bfloat16 or float16. auto mixes in 16 bits where the hardware has them"
    )
    workers: int | None = Field(
        None, ge=0, le=64, description="Processes that draw batches. null uses the spare cores beside a GPU"
    )

    network: str = Field(
        "auto",
        description="A preset, a YAML description, or auto: the starting model's own, or one that suits the parts",
    )
    spp_after: str | None = Field(
        None, description="Move SPP to follow this layer, such as c3 or c4. null leaves it where the network has it"
    )
    start_from: str = Field("embedded", description="embedded, scratch, or a model file")
    input_size: int | None = Field(
        None, ge=32, le=MAX_INPUT_SIZE, description="A frame's long side at the detector. null suits it to the parts"
    )
    scene_size: int | None = Field(
        None,
        ge=64,
        le=MAX_INPUT_SIZE,
        description="Side of the square crop that is a scene. null suits it to the parts",
    )
    threshold: float | None = Field(
        None, gt=0, le=1, description="The lowest score that the model reports. null chooses it on validation photos"
    )
    whitened_stem: bool = Field(
        True, description="Fix each first convolution at the principal components of the photos, and do not learn it"
    )

    optimizer: Optimizer = Field("adabelief", description="adabelief, sgd, adam, or adam-sgd, which switches half-way")
    learning_rate: float = Field(0.006, gt=0, le=1, description="AdaBelief's and Adam's peak")
    sgd_learning_rate: float = Field(0.05, gt=0, le=10, description="SGD's peak")
    momentum: float = Field(0.9, ge=0, lt=1, description="SGD's momentum, and the others' first beta")
    beta2: float = Field(0.999, ge=0, lt=1, description="AdaBelief's and Adam's second beta")
    epsilon: float = Field(1e-16, gt=0, description="AdaBelief's epsilon. Adam gets its square root, which acts alike")
    weight_decay: float = Field(0.05, ge=0, description="Decoupled, on kernels. SGD gets what shrinks them as fast")
    warm_up: float = _share(0.04, "Share of the run over which the learning rate rises")
    decay: Literal["cosine", "exponential"] = Field("cosine", description="cosine or exponential")
    final_rate: float = Field(0.01, gt=0, le=1, description="The last learning rate, as a share of the peak")

    box_loss: Literal["ciou", "diou", "giou"] = Field("ciou", description="ciou, diou or giou")
    objectness_weight: float | None = Field(
        None, gt=0, le=100, description=f"Of the loss for ghosts and misses. null is 1, or 4 {_DEMANDING}"
    )
    label_smoothing: float = _share(0.0, "Share of each class label that is spread over all classes")
    matching: Literal["ratio", "iou"] = Field("ratio", description="Give parts to anchors by side ratio, or by iou")
    max_side_ratio: float = Field(2.2, gt=1, le=4, description="ratio: no side may differ from the anchor's by more")
    min_anchor_iou: float = Field(0.3, gt=0, lt=1, description="iou: the least overlap of a part with its anchors")
    neighbour_cells: bool = Field(True, description="The cells next to a part's centre answer for it too")
    max_offset: float | None = Field(
        None, gt=0, description=f"But none farther off than this share of its size. null is any, or 0.25 {_DEMANDING}"
    )

    turn_deg: float = Field(180.0, ge=0, le=180, description="Photos and pasted parts are turned by up to this")
    mirror: bool = Field(True, description="Mirror half of them. Turn this off if one class mirrors another")
    shift: float = Field(0.2, ge=0, le=0.5, description="A scene's crop is shifted by up to this share of its side")
    zoom: float = Field(1.18, ge=1, le=4, description="Scaled up or down by up to this. Size can tell classes apart")
    multi_scale: float | None = Field(
        None, ge=1, le=2, description="Each batch's resolution varies by up to this factor. null is the network's own"
    )
    revisits: float | None = Field(
        None,
        ge=0,
        le=1,
        description=f"Share of the scenes cut where the detector errs. null is 0, or 0.55 {_DEMANDING}",
    )
    mosaic: float = _share(0.0, "Share of the scenes that are made of four photos")
    pastes: int | None = Field(
        None, ge=0, le=200, description="At most this many parts are pasted into a scene. null is 12, or 0 in crowds"
    )
    crowding: float = _share(0.4, "Share of the pasted parts that go across or alongside another part")
    cutout: float | None = Field(
        None, ge=0, le=1, description="Share of the scenes with small rectangles blanked out. null is as `other_tables`"
    )

    brightness: float = _share(0.25, "Largest change of the log of the gain")
    contrast: float = _share(0.25, "Largest change of the log of the contrast")
    saturation: float = _share(0.4, "Largest change, as a share")
    hue: float = Field(0.15, ge=0, le=3.15, description="Largest turn of the hue, in radians. White balance follows it")
    noise: float = _share(0.1, "Share of the pictures that get noise")
    blur: float = _share(0.1, "Share of the pictures that are blurred")
    fade: float = _share(0.0, "Share of the pictures that lose most of their contrast")
    other_tables: float | None = Field(
        None,
        ge=0,
        le=1,
        description="Share of the pictures on a made-up table. null is 0.5 up to 75 labels, and falls to 0 at 150",
    )

    self_adversarial: float = _share(0.0, "Share of the batches that are first altered to mislead the detector")
    drop_block: float = Field(0.0, ge=0, le=0.5, description="Share of the backbone's features dropped, in blocks")

    @model_validator(mode="after")
    def _has_one_length(self) -> "Recipe":
        if len(given := [name for name in _LENGTHS if getattr(self, name)]) > 1:
            raise ValueError(f"give {given[0]} or {given[1]}, not both")
        return self

    def scenes_to_render(self) -> int:
        """Of meshes. On two cores, they take about a fifth of the run."""
        minutes = self.steps / STEPS_A_MINUTE if self.steps else self.minutes or DEFAULT_MINUTES
        return min(max(round(RENDERS_A_MINUTE * minutes), MIN_RENDERS), MAX_RENDERS)

    def to_yaml(self) -> str:
        """With each setting explained."""
        lines = []
        for name, value in self.model_dump().items():
            if name in _SECTIONS:
                lines += ["", f"## {_SECTIONS[name]}"]
            lines += ["", *(f"# {line}" for line in textwrap.wrap(f"{Recipe.model_fields[name].description}.", 118))]
            lines.append(yaml.safe_dump({name: value}, allow_unicode=True).strip())
        return "\n".join(lines).lstrip() + "\n"


def load_recipe(file: Path | None, **options: Any) -> Recipe:
    """The file's settings, overruled by the options that are not None."""
    values = {}
    if file:
        with blaming(f"recipe {file}"):
            if not isinstance(values := read_yaml(file), dict):
                raise PartLocatorError("must hold settings, one `name: value` a line")
            if type(values.get("split")) is int:  # YAML 1.1 reads 8:2 as a number in base 60.
                values["split"] = {482: "8:2", 28861: "8:1:1"}.get(values["split"], values["split"])
            Recipe.model_validate(values)
    given = {name: value for name, value in options.items() if value is not None}
    if given.keys() & set(_LENGTHS):
        values |= dict.fromkeys(_LENGTHS)
    with blaming("bad option"):
        return Recipe.model_validate(values | given)
