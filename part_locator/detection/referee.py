"""A second opinion, from a larger network that sees each result alone, cut along its measured axis.

For each crop the referee gives the logit of its box being one whole part's, and then a logit for each class.
"""

from collections.abc import Callable

import numpy as np

from part_locator.arrays import Array
from part_locator.batching import batches_of
from part_locator.detection.decode import sigmoid
from part_locator.detection.suppress import Detections
from part_locator.geometry.crops import cut_crops
from part_locator.pyramid import Pyramid

REFEREE_CROP_SIZE = 96, 48
LOWEST_SHARE = 0.55  # Of the threshold. The referee may raise a result from there.

Referee = Callable[[Array], Array]


def review(frame: Pyramid, found: Detections, boxes: Array, threshold: float, referee: Referee) -> Detections:
    """The detections with new classes and scores. `boxes` are their measured oriented ones."""
    if not len(heard := np.flatnonzero(found.score >= LOWEST_SHARE * threshold)):
        return found
    crops = (cut_crops(frame, boxes[heard[batch]], REFEREE_CROP_SIZE) for batch in batches_of(len(heard)))
    verdicts = np.concatenate([referee(each.images) for each in crops])
    class_id, score = found.class_id.copy(), found.score.copy()
    class_id[heard], score[heard] = verdicts[:, 1:].argmax(1), np.sqrt(score[heard] * sigmoid(verdicts[:, 0]))
    return found._replace(class_id=class_id, score=score)
