"""A set's figures, as a whole and class by class."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.evaluation.matching import Pair, pair_up
from part_locator.evaluation.precision import Curve, precision_curves
from part_locator.evaluation.scoring import Scored

MAX_AXIS_ERROR = np.radians(5)
CLOSE_COUNT = 0.98
TITLES = {
    "precision": "precision",
    "recall": "recall",
    "f1": "F1",
    "pick_f1": "pick F1 (axis within 5°)",
    "count_accuracy": "count accuracy, mean",
    "counted_closely": "photos counted within 2 %",
    "map50": "mAP at IoU 0.5",
    "map50_95": "mAP at IoU 0.5 to 0.95",
    "axis_median_deg": "axis error, median (°)",
    "axis_p95_deg": "axis error, 95th percentile (°)",
    "rectangle_iou": "rectangle IoU, mean",
}
_Z = 1.96  # 95 % of a normal distribution lies within this.


class Figures(NamedTuple):
    """Those of axis and rectangle are None without outline labels, and those of mAP without any labels."""

    labels: int
    results: int
    found: int
    precision: float
    recall: float
    f1: float
    pick_f1: float
    count_accuracy: float
    counted_closely: float
    map50: float | None
    map50_95: float | None
    axis_median_deg: float | None
    axis_p95_deg: float | None
    rectangle_iou: float | None

    def trust(self) -> str:
        """What so few labels can vouch for, in a sentence."""
        return (
            f"It found {self.found} of {self.labels} parts, and {self.found} of its {self.results} "
            f"results were right. On photos like these, expect it to find {_range(self.found, self.labels)} of the "
            f"parts, and to be right in {_range(self.found, self.results)} of its results (95 % confidence)."
        )


class Evaluation(NamedTuple):
    scored: Sequence[Scored]
    overall: Figures
    by_class: dict[str, Figures]  # Empty where class names are ignored.
    curves: dict[str, Curve]


def evaluate(scored: Sequence[Scored]) -> Evaluation:
    curves = precision_curves(scored)
    tallies = [[Counter(side.class_name.tolist()) for side in (each.truth, each.parts)] for each in scored]
    names = sorted({name for sides in tallies for side in sides for name in side})
    counts = np.array([[[side[name] for name in names] for side in sides] for sides in tallies], int)
    pairs: dict[str, list[Pair]] = {name: [] for name in names}
    for each in scored:
        for pair in each.pairs:
            pairs[each.truth.class_name[pair.label]].append(pair)
    overall = _figures([pair for each in scored for pair in each.pairs], counts.sum(2), [*curves.values()])
    by_class = {
        name: _figures(pairs[name], counts[..., index], [curves[name]] if name in curves else [])
        for index, name in enumerate(names)
    }
    return Evaluation(scored, overall, {} if scored[0].any_class else by_class, curves)


def confusion(scored: Sequence[Scored]) -> Counter[tuple[str | None, str | None]]:
    """Counts by labelled and reported class. None is no label, or no result."""
    counts: Counter[tuple[str | None, str | None]] = Counter()
    for each in scored:
        labelled, reported = each.truth.class_name.tolist(), each.parts.class_name.tolist()
        paired = [(labelled[pair.label], reported[pair.result]) for pair in pair_up(each.parts, each.truth, True)]
        counts.update(paired)
        counts.update((name, None) for name in (Counter(labelled) - Counter(name for name, _ in paired)).elements())
        counts.update((None, name) for name in (Counter(reported) - Counter(name for _, name in paired)).elements())
    return counts


def _figures(pairs: list[Pair], counts: Array, curves: list[Curve]) -> Figures:
    """`counts` has a row for each photo: its labels and its results."""
    labels, results = counts.sum(0).tolist()
    accuracy = (1 - np.abs(counts[:, 1] - counts[:, 0]) / np.maximum(counts[:, 0], 1)).clip(0)
    ious, errors = (column[np.isfinite(column)] for column in np.array(pairs).reshape(-1, 4).T[2:])
    found, total = len(pairs), max(results + labels, 1)
    median, p95 = np.degrees(np.percentile(errors, [50, 95])).tolist() if len(errors) else (None, None)
    return Figures(
        labels=labels,
        results=results,
        found=found,
        precision=found / max(results, 1),
        recall=found / max(labels, 1),
        f1=2 * found / total,
        pick_f1=2 * (found - int((errors > MAX_AXIS_ERROR).sum())) / total,
        count_accuracy=float(accuracy.mean()),
        counted_closely=float((accuracy >= CLOSE_COUNT).mean()),
        map50=float(np.mean([curve.ap50 for curve in curves])) if curves else None,
        map50_95=float(np.mean([curve.ap50_95 for curve in curves])) if curves else None,
        axis_median_deg=median,
        axis_p95_deg=p95,
        rectangle_iou=float(ious.mean()) if len(ious) else None,
    )


def _range(hits: int, trials: int) -> str:
    """Wilson's interval, rounded outwards."""
    middle = (hits + _Z**2 / 2) / (trials + _Z**2)
    half = _Z * np.sqrt(hits * (trials - hits) / max(trials, 1) + _Z**2 / 4) / (trials + _Z**2)
    return f"{max(0, np.floor(100 * (middle - half))):.0f} to {min(100, np.ceil(100 * (middle + half))):.0f} %"
