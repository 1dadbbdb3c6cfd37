"""Every setting of training."""

from pydantic import Field

from part_locator.settings import Strict


class Recipe(Strict):
    network: str = Field("yolov4-cpu", description="A preset's name, or a YAML description")
    minutes: float = Field(10.0, gt=0, description="Wall time, from reading the photos to writing the model")
    steps: int | None = Field(None, gt=0, description="Steps of each network, in place of `minutes`")
    seed: int = Field(0, ge=0, lt=2**32)
    outline_share: float = Field(0.22, gt=0, lt=1, description="The outline network's share of the time")

    input_size: int | None = Field(None, description="A frame's long side at the detector; None suits it to the parts")
    scene_size: int | None = Field(None, description="Side of a training scene; None suits it to the parts")
    threshold: float = Field(0.45, gt=0, le=1, description="The lowest score that the model reports")

    scenes_a_batch: int = 10
    crops_a_batch: int = 32
    learning_rate: float = Field(0.004, description="AdaBelief's peak, after the warm-up and before the cosine decay")
    warm_up: float = Field(0.04, description="Share of the run")
    weight_decay: float = 0.05

    zoom: float = Field(
        1.18, ge=1, description="Scenes are scaled up or down by up to this. Size can tell classes apart"
    )
    pastes: int = Field(12, ge=0, description="At most this many parts are pasted into a scene")
    colour: float = Field(1.0, ge=0, description="Strength of the changes to brightness, contrast, hue and saturation")
    fade: float = Field(0.0, ge=0, le=1, description="Share of the pictures that lose most of their contrast")
