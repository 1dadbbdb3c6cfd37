"""The float weights under torch: half precision on CUDA, single on a CPU."""

import torch

from part_locator.arrays import Array
from part_locator.model_file import Model
from part_locator.networks.blocks import fuse_batch_norms
from part_locator.networks.detector import sure_slots
from part_locator.networks.weights import restore_detector, restore_outline


class TorchRuntime:
    def __init__(self, model: Model, device: str) -> None:
        self._device = torch.device(device)
        on_gpu = self._device.type == "cuda"
        self._dtype = torch.float16 if on_gpu else torch.float32
        self.name = f"{torch.cuda.get_device_name()} (torch, float16)" if on_gpu else "CPU (torch, float32)"
        self._detector = self._ready(restore_detector(model))
        self._outline = self._ready(restore_outline(model.outline)) if model.outline else None

    def detect(self, bgr_image: Array, min_logit: float) -> tuple[Array, Array]:
        return sure_slots(self._run(self._detector, bgr_image[None])[0], min_logit)

    def outline(self, crops: Array) -> Array:
        assert self._outline
        return self._run(self._outline, crops).float().cpu().numpy()

    def _ready(self, network: torch.nn.Module) -> torch.nn.Module:
        return fuse_batch_norms(network).to(self._device, self._dtype)

    def _run(self, network: torch.nn.Module, images: Array) -> torch.Tensor:
        with torch.inference_mode():
            return network(torch.tensor(images, device=self._device).to(self._dtype))
