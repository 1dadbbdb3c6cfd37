"""The whole method: detect, outline, measure."""

import copy
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from part_locator.arrays import Array
from part_locator.detection.decode import decode, outline_support, slot_table
from part_locator.detection.resize import fit
from part_locator.detection.suppress import Detections, distinct, suppress
from part_locator.geometry.border import clip_to_frame
from part_locator.geometry.crops import cut_tiles
from part_locator.geometry.edges import Trace, trace_edges
from part_locator.geometry.guided import trace_guided
from part_locator.geometry.rectangle import measure
from part_locator.model_file import EMBEDDED_MODEL, Model, read_model
from part_locator.parts import Parts
from part_locator.pyramid import Pyramid
from part_locator.runtime import open_runtime
from part_locator.settings import Settings

PARTS_A_BATCH = 64


class Locator:
    """Finds parts with a model file, or with the embedded model. Keywords are those of `Settings`.

    A bad model file, setting or image raises PartLocatorError. Threads may share one Locator.
    """

    def __init__(self, model: str | PathLike[str] | Model | None = None, **settings: Any) -> None:
        self.settings = Settings.of(**settings)
        stored = model if isinstance(model, Model) else read_model(Path(model or EMBEDDED_MODEL).expanduser())
        self.model = stored.info
        self.threshold = self.settings.threshold or self.model.threshold
        self._runtime = open_runtime(stored, self.settings.device)
        self.device = self._runtime.name

    def with_threshold(self, threshold: float) -> "Locator":
        """Another Locator on the same loaded networks."""
        other = copy.copy(self)
        other.settings = Settings.of(**self.settings.model_dump() | {"threshold": threshold})
        other.threshold = threshold or self.model.threshold
        return other

    def locate(self, bgr_image: Array) -> Parts:
        return self.explain(bgr_image)[0]

    def explain(self, bgr_image: Array) -> tuple[Parts, list[Trace]]:
        """The parts, and for each the pictures of the steps that measured it."""
        frame = Pyramid(bgr_image)
        found = self._detect(frame)
        traces, support = self._trace(frame, found)
        hulls, is_cut = clip_to_frame([trace.hull for trace in traces], found.box_xyxy, frame.width, frame.height)
        confirmed = np.array([trace.confirmed for trace in traces], bool)
        parts = Parts(
            class_name=np.array(self.model.classes)[found.class_id],
            score=found.score * support,
            box=found.box_xyxy,
            hull=tuple(hulls),
            edge_confirmed=confirmed,
            cut_by_border=is_cut,
            **measure(hulls, may_claim_head=confirmed & ~is_cut)._asdict(),
        )
        # Two detections of one part can look apart until they are measured.
        measured = np.column_stack([parts.center, parts.length, parts.width, parts.angle])
        kept = distinct(measured, parts.score, self.threshold)
        return parts[kept], [traces[index] for index in kept]

    def _detect(self, frame: Pyramid) -> Detections:
        image, pixel_size = fit(frame, self.model.input_size, max(self.model.strides))
        slots = slot_table(*image.shape[:2], self.model.strides, self.model.anchors)
        candidates = decode(self._runtime.detect(image), slots, self.threshold, pixel_size)
        return suppress(candidates, self.threshold, (frame.width, frame.height))

    def _trace(self, frame: Pyramid, found: Detections) -> tuple[list[Trace], Array]:
        """Each detection's trace, and how far its outline bears it out."""
        traces, support = [], np.ones(len(found.score))
        if self.settings.geometry == "edges":
            return [trace_edges(frame.image, box, self.settings) for box in found.box_xyxy], support
        for start in range(0, len(found.score), PARTS_A_BATCH):
            batch = slice(start, start + PARTS_A_BATCH)
            tiles = cut_tiles(frame, found.rough[batch])
            outlines = self._runtime.outline(tiles.crops())
            support[batch] = outline_support(outlines)
            traces += trace_guided(frame.image, tiles, outlines, found.box_xyxy[batch], self.settings)
        return traces, support
