"""part-locator import-darknet and export"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from part_locator.cli import options
from part_locator.errors import blaming, needing_extra
from part_locator.files import check_empty, filling
from part_locator.model_file import EMBEDDED_MODEL, check_writable, read_model, write_model


def import_darknet(
    cfg: Annotated[Path, Argument(help="The network's .cfg file")],
    weights: Annotated[Path, Argument(help="Its .weights file")],
    names: Annotated[Path, Option(help="Its classes, one a line")],
    out: Annotated[Path, Option(help="The model file to write")],
) -> None:
    """Make a model file of a YOLOv2, v3 or v4 that Darknet trained."""
    check_writable(out)
    with needing_extra("train", "import-darknet"):
        from part_locator.training import importing

    write_model(model := importing.import_darknet(cfg, weights, names), out)
    print(f"wrote {out}, with {len(model.info.classes)} classes")
    print(f"It measures by edges alone, until `train DATA --from {out}` teaches it outlines.")


def export(
    out: Annotated[Path, Option(help="A new folder for detector.onnx and outline.onnx")],
    model: options.Model = None,
) -> None:
    """Write a model's networks as ONNX, for TensorRT and other runtimes."""
    stored = read_model(model or EMBEDDED_MODEL)
    with blaming(f"--out {out}"):
        check_empty(out)
    with needing_extra("train", "export"):
        from part_locator.networks.to_onnx import to_onnx

    graphs = to_onnx(stored)
    with blaming(f"--out {out}"), filling(out) as folder:
        folder.mkdir(parents=True)
        for name, graph in graphs.items():
            (folder / f"{name}.onnx").write_bytes(graph)
    print(f"wrote {' and '.join(str(out / f'{name}.onnx') for name in graphs)}")
