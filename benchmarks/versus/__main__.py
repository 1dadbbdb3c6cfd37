"""Measure part_locator beside the fastest of Ultralytics' nano OBB models: ./dev python benchmarks/versus DATA WORK"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1]))  # For the workloads that all the benchmarks share.

from choosing import Chooser, install_peer
from doors import Row, command_rows, latency_rows, node_rows, size_row
from peer import BACK_ENDS
from racing import Course, Side

from part_locator.evaluation.figures import TITLES
from part_locator.model_file import read_model

from workloads import PART_LOCATOR, belt

SHOWN = ("f1", "pick_f1", "axis_median_deg", "rectangle_iou", "count_accuracy")
TRAINING_SHARE = 1 / 3
NODE_FRAMES, COMMAND_FRAMES = 60, 200


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a YOLO folder with a test split. The peer gets any train_outlines/")
    parser.add_argument("work", type=Path, help="keeps the peer's environment, and both sides' models for each set")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--minutes", type=float, default=10, help="each peer's training. Ours gets a third of it")
    parser.add_argument("--model", type=Path, help="ours, if it is trained already")
    parser.add_argument("--input-size", type=int, help="the peer's largest long side  [default: our model's]")
    parser.add_argument("--peers", nargs="+", default=["yolo11n-obb", "yolo26n-obb"])
    parser.add_argument("--back-ends", nargs="+", choices=BACK_ENDS, help="[default: all of the device's]")
    parser.add_argument("--peer-python", type=Path, help="an interpreter that has Ultralytics already")
    parser.add_argument("--turns", type=int, default=12, help="of frame to corners, each of 50 frames or more")
    parser.add_argument("--corners-only", action="store_true", help="leave out the node, the command and the sizes")
    return parser.parse_args()


def train_ours(data: Path, out: Path, minutes: float) -> Path:
    if not out.exists():
        command = ["train", str(data), "--minutes", str(minutes), "--out", str(out)]
        subprocess.run([*PART_LOCATOR, *command], check=True, stdout=sys.stderr)
    return out


def print_rows(rows: Iterable[Row]) -> None:
    for title, (ours, theirs) in rows:
        print(f"| {title} | {ours:.4g} | {theirs:.4g} | {theirs / ours:.2f} |", flush=True)


def main() -> None:
    args = parse()
    data, course = args.data.resolve(), Course(args.data)
    (work := args.work.resolve() / data.name).mkdir(parents=True, exist_ok=True)
    model = args.model or train_ours(data, work / "ours.model", TRAINING_SHARE * args.minutes)
    python = args.peer_python or install_peer(work.parent / "environment")
    chooser = Chooser(data, work, python, args.device, args.input_size or read_model(model).info.input_size)
    back_ends = args.back_ends or [name for name, each in BACK_ENDS.items() if each.device == args.device]
    title, peer = chooser.fastest(args.peers, back_ends, args.minutes)
    ours = Side(sys.executable, str(model), {"device": args.device})

    times, figures = zip(*course.race([ours, peer], args.turns), strict=True)
    print(f"| {data.name} | part_locator | {title} | Peer's over ours |\n|---|---|---|---|")
    for key in SHOWN:
        if None not in (values := [getattr(each, key) for each in figures]):
            print("| {} | {:.3f} | {:.3f} | |".format(TITLES[key], *values))
    print_rows(latency_rows("Frame to corners", times))
    if not args.corners_only:
        print_rows(node_rows(ours, peer, list(belt(course.photos, NODE_FRAMES))))
        with tempfile.TemporaryDirectory() as folder:
            print_rows(command_rows(ours, peer, course.photos, COMMAND_FRAMES, Path(folder)))
        print_rows([size_row(ours, peer)])


if __name__ == "__main__":
    main()
