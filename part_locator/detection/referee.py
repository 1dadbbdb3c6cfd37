"""A second opinion on doubtful results, from a larger network that sees each one alone, cut along its measured axis.

For each tile the referee gives the logit of its box being one whole part's, and then a logit for each class.
"""

from collections.abc import Callable

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import sigmoid
from part_locator.detection.suppress import Detections
from part_locator.geometry.crops import cut_tiles
from part_locator.pyramid import Pyramid

SURE_SCORE = 0.9  # Surer results are not worth the referee's time.
DETECTORS_SAY = 1.0  # Added to the logit of the class that the detector named.
LOWEST_SHARE = 0.5  # Of the threshold. The referee may raise a result from there.

Referee = Callable[[Array], Array]


def review(frame: Pyramid, found: Detections, boxes: Array, threshold: float, referee: Referee) -> Detections:
    """The detections with new classes and scores. `boxes` are their measured oriented ones."""
    doubtful = np.flatnonzero((found.score < SURE_SCORE) & (found.score >= LOWEST_SHARE * threshold))
    if not len(doubtful):
        return found
    verdicts = referee(cut_tiles(frame, boxes[doubtful]).images)
    class_id, score = found.class_id.copy(), found.score.copy()
    verdicts[np.arange(len(doubtful)), 1 + class_id[doubtful]] += DETECTORS_SAY
    class_id[doubtful] = verdicts[:, 1:].argmax(1)
    score[doubtful] = np.sqrt(score[doubtful] * sigmoid(verdicts[:, 0]))
    return found._replace(class_id=class_id, score=score)
