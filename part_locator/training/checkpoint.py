"""All that a run needs to go on where it was stopped."""

import io
import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch

from part_locator.errors import PartLocatorError, blaming
from part_locator.files import check_format_version, replacing
from part_locator.training.team import Team

FORMAT_VERSION = 1


@dataclass
class Checkpoint:
    """Plain values and tensors only, which torch loads without running any code."""

    format_version: int = FORMAT_VERSION
    stage: str = ""
    step: int = 0  # Within the stage.
    stage_began_s: float = 0.0
    elapsed_s: float = 0.0
    steps_taken: dict[str, int] = field(default_factory=dict)
    outline_rounds: int = 0  # Those that are finished.
    hulls: dict[str, list[torch.Tensor]] = field(default_factory=dict)  # The points, and each hull's length, by photo.
    priors: tuple = ()
    surveys: int = 0  # Of the detector's mistakes. Those that are finished.
    surveyed: int = 0  # Photos, in all of them.
    mistakes: dict[str, torch.Tensor] = field(default_factory=dict)  # By photo.
    window: int = 0  # Counts the changes of window.
    window_began: int = 0  # The step.
    weights: dict[str, dict[str, torch.Tensor]] = field(default_factory=dict)  # By network.
    rehearsal: bytes | None = None  # The detector's weights before the validation photos joined in.
    learner: list[dict[str, Any]] = field(default_factory=list)
    recent_losses: list[float] = field(default_factory=list)
    losses: list[tuple[str, int, float, float | None]] = field(default_factory=list)

    def save(self, path: Path) -> None:
        with blaming(f"checkpoint {path}"), replacing(path) as file:
            torch.save(vars(self), file)


def load_checkpoint(path: Path | None, team: Team) -> Checkpoint:
    """The leader's, since the other machines may not see its disk. Without one, a fresh start."""
    with blaming(f"checkpoint {path}"):
        content = team.from_leader(path.read_bytes() if team.leads and path and path.exists() else None)
        if content is None:
            return Checkpoint()
        try:
            values = torch.load(io.BytesIO(content), "cpu", weights_only=True)
        except (RuntimeError, EOFError, ValueError, pickle.UnpicklingError) as error:
            raise PartLocatorError("is damaged; remove it to start again") from error
        check_format_version(values["format_version"], FORMAT_VERSION)
        return Checkpoint(**values)
