"""Choose a model's threshold on validation photos."""

import numpy as np

from part_locator.arrays import Array

USUAL_THRESHOLD = 0.45
CANDIDATES = np.linspace(0.2, 0.8, 61)
SOFTNESS = 0.04  # A score this near the threshold might fall on either side in the next photo.
WORTH_ONE_MISTAKE = (
    0.15  # Moving this far from the usual threshold must save one mistake, or a few photos would sway it.
)


def choose_threshold(scores: Array, is_right: Array, photo: Array, labels: Array) -> float:
    """The threshold with the fewest ghosts and misses, and the truest counts. In a crowd, many are alike in the first.

    It takes every result down to a low score, each with its photo's index; and how many labels each photo has.
    """
    reported = 1 / (1 + np.exp((CANDIDATES[:, None] - scores) / SOFTNESS))
    wrong = np.where(is_right, 1 - reported, reported).sum(1)
    miscounted = [np.abs(np.bincount(photo, each, len(labels)) - labels).sum() for each in reported]
    mistakes = (wrong + np.array(miscounted)) / 2
    return round(float(CANDIDATES[(mistakes + ((CANDIDATES - USUAL_THRESHOLD) / WORTH_ONE_MISTAKE) ** 2).argmin()]), 2)
