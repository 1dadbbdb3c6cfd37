"""Every setting of locating, with its default, range and description."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from part_locator.errors import blaming

Device = Literal["auto", "cpu", "cuda", "torch-cpu"]
Geometry = Literal["guided", "edges"]


class Strict(BaseModel):
    """A frozen record in which an unknown key or a non-finite number is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _odd(size: int) -> int:
    if size % 2 == 0:
        raise ValueError("must be odd")
    return size


KernelSize = Annotated[int, Field(ge=1, le=63), AfterValidator(_odd)]


class Settings(Strict):
    device: Device = Field("auto", description="auto, cpu (OpenVINO int8), cuda (torch, half precision) or torch-cpu")
    geometry: Geometry = Field("guided", description="guided, or edges for the published steps alone")
    threshold: float = Field(0.0, ge=0, le=1, description="Lowest score reported; 0 takes the model's own")
    blur_size: KernelSize = Field(9, description="Side of the Gaussian blur")
    canny_high: float = Field(90.0, gt=0, description="Gradient that starts an edge")
    canny_low: float = Field(30.0, gt=0, description="Gradient that continues an edge")
    closing_size: KernelSize = Field(17, description="Side of the square that dilates, then erodes, the edges")

    @classmethod
    def of(cls, **values: Any) -> "Settings":
        with blaming("bad setting"):
            return cls(**values)
