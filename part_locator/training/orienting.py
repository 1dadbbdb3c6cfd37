"""Turn a set's upright boxes into oriented ones, with an outline network that is trained on them."""

import time
from collections.abc import Iterator

import torch

from part_locator.datasets.labels import Label, Photo
from part_locator.geometry.rectangle import measure
from part_locator.networks.outline import OutlineNetwork
from part_locator.training.examples import KEPT_SIDE, Example, Source, load_examples, windows
from part_locator.training.outlines import Outliner
from part_locator.training.recipe import Recipe
from part_locator.training.run import Budget, Report, Run
from part_locator.training.start import start_outline, starting_model
from part_locator.training.team import join_team


def orient(photos: list[Photo], recipe: Recipe, report: Report) -> list[Photo]:
    """Labels that already show a shape stay as they are. `recipe.steps` is the length of the training."""
    boxed = [Source(photo) for photo in photos if not all(label.shows_shape for label in photo.labels)]
    oriented = {photo.path: photo for photo in _orient(boxed, recipe, report)} if boxed else {}
    return [oriented.get(photo.path, photo) for photo in photos]


def _orient(sources: list[Source], recipe: Recipe, report: Report) -> Iterator[Photo]:
    torch.manual_seed(recipe.seed)
    with join_team() as team:
        outliner = Outliner(
            OutlineNetwork(), Run(recipe, Budget(recipe.steps, 0, time.monotonic()), team, None, report)
        )
        for number, window in enumerate(windows(sources, KEPT_SIDE, recipe.seed)):
            examples = load_examples(window)
            if number == 0 and examples:
                start_outline(outliner.network, starting_model(recipe), examples, recipe)
                outliner.train(examples)
            outliner.outline(examples)
            yield from map(_with_rectangles, examples)
            examples.clear()


def _with_rectangles(example: Example) -> Photo:
    photo, boxed = example.source.photo, [part for part in example.parts if not part.is_exact]
    corners = (measure([part.hull for part in boxed]).corners + 0.5) / example.image.shape[1::-1]
    rectangles = [Label(part.class_id, points, True) for part, points in zip(boxed, corners, strict=True)]
    return photo._replace(labels=[*(label for label in photo.labels if label.shows_shape), *rectangles])
