"""part-locator train, recipe and compare

What these commands alone need is imported within them, so that `locate` starts quickly.
"""

import json
import sys
import time
from pathlib import Path
from typing import Annotated, get_args

from typer import Argument, Exit, Option

from part_locator.cli import options
from part_locator.cli.terminal import print_table, stage_bars
from part_locator.errors import PartLocatorError, needing_extra
from part_locator.model_file import check_writable, write_model
from part_locator.training.recipe import Optimizer, Recipe, load_recipe

COMPARISON_STEPS = 1000
COMPARED_FIGURES = ("map50", "map50_95", "f1")
INTERRUPTED = 130
RENDERS_ONLY = "They are renders, so check the model on your own camera's pictures."


def train(
    data: Annotated[
        Path, Argument(help="A folder of labelled photos, or of STL, OBJ or PLY meshes, one for each class")
    ],
    out: Annotated[Path, Option(help="The model file to write. Its report and logs go beside it")],
    minutes: options.Minutes = None,
    steps: options.Steps = None,
    network: options.Network = None,
    start: options.Start = None,
    seed: options.Seed = None,
    split: options.Ratio = None,
    optimizer: Annotated[str | None, Option(help=Recipe.model_fields["optimizer"].description)] = None,
    recipe_file: options.RecipeFile = None,
    tree: Annotated[Path | None, Option(help="A file of lines such as `fastener > screw > m4x20`")] = None,
    named: Annotated[Path | None, Option(help="More photos, without boxes, in a folder for each class")] = None,
    feature_maps: options.FeatureMaps = False,
    view_width: options.ViewWidth = None,
    backgrounds: options.Backgrounds = None,
) -> None:
    """Train on your own parts, from upright boxes or meshes. If it is stopped, the same command resumes it."""
    started = time.monotonic()
    from part_locator.cli.verdict import print_verdict, save_report
    from part_locator.datasets.reading import read_sound_set
    from part_locator.rendering.finding import holds_meshes
    from part_locator.reports.pages import check_page_path

    settings = load_recipe(
        recipe_file,
        minutes=minutes,
        steps=steps,
        network=network,
        start_from=start,
        seed=seed,
        split=split,
        optimizer=optimizer,
    )
    labelled = None if holds_meshes(data) else read_sound_set(data)
    if labelled and (backgrounds or view_width is not None):
        raise PartLocatorError(f"--backgrounds and --view-width are for meshes, and {data} is a labelled set")
    check_writable(out)
    check_page_path(page := out.with_name(f"{out.stem}.report.html"))
    with needing_extra("train", "training"):
        from part_locator.training.teaching import plan_for, teach
        from part_locator.training.team import join_team

    runs = out.with_name(f"{out.stem}.runs")
    try:
        photos = labelled or read_sound_set(_render(data, runs, settings, view_width, backgrounds))
        plan = plan_for(photos, settings, tree, named)
        with join_team() as team, stage_bars(shown=team.leads) as report:
            if team.leads:
                print(plan, flush=True)
            taught = teach(plan, settings, team, runs, report, started)
    except KeyboardInterrupt:
        print("stopped; the same command resumes it", file=sys.stderr)
        raise Exit(INTERRUPTED) from None
    if taught and taught.checkpoint:
        write_model(taught.model, out)
        taught.checkpoint.unlink(missing_ok=True)
        basis = taught.basis if labelled else f"{taught.basis} {RENDERS_ONLY}"
        print_verdict(taught.evaluation, basis)
        save_report(page, out.name, taught.model, taught.evaluation, basis, feature_maps)
        print(f"The threshold is {taught.model.info.threshold}.")
        print(f"wrote {out} and {page} after {time.monotonic() - started:.0f} s")


def recipe() -> None:
    """Print every setting of training with its default, as a file for --recipe."""
    print(Recipe().to_yaml(), end="")


def compare(
    data: options.Data,
    out: Annotated[Path, Option(help="The page to write")] = Path("part-locator-compare.html"),
    minutes: Annotated[float | None, Option(help="Wall time for each optimizer, in place of --steps")] = None,
    steps: Annotated[int | None, Option(help=f"Steps of each network  [default: {COMPARISON_STEPS}]")] = None,
    network: options.Network = None,
    start: options.Start = None,
    seed: options.Seed = None,
    recipe_file: options.RecipeFile = None,
    as_json: options.Json = False,
) -> None:
    """Train with each optimizer, and compare their losses and mAP on validation photos."""
    from part_locator.datasets.reading import read_sound_set
    from part_locator.evaluation.figures import TITLES
    from part_locator.reports.pages import check_page_path
    from part_locator.reports.quality import write_comparison

    settings = load_recipe(recipe_file, minutes=minutes, steps=steps, network=network, start_from=start, seed=seed)
    if not (settings.minutes or settings.steps or settings.epochs):
        settings = settings.model_copy(update={"steps": COMPARISON_STEPS})
    labelled = read_sound_set(data)
    check_page_path(out)
    with needing_extra("train", "training"):
        from part_locator.training.teaching import plan_for, teach
        from part_locator.training.team import join_team

    # The result is a choice, so the test split stays out of it.
    plan, runs = plan_for(labelled, settings)._replace(test=[], is_borrowed=False), []
    with join_team() as team:
        for name in get_args(Optimizer):
            with stage_bars(f"{name} ", team.leads) as report:
                if taught := teach(
                    plan, settings.model_copy(update={"optimizer": name}), team, None, report, time.monotonic()
                ):
                    runs.append((name, taught.model.info, taught.evaluation))
                    basis = taught.basis
    if runs:
        write_comparison(out, runs, basis)
        rows = {name: {key: getattr(each.overall, key) for key in COMPARED_FIGURES} for name, _, each in runs}
        if as_json:
            print(json.dumps(rows))
        else:
            cells = ((name, *(f"{value:.3f}" for value in row.values())) for name, row in rows.items())
            print_table(("optimizer", *(TITLES[key] for key in COMPARED_FIGURES)), cells)
            print(f"{basis}\nwrote {out}")


def _render(meshes: Path, runs: Path, settings: Recipe, view_width: float | None, backgrounds: Path | None) -> Path:
    with needing_extra("render", "training on meshes"):
        from part_locator.rendering.keeping import kept_renders

    with stage_bars() as report:
        return kept_renders(meshes, runs, settings.scenes_to_render(), settings.seed, view_width, backgrounds, report)
