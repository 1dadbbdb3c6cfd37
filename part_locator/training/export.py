"""A trained network as it is stored: its weights, and its int8 graph."""

import contextlib
import io
import logging
import tempfile
import warnings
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
    fused = fuse_batch_norms(network).cpu()
    samples = [batch.astype(np.float32) for batch in batches]
    nncf.set_log_level(logging.ERROR)
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        graph = ov.convert_model(fused, example_input=torch.from_numpy(samples[0]), input=input_shape)
        graph = nncf.quantize(graph, nncf.Dataset(samples), subset_size=len(samples), advanced_parameters=_SETTINGS)
    steps = ov.preprocess.PrePostProcessor(graph)
    steps.input().tensor().set_element_type(ov.Type.u8)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "int8.xml"
        ov.save_model(steps.build(), path, compress_to_fp16=False)
        return StoredNetwork(pack_weights(network), path.read_bytes(), path.with_suffix(".bin").read_bytes())
