"""Time frame to corners beside the peers, taking turns in one run, and score each side. See docs/benchmarks.md."""

import argparse
import json
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from peer import EXPORTED

from part_locator.datasets.reading import read_sound_set
from part_locator.evaluation.figures import TITLES, evaluate
from part_locator.evaluation.matching import Truth
from part_locator.evaluation.scoring import Scored
from part_locator.geometry import polygons
from part_locator.geometry.rectangle import measure
from part_locator.parts import Sightings

OURS = "part_locator"
TURNS = 6
FRAMES_A_TURN = 50  # At least, in whole passes; after one pass that is not counted, to warm the caches.
REST_SECONDS = 0.3  # Idle threads spin for a while, and would slow the next side.
SHOWN = ("pick_f1", "axis_median_deg", "rectangle_iou", "count_accuracy", "counted_closely")
PEER_THRESHOLDS = np.arange(0.1, 0.9, 0.05)


def one_pass(process: subprocess.Popen[str]) -> Any:
    assert process.stdin
    assert process.stdout
    print(file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def as_parts(names: list[str], scores: list[float], corners: list[Any]) -> Sightings:
    hulls = tuple(polygons.convex_hull(np.array(each)) for each in corners)
    boxes, no = np.array([polygons.bounds(hull) for hull in hulls]), np.zeros(len(hulls), bool)
    shapes = measure(hulls, may_claim_head=no)._asdict()
    return Sightings(np.array(names), np.array(scores), boxes, hulls, edge_confirmed=no, cut_by_border=no, **shapes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a YOLO folder with a test split")
    parser.add_argument("model", type=Path, help="our model file, trained on that folder")
    parser.add_argument("work", type=Path, help="where peer.py put the trained peers")
    parser.add_argument("peer_python", type=Path, help="the interpreter that has Ultralytics")
    args = parser.parse_args()
    labelled = read_sound_set(args.data)
    photos = labelled.of_split("test")
    paths = [photo.path for photo in photos]
    sides = {OURS: (sys.executable, args.model)}
    sides |= {
        path.parents[1].name: (args.peer_python, path) for path in sorted(args.work.resolve().glob(f"*/{EXPORTED}"))
    }
    passes_a_turn = -(-FRAMES_A_TURN // len(photos))

    passes: dict[str, list[Any]] = {name: [] for name in sides}
    with ExitStack() as stack:
        script, pipe = Path(__file__).with_name("contestant.py"), subprocess.PIPE
        processes = {
            name: stack.enter_context(
                subprocess.Popen([python, script, model, *paths], stdin=pipe, stdout=pipe, text=True)
            )
            for name, (python, model) in sides.items()
        }
        for process in processes.values():
            one_pass(process)
        for _ in range(TURNS):
            for name, process in processes.items():
                time.sleep(REST_SECONDS)
                passes[name] += [one_pass(process) for _ in range(1 + passes_a_turn)][1:]

    truths = [Truth.of(photo.labels, labelled.classes, *photo.size_wh) for photo in photos]
    times = {name: np.percentile([each["milliseconds"] for each in done], [50, 95]) for name, done in passes.items()}
    print("| | Median ms | 95th percentile ms | Times ours | " + " | ".join(TITLES[key] for key in SHOWN) + " |")
    print("|---" * (4 + len(SHOWN)) + "|")
    for name, (median, slow) in times.items():
        results = [as_parts(*result) for result in passes[name][-1]["results"]]
        nothing = results[0][:0]  # For average precision, which is slow and not shown.
        thresholds = [0] if name == OURS else PEER_THRESHOLDS
        kept = ([each[each.score >= cut] for each in results] for cut in thresholds)
        scored = (
            evaluate([Scored(*each, nothing) for each in zip(photos, truths, parts, strict=True)]).overall
            for parts in kept
        )
        best = max(scored, key=lambda figures: figures.pick_f1)._asdict()
        accuracy = " | ".join("" if best[key] is None else f"{best[key]:.3f}" for key in SHOWN)
        print(f"| {name} | {median:.2f} | {slow:.2f} | {median / times[OURS][0]:.2f} | {accuracy} |")


if __name__ == "__main__":
    main()
