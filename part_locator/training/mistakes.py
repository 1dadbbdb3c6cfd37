"""Find where the detector still errs on its training photos, so that scenes can be cut there.

A scene shows a small share of a large photo. By chance alone it would seldom hold the one half-hidden part among
hundreds, or the one bottle in the room that looks like a bolt.
"""

import numpy as np
import torch

from part_locator.arrays import Array
from part_locator.detection.decode import Heads
from part_locator.detection.detect import detect
from part_locator.geometry.neighbours import near_pairs
from part_locator.geometry.polygons import as_complex, box_ious
from part_locator.networks.detector import Detector, sure_slots
from part_locator.pyramid import Pyramid
from part_locator.training.examples import Example
from part_locator.training.learner import run_network
from part_locator.training.recipe import Recipe

GHOST_SCORE, FOUND_SCORE = 0.25, 0.65  # On either side of any likely threshold, so that near mistakes count too.
MIN_IOU = 0.55


def find_mistakes(example: Example, detector: Detector, input_size: int, heads: Heads, recipe: Recipe) -> Array:
    """The (N, 2) centres of the missed parts and the ghosts, in the example's pixels."""

    def network(image: Array, min_logit: float) -> tuple[Array, Array]:
        with torch.no_grad():
            return sure_slots(run_network(detector, image[None], recipe)[0], min_logit)

    found = detect(Pyramid(example.image), input_size, network, heads, GHOST_SCORE)
    sides = example.boxes_xyxy, found.box_xyxy
    centers = [(boxes[:, :2] + boxes[:, 2:]) / 2 for boxes in sides]
    reaches = [(boxes[:, 2:] - boxes[:, :2]).max(1) / 4 for boxes in sides]
    labels, results = near_pairs(as_complex(centers[0]), reaches[0], as_complex(centers[1]), reaches[1])
    agree = box_ious(sides[0][labels], sides[1][results]) >= MIN_IOU
    missed = np.delete(centers[0], labels[agree & (found.score[results] >= FOUND_SCORE)], 0)
    return np.concatenate([missed, np.delete(centers[1], results[agree], 0)])
