"""Ultralytics' models. Ultralytics is AGPL, so it is imported only in an environment of its own."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple


class BackEnd(NamedTuple):
    suffix: str  # Ultralytics knows a model's format by the end of its name.
    export: dict[str, Any]
    device: str


NMS = False  # YOLO26 then takes its head that needs none. YOLO11 has no such head.
BACK_ENDS = {
    "OpenVINO int8": BackEnd("_int8_openvino_model", {"format": "openvino", "quantize": 8}, "cpu"),
    "OpenVINO float": BackEnd("_openvino_model", {"format": "openvino"}, "cpu"),
    "ONNX Runtime": BackEnd(".onnx", {"format": "onnx"}, "cpu"),
    "torch": BackEnd(".pt", {}, "cpu"),
    "torch float16": BackEnd(".pt", {}, "cuda"),
    "TensorRT float16": BackEnd(".engine", {"format": "engine", "quantize": 16, "device": 0}, "cuda"),
}


def import_yolo(work: Path) -> Any:
    """Import Ultralytics with its analytics and downloads off, and its settings kept in `work`."""
    work.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(work), OPENVINO_TELEMETRY_OPTOUT="1"
    )
    import ultralytics

    ultralytics.settings.update(sync=False)
    return ultralytics.YOLO


def open_peer(model: Path, **options: Any) -> Callable[..., Iterator[Any]]:
    """From any source that Ultralytics takes, and more of its options, to its oriented boxes for each frame."""
    yolo = import_yolo(model.parent)(model, task="obb")

    def predict(source: Any, **more: Any) -> Iterator[Any]:
        results = yolo.predict(source, stream=True, max_det=5000, verbose=False, nms=NMS, **options | more)
        return (result.obb.cpu() for result in results)

    return predict


def corners_of(found: Any) -> Any:
    return found.xyxyxyxy.numpy() - 0.5  # Its pixel centres lie at halves.
