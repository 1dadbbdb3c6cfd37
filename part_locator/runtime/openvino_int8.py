"""The int8 graphs on a CPU."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import TypeVar

import numpy as np
import openvino as ov

from part_locator.arrays import Array
from part_locator.batching import batches_of
from part_locator.detection.decode import OBJECTNESS
from part_locator.detection.resize import scale_on_cpu
from part_locator.errors import PartLocatorError
from part_locator.geometry.crops import Crops, cut_crops
from part_locator.model_file import EMBEDDED_MODEL, Model, StoredNetwork
from part_locator.pyramid import Pyramid

# Without the precision hint, CPUs that have bfloat16 would use it between int8 layers, and give other results.
_CONFIG = {"PERFORMANCE_HINT": "LATENCY", "INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
_FRAME_SHAPES_KEPT = 8
CROPS_A_CALL, STRIPS_A_CALL, REVIEWS_A_CALL = 10, 4, 2  # Of the outline network, the rim network and the referee.
RIM_NETWORK = EMBEDDED_MODEL.with_name("rim.xml")

Taken = TypeVar("Taken")
_core = cache(ov.Core)


class _Graph:
    """A graph compiled for one input shape, with views of its input and output."""

    def __init__(self, graph: ov.Model, shape: tuple[int, ...]) -> None:
        fixed = graph.clone()
        fixed.reshape(list(shape))
        self._request = _core().compile_model(fixed, "CPU", _CONFIG).create_infer_request()
        self._input, self._output = self._request.input_tensors[0].data, self._request.output_tensors[0].data
        self._lock = threading.Lock()

    def run(self, images: Array, take: Callable[[Array], Taken]) -> Taken:
        """`take` copies what it wants of the output, which the next run overwrites."""
        with self._lock:
            self._input[: len(images)] = images
            self._request.infer(share_outputs=True)
            return take(self._output[: len(images)])


class PerPart:
    """Runs a graph on a picture of each part. One of a fixed shape runs sooner than one that follows their number."""

    def __init__(self, graph: ov.Model, parts_a_call: int) -> None:
        shape = parts_a_call, *(side.get_length() for side in list(graph.input().partial_shape)[1:])
        compiler = ThreadPoolExecutor(1)  # It works while the detector is compiled, which shortens the start.
        self._graph, self._parts_a_call = compiler.submit(_Graph, graph, shape), parts_a_call
        compiler.shutdown(wait=False)

    def __call__(self, pictures: Array) -> Array:
        graph, batches = self._graph.result(), batches_of(len(pictures), self._parts_a_call)
        return np.concatenate([graph.run(pictures[batch], np.copy) for batch in batches])


class OpenVinoRuntime:
    scale = staticmethod(scale_on_cpu)

    def __init__(self, model: Model) -> None:
        self.name = f"CPU (OpenVINO, {'float32' if model.info.darknet else 'int8'})"
        detector, self._outline = _read(model.detector), model.outline and PerPart(_read(model.outline), CROPS_A_CALL)
        self._detector_for = lru_cache(_FRAME_SHAPES_KEPT)(lambda shape: _Graph(detector, (1, *shape)))
        self._compiling = threading.Lock()

    def detect(self, pixels: Array, min_logit: float) -> tuple[Array, Array]:
        def take(output: Array) -> tuple[Array, Array]:
            chosen = (output[0, :, OBJECTNESS] > min_logit).nonzero()[0]
            return chosen, output[0, chosen]

        with self._compiling:
            graph = self._detector_for(pixels.shape)
        return graph.run(pixels[None], take)

    def outline(self, frame: Pyramid, boxes: Array) -> tuple[Crops, Array]:
        assert self._outline
        crops = cut_crops(frame, boxes)
        return crops, self._outline(crops.images)


def open_referee(stored: StoredNetwork) -> PerPart:
    return PerPart(_read(stored), REVIEWS_A_CALL)


@cache
def rim_network() -> PerPart:
    """It serves every model."""
    return PerPart(_core().read_model(RIM_NETWORK), STRIPS_A_CALL)


def _read(network: StoredNetwork) -> ov.Model:
    try:
        return _core().read_model(network.int8_xml, network.int8_bin)
    except RuntimeError as error:
        raise PartLocatorError("the model file's int8 graphs are damaged, or too new for this OpenVINO") from error
