"""The int8 graphs on a CPU."""

import threading
from functools import lru_cache

import openvino as ov

from part_locator.arrays import Array
from part_locator.model_file import Model, StoredNetwork

# Without the precision hint, CPUs that have bfloat16 would use it between int8 layers, and give other results.
_CONFIG = {"PERFORMANCE_HINT": "LATENCY", "INFERENCE_PRECISION_HINT": "f32", "ENABLE_CPU_PINNING": False}
_FRAME_SHAPES_KEPT = 4


class OpenVinoRuntime:
    name = "CPU (OpenVINO, int8)"

    def __init__(self, model: Model) -> None:
        self._core = ov.Core()
        self._lock = threading.Lock()
        self._detector = self._read(model.detector)
        self._outline = self._compile(self._read(model.outline))
        self._detector_for = lru_cache(_FRAME_SHAPES_KEPT)(self._compile_detector)

    def detect(self, bgr_image: Array) -> Array:
        with self._lock:
            return self._detector_for(bgr_image.shape).infer(bgr_image[None], share_inputs=True)[0][0]

    def outline(self, crops: Array) -> Array:
        with self._lock:
            return self._outline.infer(crops, share_inputs=True)[0]

    def _read(self, network: StoredNetwork) -> ov.Model:
        return self._core.read_model(network.int8_xml, network.int8_bin)

    def _compile_detector(self, shape: tuple[int, ...]) -> ov.InferRequest:
        fixed = self._detector.clone()
        fixed.reshape([1, *shape])
        return self._compile(fixed)

    def _compile(self, graph: ov.Model) -> ov.InferRequest:
        return self._core.compile_model(graph, "CPU", _CONFIG).create_infer_request()
