"""A model on renders of meshes that it never saw, and on pictures without parts: ./dev python benchmarks/renders.py"""

import argparse
import pickle
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from part_locator import Locator, PartLocatorError
from part_locator.arrays import Array
from part_locator.geometry import polygons
from part_locator.geometry.angles import wrap
from part_locator.geometry.rectangle import corners_of, enclose, side_angles
from part_locator.rendering.catalogue import EVEN_ODDS, MAKERS, BuiltIn, OwnParts
from part_locator.rendering.orders import SIZE_WH
from part_locator.rendering.scene import Rendered, Setup, render
from part_locator.rendering.variety import random_setup
from part_locator.sources.inputs import Inputs

UNSEEN = 80_000  # Neither training nor tuning used this seed's meshes or scenes.
EMPTY = ("darknet", "labels/labelme", "bags/tiny_svo.bag")
MIN_IOU = 0.5
RIVAL_TURN, RIVAL_AREA = np.radians(2), 1.03  # A rectangle is ambiguous if one turned so far is no larger than this.
SIZES_PX = (16, 24, 40, 80, 160, 320, 480)


def clean(setup: Setup) -> Setup:
    """Parts apart and whole, of about 25 px and more, on an unmarked table before a perfect camera."""
    table = "plain" if setup.table in {"jumbled", "marked"} else setup.table
    unit_px = max(setup.unit_px, 16)
    return replace(apart(setup), table=table, parts=12, kinds=None, unit_px=unit_px, wear=0, clutter=0)


def apart(setup: Setup) -> Setup:
    return replace(setup, arrangement="separate", gap_px=8)


# Each changes the scenes that `render` would draw.
KINDS: dict[str, Callable[[Setup], Setup]] = {
    "clean": clean,
    "apart": apart,
    "touching": lambda setup: replace(setup, arrangement="touching"),
    "piled": lambda setup: replace(setup, arrangement="piled"),
}


def scenes(kind: str, count: int, seed: int, cache: Path) -> list[Rendered]:
    if not (path := cache / f"{kind}-{count}-{seed}.pickle").exists():
        parts, rng = BuiltIn(seed, EVEN_ODDS), np.random.default_rng(seed)
        setups = [KINDS[kind](random_setup(SIZE_WH, parts, None, (), rng)) for _ in range(count)]
        path.write_bytes(pickle.dumps([render(setup, seed + number, parts) for number, setup in enumerate(setups)]))
    return pickle.loads(path.read_bytes())


def smallest_rectangle(hull: Array) -> tuple[Array, bool]:
    """Its corners, and whether no other comes close."""
    center, sides, degrees = cv2.minAreaRect(hull)
    angles = np.linspace(0, np.pi / 2, 180, endpoint=False)
    rivals = angles[np.abs(wrap(angles + np.radians(degrees), np.pi / 2)) >= RIVAL_TURN]
    areas = enclose(np.repeat(polygons.padded([hull]), len(rivals), 0), rivals)[:, 2:4].prod(1)
    return cv2.boxPoints((center, sides, degrees)), bool(areas.min() > RIVAL_AREA * np.prod(sides))


def score(locator: Locator, rendered: list[Rendered]) -> tuple[dict[str, float], list[float], list[float]]:
    """Each class's F1; the corners' errors where the rectangle is unambiguous; and all, at the reported angle."""
    found, both, errors = Counter[str](), Counter[str](), list[float]()
    at_angle = list[float]()
    for image, names, hulls, _ in rendered:
        parts, frame = locator.locate(image), polygons.frame_polygon(*image.shape[1::-1])
        inside = (polygons.intersection(hull, frame) for hull in hulls)
        truth = [(name, hull) for name, hull in zip(names, inside, strict=True) if hull is not None]
        both.update([*names, *parts.class_name.tolist()])
        for name, hull, corners in zip(parts.class_name.tolist(), parts.hull, parts.corners, strict=True):
            # Hulls are compared, since a screw has a smallest rectangle along each flank.
            ious = [polygons.iou(hull, true) * (name == true_name) for true_name, true in truth]
            if max(ious, default=0) >= MIN_IOU:
                true, is_clear = smallest_rectangle(true_hull := truth.pop(int(np.argmax(ious)))[1])
                [alike] = corners_of(enclose(polygons.padded([true_hull]), side_angles(corners[None])))
                at_angle += np.linalg.norm(alike - corners, axis=1).tolist()
                found[name] += 1
                errors += np.linalg.norm(true[:, None] - corners, axis=2).min(1).tolist() if is_clear else []
    return {name: 2 * found[name] / max(both[name], 1) for name in MAKERS}, errors, at_angle


def lone_parts(size_px: int, seed: int) -> Iterator[Rendered]:
    """Four of each class, each alone in a 640x480 frame."""
    for number, (name, maker) in enumerate([*MAKERS.items()] * 4):
        solid = BuiltIn(seed, {name: maker}).part(np.random.default_rng(number))[1]
        setup = Setup(
            table=("plain", "wood")[number // 12], parts=1, unit_px=1.001 * size_px / solid.size, gap_px=1, samples=4
        )
        if (scene := render(setup, seed + number, OwnParts({name: solid}))).hulls:
            yield scene


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", type=Path)
    parser.add_argument("--seed", type=int, default=UNSEEN)
    parser.add_argument("--scenes", type=int, default=60, help="of each kind")
    parser.add_argument("--cache", type=Path, help="a folder of your own that keeps the renders")
    parser.add_argument("--files", type=Path, help=f"the folder that holds {', '.join(EMPTY)}")
    args = parser.parse_args()
    locator = Locator(args.model, device="cpu")
    print(
        f"| Scenes | Parts | {' | '.join(MAKERS)} | Unambiguous | their corners px | All corners px |\n"
        + "|---" * (len(MAKERS) + 5)
        + "|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            rendered = scenes(kind, args.scenes, args.seed, args.cache or Path(folder))
            f1, *errors = score(locator, rendered)
            cells = [f"{each:.3f}" for each in f1.values()]
            cells += [str(len(errors[0]) // 4), *(f"{np.median(each):.2f}" for each in errors)]
            print(f"| {kind} | {sum(len(each.hulls) for each in rendered)} | {' | '.join(cells)} |")
    for size_px in SIZES_PX:
        rendered = list(lone_parts(size_px, args.seed))
        right = sum(max(score(locator, [each])[0].values()) == 1 for each in rendered)
        print(f"A lone part of {size_px} px: {right} of {len(rendered)} found, with its class")
    for name in EMPTY if args.files else ():
        frames = [frame for frame in Inputs([args.files / name]) if not isinstance(frame, PartLocatorError)]
        print(f"{name}: {sum(len(locator.locate(frame.image)) for frame in frames)} ghosts in {len(frames)} pictures")


if __name__ == "__main__":
    main()
