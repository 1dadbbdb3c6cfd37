"""What the node works with. A change makes a whole new one, so a frame never meets half of a change."""

import hashlib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np

from part_locator.errors import blaming
from part_locator.locator import Locator
from part_locator.model_file import EMBEDDED_MODEL
from part_locator.ros.options import Options


class Loaded(NamedTuple):
    options: Options
    locator: Locator
    model_sha256: str
    cell_sha256: str

    @classmethod
    def of(cls, options: Options) -> "Loaded":
        return cls(options, options.open_locator(), _sha256(options.model or EMBEDDED_MODEL), _sha256(options.cell))

    def changed(self, options: Options, names: Collection[str], image_size: tuple[int, int]) -> "Loaded":
        """A file that is named is read again, even under the same name. A new model must get through one frame."""
        if "model" in names or options.device != self.options.device:
            loaded = Loaded.of(options)
            loaded.locator.locate(np.zeros((*image_size[::-1], 3), np.uint8))
            return loaded
        if "cell" in names:
            locator = self.locator.changed(cell=options.cell, **options.settings)
            return Loaded(options, locator, self.model_sha256, _sha256(options.cell))
        return self._replace(options=options, locator=self.locator.changed(**options.settings))


def _sha256(path: str | Path) -> str:
    with blaming(path):
        return hashlib.sha256(Path(path).expanduser().read_bytes()).hexdigest() if path else ""
