import json

import numpy as np
import onnxruntime
import pytest
import torch

from part_locator.model_file import EMBEDDED_MODEL, Model, StoredNetwork, read_model
from part_locator.networks.description import load_description
from part_locator.networks.detector import Detector
from part_locator.networks.to_onnx import to_onnx
from part_locator.networks.weights import pack_weights, restore_detector, restore_outline

onnxruntime.disable_telemetry_events()


def assert_same(graph, network, images):
    session = onnxruntime.InferenceSession(graph, providers=["CPUExecutionProvider"])
    [output] = session.run(None, {"images": images.astype(np.float32)})
    with torch.no_grad():
        np.testing.assert_allclose(output, network.eval()(torch.tensor(images).float()), atol=1e-3, rtol=1e-3)
    return json.loads(session.get_modelmeta().custom_metadata_map["part_locator"])


def test_export_writes_both_networks_with_their_description(command, picture, tmp_path):
    assert command("export", "--out", tmp_path / "onnx")[0] == 0
    model = read_model(EMBEDDED_MODEL)
    crops = np.array([picture[at : at + 32, at : at + 64] for at in range(0, 300, 60)])
    for name, network, images in (
        ("detector", restore_detector(model), picture[None, :384, :512]),
        ("outline", restore_outline(model.outline), crops),
    ):
        described = assert_same(tmp_path / "onnx" / f"{name}.onnx", network, images)
        assert (tuple(described["classes"]), described["threshold"]) == (model.info.classes, model.info.threshold)
    status, printed = command("export", "--out", tmp_path / "onnx")
    assert (status, "left alone" in printed) == (1, True)


@pytest.mark.parametrize("preset", ["mobilenet-yolov3", "yolov2", "yolov3", "yolov4", "yolov4-tiny", "yolov5-p2"])
def test_each_kind_of_block_matches_torch_at_another_size(preset, picture):
    description = load_description(preset).model_copy(update={"width": 0.06, "depth": 0.1})
    detector, images = (
        Detector(description, 6),
        np.array([picture[:96, :160], picture[96:192, :160], picture[-96:, -160:]]),
    )
    with torch.no_grad():
        for _ in range(30):  # So that the batch norms keep the signal alive.
            detector(torch.tensor(images).float())
    info = read_model(EMBEDDED_MODEL).info.model_copy(update={"network": description.as_values()})
    model = Model(info, StoredNetwork(pack_weights(detector), b"", b""))
    assert_same(to_onnx(model)["detector"], restore_detector(model), images)
