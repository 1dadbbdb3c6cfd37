"""Tell the user how good a model is: in the terminal, and as a page."""

from pathlib import Path

from part_locator.cli.terminal import print_table
from part_locator.errors import needing_extra
from part_locator.evaluation.figures import TITLES, Evaluation
from part_locator.model_file import Model
from part_locator.reports.quality import write_report


def print_verdict(evaluation: Evaluation, basis: str) -> None:
    values = {title: getattr(evaluation.overall, name) for name, title in TITLES.items()}
    print_table(
        ("", ""),
        ((title, "needs outline labels" if value is None else f"{value:.3f}") for title, value in values.items()),
    )
    print(evaluation.overall.trust(), basis, sep="\n")


def save_report(
    path: Path, name: str, model: Model, evaluation: Evaluation, basis: str, with_feature_maps: bool
) -> None:
    maps = {}
    if with_feature_maps:
        with needing_extra("torch", "--feature-maps"):
            from part_locator.networks.feature_maps import feature_maps
        maps = feature_maps(model, evaluation.scored[0].photo.read())
    write_report(path, name, model.info, evaluation, basis, maps)
