"""Networks to and from the bytes of a model file."""

import safetensors.torch
from torch import nn

from part_locator.model_file import Model, StoredNetwork
from part_locator.networks.description import Description
from part_locator.networks.detector import Detector
from part_locator.networks.outline import OutlineNetwork


def pack_weights(network: nn.Module, exactly: bool = False) -> bytes:
    """Kernels go in half precision. Batch norm's variances can leave that range, so vectors stay whole."""
    state = {
        name: value.half() if value.ndim > 1 and not exactly else value for name, value in network.state_dict().items()
    }
    return safetensors.torch.save({name: value.cpu().contiguous().clone() for name, value in state.items()})


def restore_detector(model: Model) -> Detector:
    detector = Detector(Description.model_validate(model.info.network), len(model.info.classes))
    detector.load_state_dict(safetensors.torch.load(model.detector.weights))
    return detector


def restore_outline(stored: StoredNetwork) -> OutlineNetwork:
    outline = OutlineNetwork()
    outline.load_state_dict(safetensors.torch.load(stored.weights))
    return outline
