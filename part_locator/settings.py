"""Every setting of locating, with its default, range and description."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, NonNegativeInt

from part_locator.errors import blaming

Device = Literal["auto", "cpu", "cuda", "torch-cpu"]
Own = TypeVar("Own", bound="Settings")
Geometry = Literal["guided", "edges"]


class Strict(BaseModel):
    """A frozen record in which an unknown key or a non-finite number is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


def _odd(size: int) -> int:
    if size % 2 == 0:
        raise ValueError("must be odd")
    return size


def _split(names: Any) -> Any:
    return [name.strip() for name in names.split(",") if name.strip()] if isinstance(names, str) else names


KernelSize = Annotated[int, Field(ge=1, le=63), AfterValidator(_odd)]
Names = Annotated[tuple[str, ...], BeforeValidator(_split)]


class Settings(Strict):
    device: Device = Field("auto", description="auto, cpu (OpenVINO int8), cuda (torch, half precision) or torch-cpu")
    geometry: Geometry = Field("guided", description="guided, or edges for the published steps alone")
    sharpen: Literal["auto", "always", "never"] = Field(
        "auto",
        description="Place hulls again on the frame's own pixels: always, never, or auto (cell file or embedded model)",
    )
    threshold: float = Field(0.0, ge=0, le=1, description="Lowest score reported; 0 takes the model's own")
    blur_size: KernelSize = Field(9, description="Side of the Gaussian blur")
    canny_high: float = Field(90.0, gt=0, le=2040, description="Gradient that starts an edge")
    canny_low: float = Field(30.0, gt=0, le=2040, description="Gradient that continues an edge")
    closing_size: KernelSize = Field(17, description="Side of the square that dilates, then erodes, the edges")
    classes: Names = Field((), description="The classes to report, as a list or with commas between; empty for all")
    roi: tuple[NonNegativeInt, NonNegativeInt, NonNegativeInt, NonNegativeInt] = Field(
        (0, 0, 0, 0),
        description="x, y, width and height in pixels: report only parts centred there. A size of 0 is all",
    )
    finger_width_m: float = Field(0.010, gt=0, le=0.5, description="A finger's size along the part")
    finger_thickness_m: float = Field(0.005, gt=0, le=0.5, description="A finger's size in the way that it closes")
    finger_margin_m: float = Field(0.001, ge=0, le=0.5, description="Kept free between an open finger and the part")
    view_width_m: float = Field(
        0.4, ge=0.001, le=10, description="Without a calibration: roughly the view's long side, to scale the fingers by"
    )

    def sharpens(self, by_default: bool) -> bool:
        return self.geometry == "guided" and {"auto": by_default, "always": True, "never": False}[self.sharpen]

    @classmethod
    def of(cls: type[Own], **values: Any) -> Own:
        with blaming("bad setting"):
            return cls(**values)
