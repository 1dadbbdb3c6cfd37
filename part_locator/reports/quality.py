"""The page that says how good a model is, and the one that compares optimizers."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from part_locator.arrays import Array
from part_locator.evaluation.figures import MAX_AXIS_ERROR, TITLES, Evaluation, confusion
from part_locator.evaluation.scoring import Scored
from part_locator.model_file import ModelInfo
from part_locator.reports.charts import line_chart, loss_line
from part_locator.reports.pages import write_page
from part_locator.reports.pictures import Mark, picture

WORST_PHOTOS = 12
MAX_MATRIX_CLASSES = 60
FEW_LABELS = 10


def write_report(
    path: Path, name: str, info: ModelInfo, evaluation: Evaluation, basis: str, feature_maps: Mapping[str, Array]
) -> None:
    """`basis` says which photos were scored, and how far they can vouch for the model."""
    marked = [(each, _marks(each)) for each in evaluation.scored]
    mistakes = [sum(mark.style != "right" for mark in marks) for _, marks in marked]
    worst = sorted(range(len(marked)), key=lambda index: -mistakes[index])[:WORST_PHOTOS]
    counts = confusion(evaluation.scored)
    weakest = sorted(counts, key=lambda pair: (pair[0] == pair[1], -counts[pair]))
    shown = list(dict.fromkeys(name for pair in weakest for name in pair if name))[:MAX_MATRIX_CLASSES]
    recalls = np.linspace(0, 1, 101)
    curves = {name: np.column_stack([recalls, curve.precision]) for name, curve in evaluation.curves.items()}
    losses = {
        stage: {kind: loss_line(info.training.losses, stage, kind) for kind in ("training", "validation")}
        for stage in dict.fromkeys(point.stage for point in info.training.losses)
    }
    write_page(
        path,
        "quality.html",
        title=name,
        basis=basis,
        info=info,
        evaluation=evaluation,
        titles=TITLES,
        thin=[
            name
            for name in info.classes
            if evaluation.by_class and getattr(evaluation.by_class.get(name), "labels", 0) < FEW_LABELS
        ],
        few_labels=FEW_LABELS,
        curves=line_chart("Precision, on upright boxes at IoU 0.5", "recall", curves),
        losses=[line_chart(f"Loss of the {stage}", "step", lines) for stage, lines in losses.items()],
        matrix_names=[*sorted(shown), None],
        matrix=counts,
        worst=[
            picture(
                marked[index][0].photo.read(),
                f"{marked[index][0].photo.path.name}: {mistakes[index]} marked",
                marked[index][1],
            )
            for index in worst
        ],
        feature_maps=[picture(image, caption) for caption, image in feature_maps.items()],
    )


def write_comparison(path: Path, runs: Sequence[tuple[str, ModelInfo, Evaluation]], basis: str) -> None:
    charts = [
        line_chart(
            f"The detector's {kind} loss",
            "step",
            {name: loss_line(info.training.losses, "detector", kind) for name, info, _ in runs},
        )
        for kind in ("training", "validation")
    ]
    rows = {name: evaluation.overall for name, _, evaluation in runs}
    write_page(
        path, "comparison.html", title="Optimizers compared", basis=basis, rows=rows, titles=TITLES, charts=charts
    )


def _marks(scored: Scored) -> list[Mark]:
    parts, truth = scored.parts, scored.truth
    errors = {pair.result: pair.axis_error for pair in scored.pairs}
    marks = []
    for index, corners in enumerate(parts.corners):
        if index not in errors:
            marks.append(Mark(corners, "wrong", f"{parts.class_name[index]} {parts.score[index]:.2f}"))
        elif errors[index] > MAX_AXIS_ERROR:
            marks.append(Mark(corners, "turned", f"{np.degrees(errors[index]):.0f}° off"))
        else:
            marks.append(Mark(corners, "right"))
    missed = set(range(len(truth.box))) - {pair.label for pair in scored.pairs}
    return marks + [Mark(truth.corners[index], "missed", str(truth.class_name[index])) for index in sorted(missed)]
