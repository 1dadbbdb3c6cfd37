"""What `locate`, `count` and `replay` share: the node's options, and the way through a stream of frames."""

from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from part_locator.cell.tracker import Tracker
from part_locator.cli.terminal import complain, counter
from part_locator.errors import PartLocatorError
from part_locator.geometry.edges import Trace
from part_locator.heap import share_one_heap
from part_locator.parts import Parts
from part_locator.ros.options import Options, read_parameters
from part_locator.sources.frame import Frame
from part_locator.sources.inputs import Inputs

FRAMES_AHEAD = 2
MAX_BYTES_AHEAD = 50_000_000  # A larger frame is worked on alone, so that memory holds only one.


def options_of(params: Path | None, **given: Any) -> Options:
    """What the command line gives overrules the parameter file."""
    chosen = {name: str(value) if isinstance(value, Path) else value for name, value in given.items()}
    return Options.of(
        **(read_parameters(params) if params else {}) | {k: v for k, v in chosen.items() if v is not None}
    )


class Run:
    """Iterates over results. It complains of a bad frame, or one that it cannot put on the plane, and goes on."""

    def __init__(self, options: Options, frames: Inputs) -> None:
        share_one_heap()
        self.options, self._frames, self.locator = options, frames, options.open_locator()
        self.tracker: Tracker | None = None  # That of the last result. Each video or bag has its own.
        self.failed = False

    def __iter__(self) -> Iterator[tuple[Frame, Parts, list[Trace]]]:
        tracker, last, problem = Tracker(), None, ""
        with counter("locating") as advance:
            for frame, sight in self._sighted():
                advance(self._frames.count)
                if isinstance(frame, PartLocatorError):
                    self.complain(str(frame))
                    continue
                if frame.source != last or frame.number == 0:
                    tracker, last, problem = Tracker(), frame.source, ""
                self.tracker = tracker if self.options.track and frame.shot.stamp is not None else None
                try:
                    parts, traces = self.locator.explain(sight(), frame.shot, self.tracker)
                except PartLocatorError as error:
                    self.complain(f"{frame.title}: {error}")
                    continue
                if parts.plane_problem not in ("", problem):
                    self.complain(f"{frame.title}: no metres: {parts.plane_problem}")
                problem = parts.plane_problem
                yield frame, parts, traces

    def _sighted(self) -> Iterator[tuple[Frame | PartLocatorError, Any]]:
        """Each frame, and what waits for its sight. Other threads work on the next frames while this one reads."""
        coming: deque[tuple[Frame | PartLocatorError, Any]] = deque()
        with ThreadPoolExecutor(FRAMES_AHEAD) as pool:
            for number, frame in enumerate(self._frames):
                image = frame.image if isinstance(frame, Frame) else None
                coming.append((frame, image is None or pool.submit(self.locator.sight, image).result))
                ahead = 0 if image is None or image.nbytes > MAX_BYTES_AHEAD else min(number, FRAMES_AHEAD)
                while len(coming) > ahead:
                    yield coming.popleft()
            yield from coming

    def complain(self, message: str) -> None:
        complain(message)
        self.failed = True


class PictureNames:
    """Pictures from different folders may share a name."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def of(self, frame: Frame) -> str:
        name = frame.source.stem if frame.shot.stamp is None else f"{frame.source.stem}.{frame.number:06}"
        self._uses[name] += 1
        return name if self._uses[name] == 1 else f"{name}~{self._uses[name]}"
