"""Train the detector on scenes, one window of photos after another."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from torch import Tensor

from part_locator.class_tree import ClassTree
from part_locator.detection.decode import Heads, coding_for
from part_locator.networks.detector import Detector
from part_locator.networks.weights import pack_weights
from part_locator.training.batches import batches, on_device
from part_locator.training.class_loss import ClassLoss
from part_locator.training.detector_loss import SceneBatch, batch_of, detector_loss
from part_locator.training.examples import Example, Source, load_examples
from part_locator.training.learner import run_network
from part_locator.training.mistakes import find_mistakes
from part_locator.training.named import NamedPhotos
from part_locator.training.outlines import Outliner
from part_locator.training.recipe import Recipe
from part_locator.training.regularization import add_drop_block, misleading
from part_locator.training.run import DETECTOR, Run
from part_locator.training.scenes import Scenes, Targets
from part_locator.training.sizes import Priors, Sizes, fit_priors, lean_of

JOIN_AT = 0.6  # Borrowed validation photos go back into training at this share of the stage.
SURVEYS = 7
SURVEYED_SHARE = 0.25  # Of the pixels trained on. Looking costs a third of learning.
SCENES_A_PHOTO = 24  # Before the next window is read.
SCENES_FOR_ANCHORS = 200
VALIDATION_SCENES = 20
# Validation scenes are the same whatever the recipe, so that losses can be compared.
_PLAIN = Recipe(pastes=0, zoom=1, brightness=0, contrast=0, saturation=0, hue=0, noise=0, blur=0)


class DetectorTrainer:
    def __init__(
        self, detector: Detector, outliner: Outliner, tree: ClassTree, named: NamedPhotos, sizes: Sizes, run: Run
    ) -> None:
        self._detector, self._outliner, self._sizes = detector, outliner, sizes
        self._run, self._recipe, self._tree, self._named = run, run.recipe, tree, named
        self._coding = coding_for(detector.description.direct)
        if detector.description.direct:  # No centre can leave its cell.
            self._recipe = run.recipe.model_copy(update={"neighbour_cells": False})
        self._class_loss = ClassLoss(tree, run.recipe.label_smoothing).to(run.team.device)
        run.keep("detector", detector)
        if run.recipe.drop_block:
            add_drop_block(detector.layers[: detector.backbone_layers], run.recipe.drop_block)

    @property
    def priors(self) -> Priors:
        return Priors(*self._run.state.priors)

    def train(
        self, examples: list[Example], windows: list[list[Source]], validation: list[Example], borrowed: bool
    ) -> None:
        """`examples` holds the present window, and is refilled. `validation` joins in late if it is `borrowed`."""
        run, state, recipe = self._run, self._run.state, self._recipe
        self._outliner.outline(examples)
        self._outliner.outline(validation)
        state.priors = state.priors or tuple(run.team.from_leader(self._fit_priors(examples)))
        validation_loss = self._validation_loss(validation)
        learner = run.begin(DETECTOR, self._detector)
        scenes_a_step = recipe.scenes_a_batch * run.team.size
        while True:
            taught = examples + (validation if state.rehearsal else [])
            run.restore_mistakes(taught)
            scenes = Scenes(taught, recipe)
            join_at = JOIN_AT if borrowed and not state.rehearsal else np.inf
            survey_at = (state.surveys + 1) / (SURVEYS + 1) if recipe.revisits else np.inf
            last_step = state.window_began + SCENES_A_PHOTO * len(examples) / scenes_a_step if windows[1:] else np.inf
            drawn = batches(partial(self._draw, scenes), state.step, recipe, run.team)
            for progress, batch in zip(run.until(min(join_at, survey_at, 1), last_step), drawn, strict=False):
                learner.step(loss := self._loss_of(learner.forward(self._harden(batch)), batch), progress)
                run.note(loss, progress, (lambda: None) if state.rehearsal else validation_loss)
            del scenes, drawn  # They hold the window's photos.
            if (progress := run.progress()) >= join_at:
                state.rehearsal = pack_weights(self._detector)
            elif progress >= 1:
                return
            elif progress >= survey_at:
                self._survey(taught)
            else:
                state.window, state.window_began = state.window + 1, state.step
                examples.clear()
                taught.clear()
                examples += load_examples(windows[state.window % len(windows)], self._sizes.kept_side)
                run.restore_hulls(examples)
                self._outliner.outline(examples)

    def _survey(self, examples: list[Example]) -> None:
        """Look for mistakes in the next photos in turn: in as many as cost a few per cent of the time."""
        state, sizes, recipe = self._run.state, self._sizes, self._recipe
        affordable = int(SURVEYED_SHARE * state.step * recipe.scenes_a_batch * (sizes.scene / sizes.input) ** 2)
        heads = Heads(sizes.strides, self.priors.anchors, self._coding, self._tree)
        self._detector.eval()
        for number in range(state.surveyed, end := min(affordable, state.surveyed + len(examples))):
            example = examples[number % len(examples)]
            places = find_mistakes(example, self._detector, sizes.input, heads, recipe)
            state.mistakes[example.source.photo.key()] = torch.tensor(places)
        self._detector.train()
        state.surveys, state.surveyed = state.surveys + 1, end

    def _fit_priors(self, examples: list[Example]) -> Priors:
        scenes, rng, sizes = Scenes(examples, self._recipe), np.random.default_rng(self._recipe.seed), self._sizes
        targets = [scenes.draw(sizes.scene, sizes.input, rng)[1] for _ in range(SCENES_FOR_ANCHORS)]
        drawn = Targets(*map(np.concatenate, zip(*targets, strict=True)))
        per_head = self._detector.description.anchors_per_head
        return fit_priors(drawn.size_wh, lean_of(drawn.shape), sizes.strides, per_head)

    def _draw(self, scenes: Scenes, rng: np.random.Generator) -> SceneBatch:
        recipe, sizes = self._recipe, self._sizes
        size = sizes.scene_at((recipe.multi_scale or 1) ** rng.uniform(-1, 1))
        drawn = [scenes.draw(size, sizes.input * size / sizes.scene, rng) for _ in range(recipe.scenes_a_batch)]
        named_scenes = int(recipe.named_share * len(drawn) + rng.random()) if self._named else 0
        laid = [self._named.lay(image, size / sizes.scene, rng) for image, _ in drawn[:named_scenes]]
        return batch_of(drawn, sizes.strides, self.priors, recipe, laid)

    def _harden(self, batch: SceneBatch) -> Tensor:
        """The batch's images for this step, with DropBlock's random numbers seeded for it."""
        recipe, rng = self._recipe, np.random.default_rng([self._recipe.seed, self._run.state.step])
        if recipe.drop_block:
            torch.manual_seed(int(rng.integers(2**32)) + self._run.team.rank)
        if rng.random() < recipe.self_adversarial:
            return misleading(batch.images, lambda images: self._loss(batch._replace(images=images)))
        return batch.images

    def _loss(self, batch: SceneBatch) -> Tensor:
        return self._loss_of(run_network(self._detector, batch.images, self._recipe), batch)

    def _loss_of(self, output: Tensor, batch: SceneBatch) -> Tensor:
        return detector_loss(output, batch, self._recipe, self._coding, self._class_loss)

    def _validation_loss(self, examples: list[Example]) -> Callable[[], float | None]:
        if not examples:
            return lambda: None
        scenes, rng, sizes = Scenes(examples, _PLAIN), np.random.default_rng(0), self._sizes
        drawn = [scenes.draw(sizes.scene, sizes.input, rng) for _ in range(VALIDATION_SCENES)]
        batch = on_device(batch_of(drawn, sizes.strides, self.priors, self._recipe), self._run.team.device)

        def measure() -> float | None:
            self._detector.eval()
            with torch.no_grad():
                loss = self._loss(batch).item()
            self._detector.train()
            return loss if np.isfinite(loss) else None

        return measure
