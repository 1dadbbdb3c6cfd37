"""The outline network: which pixels of a crop lie within its own part's hull."""

from torch import Tensor, nn

from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH
from part_locator.networks.blocks import Conv, to_planes


class OutlineNetwork(nn.Module):
    """A small U-Net, to (N, H, W) logits. Its bottleneck sees the whole crop, to tell the part from neighbours."""

    def __init__(self) -> None:
        super().__init__()
        self.down_half = Conv(3, 16, 3, 2)
        self.down_quarter = nn.Sequential(Conv(16, 32, 3, 2), Conv(32, 32, 3))
        self.down_eighth = nn.Sequential(Conv(32, 48, 3, 2), Conv(48, 32, 3))
        cells = (32, CROP_HEIGHT // 8, CROP_WIDTH // 8)
        flat = cells[0] * cells[1] * cells[2]
        self.whole = nn.Sequential(
            nn.Flatten(), nn.Linear(flat, 64), nn.ReLU(), nn.Linear(64, flat), nn.Unflatten(1, cells)
        )
        self.up_quarter = nn.Sequential(Conv(32, 32, 3), nn.Upsample(scale_factor=2))
        self.up_half = nn.Sequential(Conv(32, 32, 3), Conv(32, 16), nn.Upsample(scale_factor=2))
        self.up_full = nn.Sequential(Conv(16, 16, 3), nn.Conv2d(16, 4, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, crops: Tensor) -> Tensor:
        half = self.down_half(to_planes(crops))
        quarter = self.down_quarter(half)
        eighth = self.down_eighth(quarter)
        x = self.up_quarter(eighth + self.whole(eighth))
        x = self.up_half(x + quarter)
        return self.up_full(x + half).squeeze(1)
