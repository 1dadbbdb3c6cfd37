"""A model's networks as ONNX graphs, each with the model's description."""

import io
import warnings

import onnx
import torch

from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.model_file import Model
from part_locator.networks.blocks import fuse_batch_norms
from part_locator.networks.weights import restore_detector, restore_outline

OPSET = 17  # TensorRT 8.6 reads it.


def to_onnx(model: Model) -> dict[str, bytes]:
    """By the network's name."""
    info, side = model.info, 2 * max(model.info.strides)
    if info.darknet:
        graphs = {"detector": _graph(restore_detector(model), info.darknet.size_wh, "slots", {}, {})}
    else:
        any_size = {1: "height", 2: "width"}, {1: "slots"}
        graphs = {"detector": _graph(restore_detector(model), (side, side), "slots", *any_size)}
    if model.outline:
        graphs["outline"] = _graph(restore_outline(model.outline), (CROP_WIDTH, CROP_HEIGHT), "logits", {}, {})
    for graph in graphs.values():
        onnx.helper.set_model_props(graph, {"part_locator": info.model_dump_json(exclude={"training"})})
    return {name: graph.SerializeToString() for name, graph in graphs.items()}


def _graph(
    network: torch.nn.Module, size_wh: tuple[int, int], output: str, varying: dict[int, str], following: dict[int, str]
) -> onnx.ModelProto:
    """`varying` and `following` are the input's and the output's axes of no fixed size, beside the first."""
    axes = {"images": {0: "batch"} | varying, output: {0: "batch"} | following}
    example, file = (torch.zeros(2, *size_wh[::-1], 3),), io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            fuse_batch_norms(network),
            example,
            file,  # type: ignore[arg-type]
            input_names=["images"],
            output_names=[output],
            dynamic_axes=axes,
            opset_version=OPSET,
            dynamo=False,
        )
    return onnx.load_from_string(file.getvalue())
