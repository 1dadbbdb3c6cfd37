"""The processes that train one model together under torchrun. Without torchrun, the team is this process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import torch
from torch import distributed, nn

from part_locator.errors import PartLocatorError
from part_locator.runtime import can_use_gpu

T = TypeVar("T")


class Team(NamedTuple):
    device: torch.device
    rank: int = 0
    size: int = 1
    on_this_machine: int = 1

    @property
    def leads(self) -> bool:
        """The leader alone writes files and keeps the time."""
        return self.rank == 0

    def share(self, network: nn.Module) -> nn.Module:
        """The network, with its gradients averaged over the team."""
        return nn.parallel.DistributedDataParallel(network) if self.size > 1 else network

    def from_leader(self, value: T) -> T:
        values: list[Any] = [value]
        if self.size > 1:
            distributed.broadcast_object_list(values, device=torch.device("cpu"))
        return values[0]


@contextmanager
def join_team() -> Iterator[Team]:
    # torch asks for this before it will promise that cuBLAS repeats itself.
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    device = torch.device("cpu")
    if can_use_gpu():
        if (index := int(os.environ.get("LOCAL_RANK", 0))) >= torch.cuda.device_count():
            raise PartLocatorError(
                f"there are more processes on this machine than its {torch.cuda.device_count()} GPUs"
            )
        torch.cuda.set_device(device := torch.device("cuda", index))
        torch.backends.cudnn.deterministic = True
    if not distributed.is_torchelastic_launched():
        yield Team(device)
        return
    distributed.init_process_group("cpu:gloo,cuda:nccl" if device.type == "cuda" else "gloo")
    try:
        yield Team(device, distributed.get_rank(), distributed.get_world_size(), int(os.environ["LOCAL_WORLD_SIZE"]))
    finally:
        distributed.destroy_process_group()
