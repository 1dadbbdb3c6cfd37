"""From a labelled set to a model with its threshold, and a measure of how far to trust it."""

import hashlib
import math
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from part_locator.class_tree import ClassTree
from part_locator.datasets.kinds import check_learnable, read_named, read_tree
from part_locator.datasets.labels import SPLITS, LabelledSet, Photo
from part_locator.datasets.splitting import with_splits
from part_locator.errors import PartLocatorError, blaming
from part_locator.evaluation.figures import Evaluation, evaluate
from part_locator.evaluation.scoring import best_threshold, score_photos
from part_locator.model_file import Model
from part_locator.networks.description import Description
from part_locator.networks.detector import wire
from part_locator.training.census import take_census
from part_locator.training.detection import JOIN_AT
from part_locator.training.examples import Source
from part_locator.training.recipe import DEFAULT_MINUTES, Recipe
from part_locator.training.run import Budget, Report, Run
from part_locator.training.start import starting_model
from part_locator.training.team import Team
from part_locator.training.trainer import MAX_VALIDATION_PHOTOS, Material, Trained, train

MAX_SCORED_PHOTOS = 300
EXPORT_SECONDS = 10
SECONDS_A_SCORED_PHOTO, SECONDS_A_SCORED_PART = 0.06, 0.0015


class Plan(NamedTuple):
    tree: ClassTree
    train: list[Photo]
    val: list[Photo]
    test: list[Photo]
    is_borrowed: bool  # The set has splits but no `val`, so these came out of `train`, and go back late in the run.
    named: list[Photo]

    def material(self) -> Material:
        train, val, named = ([*map(Source, photos)] for photos in (self.train, self.val, self.named))
        return Material(self.tree, train, val, self.is_borrowed, named)

    def __str__(self) -> str:
        taught = [source.photo for source in self.material().taught]
        held = f"{len(self.val)} {'of them serve for validation first' if self.is_borrowed else 'more for validation'}"
        labels = sum(len(photo.labels) for photo in taught)
        counts = f"{len(taught)} training photos, {labels} parts, {len(self.tree.classes)} classes"
        counts += f", {len(self.named)} named photos" if self.named else ""
        return f"{counts}; {held}; {len(self.test)} for the test"


class Taught(NamedTuple):
    model: Model
    evaluation: Evaluation
    basis: str  # Which photos were scored, and how far they can vouch for the model.
    checkpoint: Path | None  # To remove once the model is safe.


def plan_for(
    labelled: LabelledSet, recipe: Recipe, tree_file: Path | None = None, named_folder: Path | None = None
) -> Plan:
    tree = read_tree(tree_file, labelled.classes) if tree_file else ClassTree(labelled.classes, {})
    named = read_named(named_folder, tree.classes) if named_folder else []
    if recipe.pretrain_share and not named:
        raise PartLocatorError("pretrain_share needs --named")
    split = labelled._replace(photos=with_splits(labelled.photos, recipe.split, recipe.seed))
    train, val, test = map(split.of_split, SPLITS)
    if not any(photo.labels for photo in train):
        others = ", ".join(name for name in SPLITS[1:] if split.of_split(name))
        raise PartLocatorError(f"{labelled.root}: has no train split with labels, only {others}")
    check_learnable(tree, train + named)
    if val or not any(photo.split for photo in labelled.photos):
        return Plan(tree, train, val, test, False, named)
    inner = labelled._replace(
        photos=with_splits([photo._replace(split=None) for photo in train], "8:2", recipe.seed, MAX_VALIDATION_PHOTOS)
    )
    return Plan(tree, inner.of_split("train"), inner.of_split("val"), test, bool(inner.of_split("val")), named)


