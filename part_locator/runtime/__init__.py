"""Choose what runs the networks. Each library is imported late, so that the node can first say what is missing."""

import ctypes
import logging
import os
from typing import Any, Protocol

from part_locator.arrays import Array
from part_locator.detection.referee import Referee
from part_locator.errors import PartLocatorError, needing_extra
from part_locator.geometry.crops import Crops
from part_locator.geometry.sharpen import Rim
from part_locator.model_file import Model
from part_locator.pyramid import Pyramid
from part_locator.settings import Device

# OpenVINO and NNCF send an analytics event when they are imported, unless this is set first.
os.environ["OPENVINO_TELEMETRY_OPTOUT"] = "1"

_log = logging.getLogger(__name__)


class Runtime(Protocol):
    name: str

    def scale(self, frame: Pyramid, factor: int, size_wh: tuple[int, int], padding: tuple[int, int]) -> Any:
        """As `detection.resize.Scale`. The pixels stay where the networks run."""

    def detect(self, pixels: Any, min_logit: float) -> tuple[Array, Array]:
        """(H, W, 3) BGR to the indices and the float32 rows of the slots whose objectness is above this."""

    def outline(self, frame: Pyramid, boxes: Array) -> tuple[Crops, Array]:
        """The crops along these oriented boxes, and their (N, H, W) float32 logits."""


def open_runtime(model: Model, device: Device) -> Runtime:
    if device == "cuda" and (obstacle := cuda_obstacle()):
        raise PartLocatorError(f"device 'cuda' cannot be used: {obstacle}")
    if device == "auto":
        device = "cuda" if can_use_gpu() else "cpu"
    runtime: Runtime
    if device == "cpu":
        from part_locator.runtime.openvino_int8 import OpenVinoRuntime

        runtime = OpenVinoRuntime(model)
    else:
        with needing_extra("torch", f"device '{device}'"):
            from part_locator.runtime.torch_float import TorchRuntime
        runtime = TorchRuntime(model, device.removeprefix("torch-"))
    _log.info("running on %s", runtime.name)
    return runtime


def open_referee(model: Model) -> Referee | None:
    if not model.referee:
        return None
    from part_locator.runtime import openvino_int8

    return openvino_int8.open_referee(model.referee)


def rim_network() -> Rim:
    from part_locator.runtime import openvino_int8

    return openvino_int8.rim_network()


def can_use_gpu() -> bool:
    """Whether there is a GPU that torch can use. Warns of one that it cannot."""
    if not count_gpus():
        return False
    if obstacle := cuda_obstacle():
        _log.warning("there is an NVIDIA GPU, but %s; using the CPU", obstacle)
    return not obstacle


def count_gpus() -> int:
    """Ask the driver, since importing torch to ask would cost a CPU cell a second and 200 MB."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return 0
    count = ctypes.c_int(0)
    return count.value if driver.cuInit(0) == 0 and driver.cuDeviceGetCount(ctypes.byref(count)) == 0 else 0


def cuda_obstacle() -> str | None:
    try:
        import torch
    except ImportError:
        return "torch is not installed"
    try:
        # torch.cuda.is_available() is also true of a card that this build has no kernels for.
        torch.ones(1, device="cuda").add(1).item()
    except (AssertionError, RuntimeError) as error:
        return f"torch {torch.__version__} cannot use CUDA ({str(error).splitlines()[0]})"
    return None
