"""Run a model over labelled photos."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from part_locator.class_tree import ClassTree
from part_locator.datasets.labels import SPLITS, LabelledSet, Photo
from part_locator.datasets.pairing import split_named
from part_locator.errors import PartLocatorError, blaming
from part_locator.evaluation.matching import Pair, Truth, pair_up
from part_locator.evaluation.threshold import CANDIDATES, choose_threshold
from part_locator.locator import Locator
from part_locator.model_file import Model, ModelInfo
from part_locator.parts import Sightings

CURVE_THRESHOLD = 0.02  # Average precision follows the precision-recall curve down to this score.

_log = logging.getLogger(__name__)


@dataclass
class Scored:
    """One photo's results beside its labels."""

    photo: Photo
    truth: Truth
    parts: Sightings  # At the model's threshold.
    candidates: Sightings  # Down to CURVE_THRESHOLD.
    any_class: bool = False

    @cached_property
    def pairs(self) -> list[Pair]:
        return pair_up(self.parts, self.truth, self.any_class)


def choose_photos(labelled: LabelledSet, wanted: str | None, info: ModelInfo) -> tuple[str, list[Photo], str]:
    """The name of what to score, its photos, and a sentence on how far they can vouch for the model.

    That is the wanted split or the last that exists. Of a set without splits, it is what the model has not seen.
    """
    present = [split for split in SPLITS if labelled.of_split(split)]
    if wanted and split_named(wanted) not in present:
        raise PartLocatorError(
            f"{labelled.root}: has no {wanted} split" + (f", only {', '.join(present)}" if present else "")
        )
    split = split_named(wanted) if wanted else present[-1] if present else None
    photos, seen = labelled.of_split(split) if split else labelled.photos, set(info.training.photos)
    fresh = [photo for photo in photos if photo.fingerprint() not in seen]
    if len(fresh) == len(photos):
        return split or "all", photos, f"Scored on {len(photos)} photos, none of which the model was trained on."
    if not split and any(photo.labels for photo in fresh):
        return "unseen", fresh, f"Scored on the {len(fresh)} of {len(photos)} photos that the model was not trained on."
    basis = f"The model was trained on {len(photos) - len(fresh)} of these photos, which flatters the figures."
    return split or "all", photos, basis


def score_photos(
    model: Model, photos: Iterable[Photo], classes: tuple[str, ...], any_class: bool = False, **settings: Any
) -> list[Scored]:
    """A photo that cannot be read, or shows too many parts, is logged and left out. Keywords are the Locator's."""
    locator = Locator(model, **settings)
    tree = model.info.heads().tree
    eager, scored = locator.changed(threshold=CURVE_THRESHOLD), []
    for photo in photos:
        try:
            image = photo.read()
            with blaming(photo.path):
                parts, candidates = locator.sight(image)[0], eager.sight(image)[0]
        except PartLocatorError as error:
            _log.error("error: %s", error)
            continue
        truth = Truth.of(photo.labels, classes, *photo.size_wh)
        if model.info.parents:
            parts, candidates = (_as_labelled(each, truth, tree) for each in (parts, candidates))
        scored.append(Scored(photo, truth, parts, candidates, any_class))
    return scored


def _as_labelled(parts: Sightings, truth: Truth, tree: ClassTree) -> Sightings:
    """A result that names a kind of its label's class is right, so it takes the label's name."""
    names = parts.class_name.tolist()
    for pair in pair_up(parts, truth, any_class=True):
        if (labelled := truth.class_name[pair.label]) in tree.path_to(names[pair.result]):
            names[pair.result] = labelled
    return replace(parts, class_name=np.array(names, str))


def best_threshold(model: Model, photos: Iterable[Photo], **settings: Any) -> float:
    scored = score_photos(model, photos, model.info.classes, threshold=CANDIDATES[0] / 2, **settings)
    scores = [score for each in scored for score in each.parts.score]
    is_right = [np.isin(np.arange(len(each.parts)), [pair.result for pair in each.pairs]) for each in scored]
    photo = np.repeat(np.arange(len(scored)), list(map(len, is_right)))
    labels = np.array([len(each.truth.box) for each in scored])
    return choose_threshold(np.array(scores), np.concatenate([np.zeros(0, bool), *is_right]), photo, labels)