def teach(plan: Plan, recipe: Recipe, team: Team, runs: Path | None, report: Report, started: float) -> Taught | None:
    """Only the team's leader gets the result. Each distinct run has a folder in `runs`, and resumes from there."""
    start, material = starting_model(recipe), plan.material()
    taught = [source.photo for source in material.taught]
    census = take_census(material.sources)
    network = census.network(recipe, start)
    with blaming(f"network {recipe.network}"):
        wire(network, len(plan.tree.classes))
    recipe = census.fill_in(recipe, sum(len(photo.labels) for photo in taught), network)
    val, test = _sample(plan.val), _sample(plan.test)
    steps = (
        math.ceil(recipe.epochs * len(taught) / (recipe.scenes_a_batch * team.size)) if recipe.epochs else recipe.steps
    )
    seconds = 60 * (recipe.minutes or DEFAULT_MINUTES)
    scoring = sum(SECONDS_A_SCORED_PHOTO + SECONDS_A_SCORED_PART * len(photo.labels) for photo in val + (test or val))
    seconds = max(seconds - EXPORT_SECONDS - scoring, seconds / 2)

    folder = runs and runs / _run_name(plan, recipe, network, start)
    with closing(Run(recipe, Budget(steps, seconds, started), team, folder, report)) as run:
        trained = train(material, start, run)
    if not trained:
        return None

    if val and not recipe.threshold:
        # A crowd is not learned by heart, so it can be judged with the finished detector and its own scores.
        model, device = (trained.model, "cpu") if census.is_crowded else _unspoiled(trained, team)
        info = trained.model.info.model_copy(update={"threshold": best_threshold(model, val, device=device)})
        trained = Trained(
            trained.model._replace(info=info), trained.rehearsal and trained.rehearsal._replace(info=info)
        )
    return Taught(trained.model, *_measure(trained, plan, team, start), run.checkpoint_file)


def _sample(photos: list[Photo]) -> list[Photo]:
    return photos[:: max(1, math.ceil(len(photos) / MAX_SCORED_PHOTOS))]


def _run_name(plan: Plan, recipe: Recipe, network: Description, start: Model | None) -> str:
    """Other photos, labels or settings make another run, so no checkpoint is ever misapplied or overwritten."""
    inputs = (
        recipe,
        network,
        plan.tree.classes,
        plan.tree.parents,
        plan.is_borrowed,
        [[photo.key() for photo in each] for each in (plan.train, plan.val, plan.named)],
    )
    return hashlib.sha256(repr(inputs).encode() + (start.detector.weights if start else b"")).hexdigest()[:10]


def _unspoiled(trained: Trained, team: Team) -> tuple[Model, str]:
    """The model whose detector has not seen the validation photos, and a device that can run it."""
    if trained.rehearsal:
        return trained.rehearsal, "cuda" if team.device.type == "cuda" else "torch-cpu"
    return trained.model, "cpu"


def _measure(trained: Trained, plan: Plan, team: Team, start: Model | None) -> tuple[Evaluation, str]:
    model, device = trained.model, "cpu"
    test, val = _sample(plan.test), _sample(plan.val)
    if any(photo.labels for photo in test):
        photos = test
        basis = f"Scored on {len(photos)} test photos, which played no part in this training."
    elif any(photo.labels for photo in val):
        photos, (model, device) = val, _unspoiled(trained, team)
        basis = f"Scored on {len(photos)} validation photos, which also serve to choose the threshold."
        if trained.rehearsal:
            basis += (
                f" They come from the train split: the figures are the detector's at {JOIN_AT:.0%} of its run, just"
                " before they went back in. The outline network had seen them."
            )
    else:
        photos = _sample([photo for photo in plan.train if photo.labels])
        basis = "Scored on its own training photos, as none could be held out. This cannot vouch for the model."
    seen = set(start.info.training.photos if start else ())
    if known := sum(photo.fingerprint() in seen for photo in photos):
        basis += f" The starting model had been trained on {known} of them, which flatters the figures."
    if not (scored := score_photos(model, photos, plan.tree.classes, device=device)):
        raise PartLocatorError("none of the photos to score the model on could be read; mend them, and run this again")
    return evaluate(scored), basis
