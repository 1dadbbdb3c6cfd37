"""Frame to corners on a set's test photos: sides take turns, and each is scored as `eval` scores."""

import json
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.datasets.reading import read_sound_set
from part_locator.evaluation.figures import Figures, evaluate
from part_locator.evaluation.matching import Truth
from part_locator.evaluation.scoring import Scored
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import measure
from part_locator.parts import Sightings

HERE = Path(__file__).parent
FRAMES_A_TURN = 50  # At least, in whole passes.
REST_SECONDS = 0.2  # Idle threads spin for a while, and would slow the next side.


class Side(NamedTuple):
    python: str
    model: str
    options: dict[str, Any]


class Course:
    def __init__(self, data: Path) -> None:
        labelled = read_sound_set(data)
        self.photos, self._classes = labelled.of_split("test"), np.array(labelled.classes)
        self._truths = [Truth.of(photo.labels, labelled.classes, *photo.size_wh) for photo in self.photos]

    @contextmanager
    def entered(self, side: Side) -> Iterator[Callable[..., Any]]:
        """A function that runs one pass, with more of the side's options."""
        command = [side.python, str(HERE / "contestant.py"), side.model, json.dumps(side.options)]
        paths, pipe = [str(photo.path) for photo in self.photos], subprocess.PIPE
        with subprocess.Popen([*command, *paths], stdin=pipe, stdout=pipe, text=True) as process:

            def one_pass(**options: Any) -> Any:
                assert process.stdout
                print(json.dumps(options), file=process.stdin, flush=True)
                return json.loads(process.stdout.readline())

            yield one_pass

    def race(self, sides: Sequence[Side], turns: int) -> list[tuple[Array, Figures]]:
        """Each side's milliseconds for every frame, and its figures. A first pass, which compiles, is not counted."""
        passes: list[list[Any]] = [[] for _ in sides]
        with ExitStack() as stack:
            runners = [stack.enter_context(self.entered(side)) for side in sides]
            first = [one_pass() for one_pass in runners]
            for _ in range(turns):
                for one_pass, done in zip(runners, passes, strict=True):
                    time.sleep(REST_SECONDS)
                    done += [one_pass()["milliseconds"] for _ in range(-(-FRAMES_A_TURN // len(self.photos)))]
        return [(np.ravel(done), self.score(each["results"])) for done, each in zip(passes, first, strict=True)]

    def score(self, results: list[dict[str, Any]], threshold: float = 0) -> Figures:
        parts = [self._as_parts(result, threshold) for result in results]
        nothing = parts[0][:0]  # For average precision, which is slow and not shown.
        return evaluate([Scored(*each, nothing) for each in zip(self.photos, self._truths, parts, strict=True)]).overall

    def _as_parts(self, result: dict[str, Any], threshold: float) -> Sightings:
        """A side that gives no axis has its rectangle's."""
        kept = np.array(result["score"]) >= threshold
        given = {key: np.array(column)[kept] for key, column in result.items()}
        hulls, no = tuple(map(polygons.convex_hull, given.pop("corners"))), np.zeros(kept.sum(), bool)
        names = self._classes[given.pop("class_id").astype(int)]
        return Sightings(names, hull=hulls, edge_confirmed=no, cut_by_border=no, **measure(hulls)._asdict() | given)
