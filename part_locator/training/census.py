"""How large and how crowded a set's parts are, and the network and settings that suit that."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.zoom import PartSizes
from part_locator.model_file import MAX_INPUT_SIZE, Model
from part_locator.networks.description import Description, load_description
from part_locator.training.examples import Source
from part_locator.training.recipe import Recipe

PHOTOS_MEASURED = 2000
MIN_INPUT_SIZE = 320
CROWD = 50  # Parts in a usual photo.
# The size at the detector of all but the smallest twentieth of the parts, where the photos have the pixels for it.
SMALL_PART_PX, SMALL_PART_IN_CROWD_PX = 18, 30
P2_BELOW_PX = 16
WIDE_INPUT = 800  # From here on, a scene shows a tenth of a photo or so.
FEW_LABELS = 150
MAX_HARD_SHARE = 0.5


class Census(NamedTuple):
    """A part's size here is its upright box's longer side, as a share of its photo's."""

    photo_side: int  # The usual long side, in pixels.
    small: float
    large: float
    medians: Array  # Of a photo's parts: a low, a usual and a high one.
    is_crowded: bool

    def input_size(self, recipe: Recipe) -> float:
        wanted = (SMALL_PART_IN_CROWD_PX if self.is_crowded else SMALL_PART_PX) / self.small
        return recipe.input_size or max(min(wanted, self.photo_side), MIN_INPUT_SIZE)

    def part_sizes(self, input_size: int) -> PartSizes:
        low, usual, high, large = (input_size * np.append(self.medians, self.large)).tolist()
        return PartSizes(photo_side=self.photo_side, medians=(low, usual, high), large=large)

    def network(self, recipe: Recipe, start: Model | None) -> Description:
        suited = "yolov4-cpu-p2" if self.small * self.input_size(recipe) < P2_BELOW_PX else "yolov4-cpu"
        description = load_description(suited if recipe.network == "auto" else recipe.network)
        if start and recipe.network == "auto":
            own, default = Description.model_validate(start.info.network), load_description("yolov4-cpu")
            if (own.width, own.depth, own.layers[: len(default.layers)]) != (
                default.width,
                default.depth,
                default.layers,
            ):
                description = own
        description = description.for_any_size()
        return description.with_spp_after(recipe.spp_after) if recipe.spp_after else description

    def fill_in(self, recipe: Recipe, labels: int, network: Description) -> Recipe:
        """The recipe, with a value for each setting that it leaves to the set or the network."""
        # A few labels are soon learned by heart, so they get harder pictures. On more, those only slow the learning.
        hard_share = min(MAX_HARD_SHARE, max(0, 1 - labels / FEW_LABELS))
        chosen = {"other_tables": hard_share, "cutout": hard_share, "pastes": 0 if self.is_crowded else 12}
        chosen["multi_scale"] = network.multi_scale
        if self.is_crowded or self.input_size(recipe) >= WIDE_INPUT:
            # Here nearly all mistakes are ghosts and misses, and few are of shape.
            chosen |= {"revisits": 0.55, "objectness_weight": 4.0, "max_offset": 0.25, "outline_share": 0.12}
        return recipe.model_copy(update={name: each for name, each in chosen.items() if getattr(recipe, name) is None})


def take_census(sources: Sequence[Source]) -> Census:
    labelled = [source for source in sources if source.photo.labels]
    labelled = labelled[:: -(-len(labelled) // PHOTOS_MEASURED)]
    frames = [np.array(source.kept_size(MAX_INPUT_SIZE)) for source in labelled]
    shares = [
        np.array([max(np.ptp(label.points, axis=0) * frame) for label in source.photo.labels]) / frame.max()
        for source, frame in zip(labelled, frames, strict=True)
    ]
    # What the border leaves of a part is no reason for more pixels.
    is_whole = [label.points.min() > 0 and label.points.max() < 1 for each in labelled for label in each.photo.labels]
    every = np.concatenate(shares)
    small, large = float(np.percentile(every[is_whole] if any(is_whole) else every, 5)), float(np.percentile(every, 95))
    medians = np.percentile([np.median(each) for each in shares], [5, 50, 95])
    is_crowded = bool(np.median([len(each) for each in shares]) >= CROWD)
    return Census(int(np.median(np.max(frames, 1))), small, large, medians, is_crowded)
