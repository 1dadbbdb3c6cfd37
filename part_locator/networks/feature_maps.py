"""Pictures of what the detector's layers see."""

import cv2
import numpy as np
import torch

from part_locator.arrays import Array
from part_locator.detection.resize import fit
from part_locator.model_file import Model
from part_locator.networks.weights import restore_detector
from part_locator.pyramid import Pyramid

GRID = 4


def feature_maps(model: Model, bgr_image: Array) -> dict[str, Array]:
    """For the first layer, each backbone stage and each named layer: its most varied channels, side by side."""
    detector = restore_detector(model).eval()
    fitted = fit(Pyramid(bgr_image), model.info.input_size, max(model.info.strides))[0]
    with torch.no_grad():
        outputs = [each[0] for each in detector.features(torch.tensor(fitted[None]).float(), len(detector.layers))[1:]]
    return {"the photo": fitted} | {
        f"layer {number} ({layer.name or layer.block}), stride {len(fitted) // output.shape[1]}": _sheet(output.numpy())
        for number, (layer, output) in enumerate(zip(detector.description.layers, outputs, strict=True), 1)
        if output.ndim == 3 and (number == 1 or layer.name or layer.block == "csp")
    }


def _sheet(channels: Array) -> Array:
    chosen = channels[np.resize(np.argsort(-channels.std((1, 2))), GRID**2)]
    chosen = chosen - chosen.min((1, 2), keepdims=True)
    levels = (255 * chosen / np.maximum(chosen.max((1, 2), keepdims=True), 1e-9)).astype(np.uint8)
    framed = np.pad(levels, ((0, 0), (0, 1), (0, 1)), constant_values=255)
    return cv2.applyColorMap(np.vstack([np.hstack(list(row)) for row in np.split(framed, GRID)]), cv2.COLORMAP_VIRIDIS)
