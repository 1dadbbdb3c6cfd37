"""Line charts, laid out for the templates to draw as SVG. The browser sets the text, so any script shows."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.model_file import LossPoint

PLOT_WH = (400, 240)


class Chart(NamedTuple):
    title: str
    x_label: str
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    lines: dict[str, str]  # SVG points, by name.


def line_chart(title: str, x_label: str, lines: Mapping[str, Array]) -> Chart:
    """Each line is (N, 2). Both axes start at zero."""
    x_ticks, y_ticks = map(_ticks, np.concatenate([np.zeros((1, 2)), *lines.values()]).max(0))
    scale, origin = np.array(PLOT_WH) / [x_ticks[-1], -y_ticks[-1]], np.array([0, PLOT_WH[1]])
    return Chart(
        title,
        x_label,
        [(tick * scale[0], f"{tick:g}") for tick in x_ticks],
        [(origin[1] + tick * scale[1], f"{tick:g}") for tick in y_ticks],
        {name: svg_points(origin + points * scale) for name, points in lines.items() if len(points)},
    )


def loss_line(losses: Sequence[LossPoint], stage: str, kind: str) -> Array:
    """`kind` is training or validation."""
    points = np.array([(point.step, getattr(point, kind)) for point in losses if point.stage == stage], float).reshape(
        -1, 2
    )
    return points[np.isfinite(points[:, 1])]


def svg_points(points: Array) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in points.tolist())


def _ticks(highest: float) -> Array:
    """Up to five round steps."""
    highest = highest or 1
    step = next(
        step for step in 10 ** math.floor(math.log10(highest)) * np.array([0.2, 0.5, 1, 2]) if 5 * step >= highest
    )
    return step * np.arange(math.ceil(highest / step - 1e-9) + 1)
