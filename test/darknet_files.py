"""A small Darknet network, and weights for any cfg."""

import numpy as np

from part_locator.networks.darknet.sections import parse_sections

# It has what the published files lack: a pool at stride 1, a bias, swish, and heads of unequal anchors.
SMALL = """[net]
width=96
height=64
channels=3
[convolutional]
batch_normalize=1
filters=8
size=3
stride=2
pad=1
activation=leaky
[maxpool]
size=2
stride=2
[convolutional]
filters=16
size=3
stride=2
pad=1
activation=swish
[maxpool]
size=2
stride=1
[convolutional]
filters=16
size=1
activation=linear
[yolo]
mask=1,2
anchors=5,6, 12,10, 30,20
num=3
classes=3
[route]
layers=1
[convolutional]
filters=8
size=1
activation=linear
[yolo]
mask=0
anchors=5,6, 12,10, 30,20
num=3
classes=3
scale_x_y=1.2
"""


def write_weights(cfg, path):
    """Seeded, and sized from the cfg alone. Their scale keeps the signal alive through a hundred layers."""
    net, *sections = parse_sections(cfg.read_text())
    rng, channels = np.random.default_rng(0), [net.integer("channels")]
    with path.open("wb") as file:
        np.array([0, 2, 5, 0, 0], "<i4").tofile(file)
        for section, after in zip(sections, [*sections[1:], net], strict=True):
            outputs = channels[-1] * (4 if section.kind == "reorg" else 1)
            if section.kind == "route":
                outputs = sum(channels[index + (index >= 0)] for index in section.integers("layers"))
                outputs //= section.integer("groups", 1)
            if section.kind == "convolutional":
                outputs = section.integer("filters")
                fan = channels[-1] // section.integer("groups", 1) * section.integer("size") ** 2
                middles = [0, 1, 0, 1] if section.integer("batch_normalize", 0) else [0]
                (np.repeat(middles, outputs) + rng.uniform(-0.2, 0.2, len(middles) * outputs)).astype("<f4").tofile(
                    file
                )
                gain = 0.3 if after.kind == "shortcut" else 1
                ((rng.random(outputs * fan, np.float32) - 0.5) * gain * (14 / fan) ** 0.5).tofile(file)
            channels.append(outputs)
    return path
