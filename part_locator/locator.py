"""The whole method: detect, outline, measure, review; then judge what a robot may pick."""

import copy
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from part_locator.arrays import Array
from part_locator.cell.camera import UNKNOWN_SHOT, Shot
from part_locator.cell.picking import assess
from part_locator.cell.tracker import Tracker
from part_locator.cell.verdict import is_wanted
from part_locator.cell.workspace import open_workspace
from part_locator.detection.darknet import detect_as_darknet
from part_locator.detection.detect import detect
from part_locator.detection.referee import LOWEST_SHARE, review
from part_locator.detection.suppress import Detections, distinct
from part_locator.detection.tracing import trace_parts
from part_locator.detection.zoom import search
from part_locator.errors import PartLocatorError
from part_locator.geometry.border import clip_to_frame
from part_locator.geometry.edges import Trace
from part_locator.geometry.pairs import spans_two
from part_locator.geometry.rectangle import measure, oriented_boxes
from part_locator.geometry.retrace import retrace
from part_locator.geometry.sharpen import sharpen
from part_locator.model_file import EMBEDDED_MODEL, Model, read_model
from part_locator.parts import Parts, Sightings
from part_locator.pyramid import Pyramid
from part_locator.runtime import open_referee, open_runtime, rim_network
from part_locator.settings import Settings

File = str | PathLike[str]


class Sight(NamedTuple):
    """What one frame gives, whatever came before it."""

    seen: Sightings
    traces: list[Trace]
    size_wh: tuple[int, int]


