"""Train the peers, and find the fastest that keeps its accuracy. What is in the work folder is not made again."""

import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from peer import BACK_ENDS
from racing import HERE, Course, Side

PACKAGES = ("ultralytics", "openvino", "nncf", "onnx", "onnxruntime", "onnxslim")
SHARES = (1, 0.875, 0.75, 0.625, 0.5)  # Of the full input size.
THRESHOLDS = np.arange(0.1, 0.85, 0.05).round(2).tolist()
SAME_F1 = 0.01


class Peer(NamedTuple):
    title: str
    side: Side


def install_peer(folder: Path) -> Path:
    if not (done := folder / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/python", "-m", "pip", "install", *PACKAGES], check=True, stdout=sys.stderr)
        done.touch()
    return folder / "bin/python"


class Chooser:
    """The peer's size and threshold are chosen on the very photos that it is scored on, which favours it."""

    def __init__(self, data: Path, work: Path, python: Path, device: str, input_size: int) -> None:
        self._data, self._work, self._python, self._device = data, work, str(python), device
        self._course, self._input_size = Course(data), input_size

    def fastest(self, names: Sequence[str], back_ends: Sequence[str], minutes: float) -> Peer:
        peers = [peer for name in names for peer in self._on_back_ends(name, back_ends, minutes)]
        if len(peers) == 1:
            return peers[0]
        results = self._course.race([peer.side for peer in peers], turns=2)
        for peer, (times, figures) in zip(peers, results, strict=True):
            print(f"{peer.title}: {np.median(times):.2f} ms, pick F1 {figures.pick_f1:.3f}", file=sys.stderr)
        return peers[int(np.argmin([np.median(times) for times, _ in results]))]

    def _on_back_ends(self, name: str, back_ends: Sequence[str], minutes: float) -> list[Peer]:
        if not (weights := self._work / f"{name}.pt").exists():
            self._run("train", self._data, self._work, name, self._input_size, minutes)
        if not (chosen := weights.with_suffix(".json")).exists():
            chosen.write_text(json.dumps(self._smallest_input(weights)))
        options, peers = json.loads(chosen.read_text()) | {"device": self._device}, []
        for back_end in back_ends:
            suffix, export, _ = BACK_ENDS[back_end]
            model = self._work / "{}-{}x{}{}".format(name, *options["imgsz"], suffix) if export else weights
            if not model.exists():
                self._run("export", weights, back_end, *options["imgsz"], model)
            title = "{}, {}, {}x{}".format(name, back_end, *options["imgsz"][::-1])
            precision = {"quantize": 16} if self._device == "cuda" else {}
            peers.append(Peer(title, Side(self._python, str(model), options | precision)))
        return peers

    def _smallest_input(self, weights: Path) -> dict[str, object]:
        """With the highest of the thresholds that suit it best, since that leaves the least to suppress."""
        frame_hw, tried = np.median([photo.size_wh[::-1] for photo in self._course.photos], 0), []
        side = Side(self._python, str(weights), {"conf": THRESHOLDS[0], "device": self._device})
        with self._course.entered(side) as one_pass:
            for share in SHARES:
                long_side = 32 * round(share * self._input_size / 32)
                shape = (32 * np.ceil(frame_hw * long_side / frame_hw.max() / 32)).astype(int).tolist()
                results = one_pass(imgsz=shape)["results"]
                f1, threshold = max((self._course.score(results, each).pick_f1, each) for each in THRESHOLDS)
                print(f"{weights.stem} at {shape[1]}x{shape[0]}: pick F1 {f1:.3f}", file=sys.stderr)
                tried.append((f1, {"imgsz": shape, "conf": threshold}))
        return [options for f1, options in tried if f1 >= max(f1 for f1, _ in tried) - SAME_F1][-1]

    def _run(self, *arguments: object) -> None:
        subprocess.run([self._python, HERE / "peer_training.py", *map(str, arguments)], check=True, stdout=sys.stderr)
