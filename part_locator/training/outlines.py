"""Train the outline network from upright boxes.

The first round looks at square crops. Its hulls tell the next round which way to cut, which gives finer hulls still.
"""

import copy
from functools import partial

import numpy as np
import torch

from part_locator.arrays import Array
from part_locator.networks.outline import OutlineNetwork
from part_locator.training.batches import batches
from part_locator.training.examples import Example
from part_locator.training.hulls import estimate_hulls
from part_locator.training.learner import run_network
from part_locator.training.outline_crops import OutlineCrops
from part_locator.training.outline_loss import outline_loss
from part_locator.training.run import OUTLINES, Run

ROUND_ENDS = (0.3, 0.42, 0.54, 0.66, 0.8, 1.0)  # Shares of the stage.


class Outliner:
    def __init__(self, network: OutlineNetwork, run: Run) -> None:
        self.network, self._run = network, run
        # The network forgets square crops, so it is kept as it was after them, for photos that come later.
        self._first = copy.deepcopy(network).eval()
        run.keep("outline", network)
        run.keep("first outline", self._first)

    def train(self, examples: list[Example]) -> None:
        """If the run is past this stage, it only restores the hulls."""
        run, recipe = self._run, self._run.recipe
        run.restore_hulls(examples)
        if run.state.outline_rounds == len(ROUND_ENDS):
            return
        boxed = np.cumsum([0, *(sum(not part.is_exact for part in example.parts) for example in examples)])
        examples = examples[: np.searchsorted(boxed, recipe.outline_parts)]
        learner = run.begin(OUTLINES, self.network)
        for end in ROUND_ENDS[run.state.outline_rounds :]:
            oriented = run.state.outline_rounds > 0
            if oriented and run.progress() >= end:  # Estimating hulls has used up this round's time.
                run.state.outline_rounds += 1
                continue
            crops = batches(OutlineCrops(examples, recipe, oriented).draw, run.state.step, recipe, run.team)
            self.network.train()
            for progress, batch in zip(run.until(end), crops, strict=False):
                learner.step(loss := outline_loss(learner.forward(batch.crops), batch, oriented), progress)
                run.note(loss, progress)
            if not oriented:
                self._first.load_state_dict(self.network.state_dict())
            for index, example in enumerate(examples):
                estimate_hulls(
                    example, partial(self._chances, self.network), oriented, [recipe.seed, run.state.step, index]
                )
            run.state.outline_rounds += 1
            run.save_hulls(examples)

    def outline(self, examples: list[Example]) -> None:
        """Give hulls to the parts that have none yet."""
        for index, example in enumerate(examples):
            if not example.is_outlined:
                for turn, network in enumerate((self._first, self.network, self.network)):
                    estimate_hulls(
                        example, partial(self._chances, network), turn > 0, [self._run.recipe.seed, turn, index]
                    )

    def _chances(self, network: OutlineNetwork, crops: Array) -> Array:
        with torch.no_grad():
            return run_network(network.eval(), crops, self._run.recipe).float().sigmoid().cpu().numpy()