class Locator:
    """Finds parts with a model file, or with the embedded model. Keywords are those of `Settings`.

    A bad file, setting or image raises PartLocatorError. Threads may share one Locator.
    """

    def __init__(self, model: File | Model | None = None, cell: File | None = None, **settings: Any) -> None:
        self.settings = Settings.of(**settings)
        stored = model if isinstance(model, Model) else read_model(Path(model or EMBEDDED_MODEL).expanduser())
        self.model = stored.info
        self._heads = stored.info.heads()
        self.workspace = open_workspace(cell)
        self._suit_the_model()
        self._runtime = open_runtime(stored, self.settings.device)
        self._referee = open_referee(stored)
        if self._sharpens:
            rim_network()  # Compiled now, so that the first frame does not wait for it.
        self.device = self._runtime.name

    @property
    def threshold(self) -> float:
        return self.settings.threshold or self.model.threshold

    @property
    def classes(self) -> tuple[str, ...]:
        """Those that it reports."""
        return self.settings.classes or self.model.classes

    def changed(self, **changes: Any) -> "Locator":
        """Another Locator on the same loaded networks, with another `cell` or other settings than `device`."""
        other = copy.copy(self)
        if "cell" in changes:
            other.workspace = open_workspace(changes.pop("cell"))
        other.settings = Settings.of(**self.settings.model_dump() | changes)
        if other.settings.device != self.settings.device:
            raise PartLocatorError("another device needs a new Locator")
        other._suit_the_model()
        return other

    def locate(self, bgr_image: Array, shot: Shot = UNKNOWN_SHOT, tracker: Tracker | None = None) -> Parts:
        """`shot` is what the camera says of the image. With a tracker, parts are followed from the frames before."""
        return self.explain(self.sight(bgr_image), shot, tracker)[0]

    def explain(
        self, sight: Sight, shot: Shot = UNKNOWN_SHOT, tracker: Tracker | None = None
    ) -> tuple[Parts, list[Trace]]:
        """The parts, and for each that is not predicted, the pictures of the steps that measured it."""
        seen, traces, size = sight
        parts, sources = assess(seen, size, shot, self.settings, self.workspace, tracker)
        # What is not reported is left out last, since it is in the fingers' way all the same.
        wanted = is_wanted(parts, size, self.settings) & (parts.score >= self.threshold)
        return parts if wanted.all() else parts[wanted], [
            traces[index] for index in sources[wanted].tolist() if index >= 0
        ]

    def sight(self, bgr_image: Array) -> Sight:
        """All that the frame shows, in pixels, down to the lower of the threshold and the model's own."""
        frame, threshold = Pyramid(bgr_image), min(self.threshold, self.model.threshold)
        found = self._detect(frame, threshold * (LOWEST_SHARE if self._referee else 1))
        outline = partial(self._runtime.outline, frame)
        found, traces = trace_parts(frame, found, outline, self.settings, is_thorough=bool(self._referee))
        hulls, is_cut = clip_to_frame([trace.hull for trace in traces], found.box_xyxy, frame.width, frame.height)
        confirmed = np.array([trace.confirmed for trace in traces], bool)
        shapes = measure(hulls, may_claim_head=confirmed & ~is_cut)
        if self._referee:
            boxes = oriented_boxes(shapes) if self.settings.geometry == "guided" else found.rough
            found = review(frame, found, boxes, threshold, self._referee)
        if self._sharpens:
            self._sharpen(frame, hulls, confirmed, ~is_cut & (found.score >= threshold))
            shapes = measure(hulls, may_claim_head=confirmed & ~is_cut)
        seen = Sightings(
            class_name=np.array(self.model.classes)[found.class_id],
            score=found.score,
            box=found.box_xyxy,
            hull=tuple(hulls),
            edge_confirmed=confirmed,
            cut_by_border=is_cut,
            **shapes._asdict(),
        )
        if self.model.darknet:  # Its users expect every box that Darknet gives.
            return Sight(seen, traces, (frame.width, frame.height))
        # Two detections of one part can look apart until they are measured.
        score = seen.score * ~spans_two(hulls, shapes, seen.score >= threshold)
        kept = distinct(oriented_boxes(shapes), score, threshold)
        return Sight(seen[kept], [traces[index] for index in kept], (frame.width, frame.height))

    @property
    def _sharpens(self) -> bool:
        return self.settings.sharpens(self.workspace is not None or self.model.sharpen)

    def _detect(self, frame: Pyramid, threshold: float) -> Detections:
        model = self.model
        if model.darknet:
            return detect_as_darknet(frame, self._runtime.detect, self._heads, model.darknet, threshold)

        def look(long_side: int) -> Detections:
            return detect(frame, long_side, self._runtime.detect, self._heads, threshold, self._runtime.scale)

        return search(look, max(frame.width, frame.height), model.input_size, model.part_sizes, model.threshold)

    def _sharpen(self, frame: Pyramid, hulls: list[Array], confirmed: Array, wanted: Array) -> None:
        """In place. Retracing is slow, so it is left out unless there are metres to measure or the user asks."""
        for index, sharp in sharpen(frame, hulls, wanted, rim_network()).items():
            hulls[index], confirmed[index] = sharp.hull, confirmed[index] or sharp.is_confirmed
        if self.settings.sharpens(self.workspace is not None):
            for index, hull in retrace(frame, hulls, wanted).items():
                hulls[index], confirmed[index] = hull, True

    def _suit_the_model(self) -> None:
        """What is said of a class holds for its kinds too. Without an outline network, there are only edges."""
        for name in (*self.settings.classes, *(self.workspace.classes if self.workspace else ())):
            if name not in self.model.classes:
                where = "bad setting: classes" if name in self.settings.classes else "the cell file"
                raise PartLocatorError(
                    f"{where}: the model has no class {name!r}, only {', '.join(self.model.classes)}"
                )
        tree, geometry = self._heads.tree, "edges" if self.model.darknet else self.settings.geometry
        classes = tuple(dict.fromkeys(kind for name in self.settings.classes for kind in tree.kinds_of(name)))
        self.settings = self.settings.model_copy(update={"classes": classes, "geometry": geometry})
        if self.workspace:
            self.workspace.classes = tree.handed_down(self.workspace.classes)
