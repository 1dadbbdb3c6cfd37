"""From detections to a hull for each."""

import numpy as np

from part_locator.arrays import Array
from part_locator.batching import batches_of
from part_locator.detection.decode import outline_support
from part_locator.detection.suppress import Detections
from part_locator.detection.tangles import MIN_ELONGATION, Outline, untangle
from part_locator.geometry.border import reach_border
from part_locator.geometry.edges import Trace, trace_edges
from part_locator.geometry.guided import trace_guided
from part_locator.geometry.rectangle import measure, oriented_boxes
from part_locator.pyramid import Pyramid
from part_locator.settings import Settings

LONG_SHARE = 0.17  # Of the frame's long side. The rough shape of a longer part is often too fat, and its hull follows.
NARROWING, SUPPORT_SLACK = 0.8, 0.02


def trace_parts(
    frame: Pyramid, found: Detections, outline: Outline, settings: Settings, is_thorough: bool
) -> tuple[Detections, list[Trace]]:
    """The detections, with tangles told apart and each score weighed by its outline; and their traces."""
    if settings.geometry == "edges":
        return found, [trace_edges(frame.image, box, settings) for box in found.box_xyxy]
    traces, support = _trace(frame, found.rough, found.box_xyxy, outline, settings)
    if is_thorough:
        boxes = oriented_boxes(measure([trace.hull for trace in traces]))
        least = np.maximum(MIN_ELONGATION * boxes[:, 3], LONG_SHARE * max(frame.width, frame.height))
        long = np.flatnonzero(boxes[:, 2] > least)
        again = _trace(frame, boxes[long] * (1, 1, 1, NARROWING, 1), found.box_xyxy[long], outline, settings)
        for index, trace, share in zip(long, *again, strict=True):
            if share >= support[index] - SUPPORT_SLACK:
                traces[index], support[index] = trace, share
    is_whole = ~reach_border(found.box_xyxy, frame.width, frame.height)
    more, replaced = untangle(found, traces, support, is_whole, outline)
    if more:
        more_traces, more_support = _trace(frame, more.rough, more.box_xyxy, outline, settings)
        support[replaced] = 0
        found = Detections(*map(np.concatenate, zip(found, more, strict=True)))
        traces, support = traces + more_traces, np.append(support, more_support)
    return found._replace(score=found.score * support), traces


def _trace(
    frame: Pyramid, rough: Array, boxes_xyxy: Array, outline: Outline, settings: Settings
) -> tuple[list[Trace], Array]:
    """Each one's trace, and how far its outline bears it out."""
    traces, support = list[Trace](), np.ones(len(rough))
    for batch in batches_of(len(rough)):
        crops, logits = outline(rough[batch])
        support[batch] = outline_support(logits)
        traces += trace_guided(frame.image, crops, logits, boxes_xyxy[batch], settings)
    return traces, support
