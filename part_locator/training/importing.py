"""A model from Darknet's files."""

from collections import Counter
from pathlib import Path

import numpy as np

from part_locator.class_tree import MAX_CLASSES
from part_locator.errors import PartLocatorError, blaming
from part_locator.files import read_text
from part_locator.model_file import MAX_INPUT_SIZE, Model, ModelInfo
from part_locator.networks.darknet.cfg import MAX_CFG_BYTES, read_cfg
from part_locator.networks.darknet.weights import load_weights
from part_locator.networks.detector import Detector
from part_locator.training.export import export_in_floats

DARKNET_THRESHOLD = 0.25


def import_darknet(cfg_file: Path, weights_file: Path, names_file: Path) -> Model:
    cfg = read_cfg(cfg_file)
    classes, (width, height) = _read_names(names_file, cfg.heads[0].classes), cfg.darknet.size_wh
    with blaming(cfg_file):
        detector = Detector(cfg.description, len(classes))
        if width % (multiple := max(detector.strides)) or height % multiple or max(width, height) > MAX_INPUT_SIZE:
            raise PartLocatorError(f"its width and height must be multiples of {multiple}, up to {MAX_INPUT_SIZE}")
    load_weights(detector, cfg, weights_file)
    shape = cfg.description.anchors_per_head, 2
    anchors = [
        (np.resize(head.anchors, shape) * (stride if cfg.counts_cells else 1)).tolist()
        for head, stride in zip(cfg.heads, detector.strides, strict=True)
    ]
    info = ModelInfo(
        classes=classes,
        network=cfg.description.as_values(),
        input_size=max(width, height),
        strides=detector.strides,
        anchors=tuple(anchors),
        threshold=DARKNET_THRESHOLD,
        darknet=cfg.darknet,
    )
    return Model(info, export_in_floats(detector, [1, height, width, 3]))


def _read_names(path: Path, count: int) -> tuple[str, ...]:
    with blaming(path):
        names = tuple(line.strip() for line in read_text(path, MAX_CFG_BYTES).strip().splitlines() if line.strip())
        if len(names) != count:
            raise PartLocatorError(f"has {len(names)} names, one a line, and the cfg has classes={count}")
        if not 1 <= count <= MAX_CLASSES:
            raise PartLocatorError(f"must have from 1 to {MAX_CLASSES:,} names")
        if twice := [name for name, uses in Counter(names).items() if uses > 1]:
            raise PartLocatorError(f"has {twice[0]!r} twice")
        return names
