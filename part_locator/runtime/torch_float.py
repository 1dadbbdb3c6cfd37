"""The float weights under torch: half precision on CUDA, single on a CPU.

A frame is sent to the device once. It is scaled and cropped there, and each stage copies one tensor back.
"""

from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from part_locator.arrays import Array
from part_locator.detection.resize import PADDING_GREY
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH, Crops, place_crops
from part_locator.model_file import Model
from part_locator.networks.blocks import fuse_batch_norms
from part_locator.networks.detector import sure_slots
from part_locator.networks.weights import restore_detector, restore_outline
from part_locator.pyramid import Pyramid


class TorchRuntime:
    def __init__(self, model: Model, device: str) -> None:
        self._device = torch.device(device)
        self._on_gpu = self._device.type == "cuda"
        self._dtype = torch.float16 if self._on_gpu else torch.float32
        self.name = f"{torch.cuda.get_device_name()} (torch, float16)" if self._on_gpu else "CPU (torch, float32)"
        self._detector = self._ready(restore_detector(model))
        self._outline = self._ready(restore_outline(model.outline)) if model.outline else None
        self._levels: WeakKeyDictionary[Pyramid, dict[int, Tensor]] = WeakKeyDictionary()
        rows, columns = np.indices((CROP_HEIGHT, CROP_WIDTH), np.float32).reshape(2, -1)
        self._crop_pixels = self._send(np.stack([columns, rows, np.ones_like(rows)], 1))

    @torch.inference_mode()
    def scale(self, frame: Pyramid, factor: int, size_wh: tuple[int, int], padding: tuple[int, int]) -> Tensor:
        scaled = functional.interpolate(self._level(frame, factor), size_wh[::-1], mode="bilinear")
        return functional.pad(scaled, (0, padding[0], 0, padding[1]), value=PADDING_GREY)[0].permute(1, 2, 0)

    @torch.inference_mode()
    def detect(self, pixels: Any, min_logit: float) -> tuple[Array, Array]:
        images = (pixels if isinstance(pixels, Tensor) else self._send(pixels))[None]
        return sure_slots(self._detector(images.to(self._dtype).contiguous())[0], min_logit)

    @torch.inference_mode()
    def outline(self, frame: Pyramid, boxes: Array) -> tuple[Crops, Array]:
        assert self._outline
        to_frame, factors = place_crops(frame, boxes)
        order = np.argsort(factors, kind="stable")  # Each level is sampled in one call.
        levels, counts = (each.tolist() for each in np.unique(factors, return_counts=True))
        # grid_sample takes a level to reach from -1 to 1.
        spans = np.array([[[frame.width // each * each], [frame.height // each * each]] for each in factors])
        to_grid = self._send((2 * (to_frame + np.array([0, 0, 0.5])) / spans - [0, 0, 1])[order].astype(np.float32))
        grids = (self._crop_pixels @ to_grid.mT).split(counts)
        sampled = [
            functional.grid_sample(self._level(frame, factor), grid[None], padding_mode="border", align_corners=False)
            for factor, grid in zip(levels, grids, strict=True)
        ]
        images = torch.cat(sampled, 2)[0].permute(1, 2, 0).reshape(-1, CROP_HEIGHT, CROP_WIDTH, 3)
        images = images.round().to(self._dtype).contiguous()
        both = torch.cat([images, self._outline(images)[..., None]], 3).cpu().numpy()[order.argsort()]
        return Crops(both[..., :3].astype(np.uint8), to_frame), both[..., 3].astype(np.float32)

    def _level(self, frame: Pyramid, factor: int) -> Tensor:
        """(1, 3, H, W), channels last. It is float32, since half precision cannot address a large frame's pixels."""
        levels = self._levels.setdefault(frame, {})
        if factor == 1 and not levels:
            levels[1] = self._send(frame.image)[None].permute(0, 3, 1, 2).float()
        elif factor not in levels:
            levels[factor] = functional.avg_pool2d(self._level(frame, factor // 2), 2)
        return levels[factor]

    def _send(self, values: Array) -> Tensor:
        """Through pinned memory, so that the copy does not hold up this thread. Torch keeps such blocks for reuse."""
        staged = torch.empty(values.shape, dtype=getattr(torch, values.dtype.name), pin_memory=self._on_gpu)
        staged.numpy()[...] = values
        return staged.to(self._device, non_blocking=True)

    def _ready(self, network: nn.Module) -> nn.Module:
        fused: Any = fuse_batch_norms(network)  # Torch's annotations lack this form of `to`.
        return fused.to(self._device, self._dtype, memory_format=torch.channels_last)
