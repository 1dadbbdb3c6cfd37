"""Train Ultralytics' nano OBB models as benchmark peers, and export them as OpenVINO int8.

Ultralytics is AGPL, so this runs in an environment of its own: see docs/benchmarks.md.
"""

import argparse
import os
import shutil
from pathlib import Path
from typing import Any

import yaml

PEERS = ("yolo11n-obb", "yolo26n-obb")
INPUT_SIZE = 512
EXPORTED_SHAPE = (384, 512)  # That of the photos, so that the peer spends no time on padding.
PHOTOS_AN_EPOCH = 112  # A small set is listed several times, so that the work between epochs costs little.


def import_yolo(work: Path) -> Any:
    """Import Ultralytics with its analytics and downloads off, and its settings kept in `work`."""
    work.mkdir(parents=True, exist_ok=True)
    os.environ.update(
        YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(work), OPENVINO_TELEMETRY_OPTOUT="1"
    )
    import ultralytics

    ultralytics.settings.update(sync=False)
    return ultralytics.YOLO


def exported_path(work: Path, peer: str) -> Path:
    return work / peer / "weights" / "last_int8_openvino_model"


def write_oriented_set(data: Path, work: Path) -> Path:
    """Lay out the training photos with their oriented labels, which the peer needs and we do not get."""
    root = work / "set"
    for source, target in (("images/train", "images"), ("train_outlines", "labels")):
        (root / target).mkdir(parents=True, exist_ok=True)
        for path in (data / source).iterdir():
            shutil.copyfile(path, root / target / path.name)
    photos = sorted(map(str, (root / "images").iterdir()))
    (root / "train.txt").write_text("\n".join(photos * max(1, PHOTOS_AN_EPOCH // len(photos))))
    names = yaml.safe_load((data / "data.yaml").read_text())["names"]
    description = {"path": str(root), "train": "train.txt", "val": "images", "names": names}
    (root / "data.yaml").write_text(yaml.safe_dump(description))
    return root / "data.yaml"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a YOLO folder with train_outlines/")
    parser.add_argument("work", type=Path, help="where the trained peers go")
    parser.add_argument("--minutes", type=float, default=10, help="training time for each peer")
    args = parser.parse_args()
    work = args.work.resolve()
    yolo = import_yolo(work)
    import torch

    description = str(write_oriented_set(args.data, work))
    for peer in PEERS:
        model = yolo(f"{peer}.yaml")
        # Ultralytics leaves one core idle by default.
        model.add_callback("on_train_start", lambda _: torch.set_num_threads(os.cpu_count() or 1))
        # Its defaults suit long runs on large sets; these settings suit a few minutes on parts at any angle.
        model.train(
            data=description, project=str(work), name=peer, exist_ok=True, time=args.minutes / 60, imgsz=INPUT_SIZE,
            batch=4, nbs=4, optimizer="AdamW", lr0=0.002, degrees=180, flipud=0.5, scale=0.15, close_mosaic=0,
            cache="ram", val=False, plots=False, amp=False, pretrained=False, device="cpu",
        )  # fmt: skip
        yolo(work / peer / "weights" / "last.pt").export(
            format="openvino", int8=True, imgsz=EXPORTED_SHAPE, data=description
        )


if __name__ == "__main__":
    main()
