"""The int8 graphs on a CPU."""

import threading
from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import TypeVar

import numpy as np
import openvino as ov

from part_locator.arrays import Array
from part_locator.batching import PARTS_A_BATCH
from part_locator.detection.decode import OBJECTNESS
from part_locator.errors import PartLocatorError
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.model_file import Model

# Without the precision hint, CPUs that have bfloat16 would use it between int8 layers, and give other results.
_CONFIG = {"PERFORMANCE_HINT": "LATENCY", "INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
_FRAME_SHAPES_KEPT = 8
CROPS_A_CALL = 10  # A graph of one fixed shape runs sooner than one that follows the number of parts.

Taken = TypeVar("Taken")


class _Graph:
    """A graph compiled for one input shape, with views of its input and output."""

    def __init__(self, core: ov.Core, graph: ov.Model, shape: tuple[int, ...], threads: int = 0) -> None:
        fixed = graph.clone()
        fixed.reshape(list(shape))
        config = _CONFIG | {"INFERENCE_NUM_THREADS": threads}  # 0 takes all cores.
        self._request = core.compile_model(fixed, "CPU", config).create_infer_request()
        self._input, self._output = self._request.input_tensors[0].data, self._request.output_tensors[0].data
        self._lock = threading.Lock()

    def run(self, images: Array, take: Callable[[Array], Taken]) -> Taken:
        """`take` copies what it wants of the output, which the next run overwrites."""
        with self._lock:
            self._input[: len(images)] = images
            self._request.infer(share_outputs=True)
            return take(self._output[: len(images)])


class OpenVinoRuntime:
    name = "CPU (OpenVINO, int8)"

    def __init__(self, model: Model) -> None:
        core = ov.Core()
        try:
            detector, outline = (core.read_model(each.int8_xml, each.int8_bin) for each in model[1:])
        except RuntimeError as error:
            raise PartLocatorError("the model file's int8 graphs are damaged, or too new for this OpenVINO") from error
        self._outline_on = cache(partial(_Graph, core, outline, (CROPS_A_CALL, CROP_HEIGHT, CROP_WIDTH, 3)))
        self._outline_on(0)
        self._detector_for = lru_cache(_FRAME_SHAPES_KEPT)(lambda shape: _Graph(core, detector, (1, *shape)))

    def detect(self, bgr_image: Array, min_logit: float) -> tuple[Array, Array]:
        def take(output: Array) -> tuple[Array, Array]:
            chosen = np.flatnonzero(output[0, :, OBJECTNESS] > min_logit)
            return chosen, output[0, chosen]

        return self._detector_for(bgr_image.shape).run(bgr_image[None], take)

    def outline(self, crops: Array) -> Array:
        # A full batch runs beside another one, which needs the other core.
        graph, starts = self._outline_on(int(len(crops) >= PARTS_A_BATCH)), range(0, len(crops), CROPS_A_CALL)
        return np.concatenate([graph.run(crops[start : start + CROPS_A_CALL], np.copy) for start in starts])
