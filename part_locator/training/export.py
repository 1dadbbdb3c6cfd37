"""A trained network as it is stored: its weights, and its int8 graph."""

import contextlib
import io
import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import part_locator.runtime  # noqa: F401 (it turns off the analytics of the next two)

# isort: split
import nncf
import numpy as np
import openvino as ov
import torch
from nncf.quantization.range_estimator import RangeEstimatorParametersSet

from part_locator.arrays import Array
from part_locator.model_file import StoredNetwork
from part_locator.networks.blocks import fuse_batch_norms
from part_locator.networks.weights import pack_weights

_SETTINGS = nncf.AdvancedQuantizationParameters(
    # Seven-bit weights cannot saturate the 16-bit sums of CPUs without VNNI.
    overflow_fix=nncf.OverflowFix.ENABLE,
    # NNCF's default range is the samples' mean one. It clips black, white and sky, which then fill with ghosts.
    activations_range_estimator_params=RangeEstimatorParametersSet.MINMAX,
    disable_bias_correction=True,
)


def export(network: torch.nn.Module, batches: list[Array], input_shape: list[int]) -> StoredNetwork:
    """Quantize on these uint8 batches. In `input_shape`, -1 is a size that varies."""
    samples = [batch.astype(np.float32) for batch in batches]
    nncf.set_log_level(logging.ERROR)
    with _quietly():
        graph = _as_graph(network, samples[0].shape, input_shape)
        graph = nncf.quantize(graph, nncf.Dataset(samples), subset_size=len(samples), advanced_parameters=_SETTINGS)
    return StoredNetwork(pack_weights(network), *_saved(graph))


def export_in_floats(network: torch.nn.Module, input_shape: list[int]) -> StoredNetwork:
    """Where there are no photos to quantize on. Every digit is kept."""
    with _quietly():
        return StoredNetwork(pack_weights(network, exactly=True), *_saved(_as_graph(network, input_shape, input_shape)))


@contextlib.contextmanager
def _quietly() -> Iterator[None]:
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        yield


def _as_graph(network: torch.nn.Module, example_shape: Sequence[int], input_shape: list[int]) -> ov.Model:
    return ov.convert_model(
        fuse_batch_norms(network).cpu(), example_input=torch.zeros(example_shape), input=input_shape
    )


def _saved(graph: ov.Model) -> tuple[bytes, bytes]:
    steps = ov.preprocess.PrePostProcessor(graph)
    steps.input().tensor().set_element_type(ov.Type.u8)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "graph.xml"
        ov.save_model(steps.build(), path, compress_to_fp16=False)
        return path.read_bytes(), path.with_suffix(".bin").read_bytes()
