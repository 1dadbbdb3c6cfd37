"""How exact poses and velocities are, in a simulated cell with exact truth: ./dev python benchmarks/metres.py"""

import argparse
import pickle
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from part_locator import Locator, Parts, Shot, Tracker
from part_locator.arrays import Array
from part_locator.cell.board import Board
from part_locator.geometry import polygons
from part_locator.geometry.angles import wrap
from part_locator.geometry.rectangle import HEAD_TO_TIP, enclose, measure
from part_locator.rendering.scene import Rendered, Setup, render
from part_locator.rendering.viewing import View, on_plane

from pictures import plain_fasteners

SIZE, FIELD_M = (1920, 1080), 0.4
PIXEL_M = FIELD_M / SIZE[0]
SCENES, UNSEEN = 16, 50_000  # Neither training nor tuning used these seeds.
NEARLY_SMALLEST = 1.03


def scenes(flat: bool, first_seed: int, cache: Path) -> Iterator[Rendered]:
    for number in range(SCENES if flat else SCENES // 2):
        tilt, lamp = 0 if flat else np.radians(10 * (number % 4)), (0.2, 0.45)[number % 2]
        if not (path := cache / f"{first_seed + number}{'-flat' * flat}.pickle").exists():
            setup = Setup(*SIZE, parts=24, unit_px=28, tilt=tilt, lamp_strength=lamp, flat=flat, samples=4)
            path.write_bytes(pickle.dumps(render(setup, first_seed + number, plain_fasteners(first_seed))))
        yield pickle.loads(path.read_bytes())


def calibrated(view: View) -> Locator:
    """As a user would: by the command, from a picture of the board. Its frame's origin is at (-121, -77) mm."""
    board = Board()
    page = np.pad(board.draw(110), 330, constant_values=255)
    photo = view.photograph(cv2.cvtColor(page, cv2.COLOR_GRAY2BGR), board.square_mm / 110_000)
    fx, fy, cx, cy = view.camera.pinhole
    lens = f"camera_matrix: {[fx, 0, cx, 0, fy, cy, 0, 0, 1]}\ndistortion_coefficients: {list(view.camera.distortion)}"
    with tempfile.TemporaryDirectory() as folder:
        cv2.imwrite(f"{folder}/board.jpg", cv2.GaussianBlur(photo, (0, 0), 0.7))
        Path(folder, "lens.yaml").write_text(f"image_width: {SIZE[0]}\nimage_height: {SIZE[1]}\n{lens}")
        options = ["--image", "board.jpg", "--camera", "lens.yaml", "--out", "cell.yaml"]
        subprocess.run(
            [sys.executable, "-m", "part_locator", "calibrate", *options],
            cwd=folder,
            check=True,
            stdout=subprocess.DEVNULL,
        )
        return Locator(cell=Path(folder, "cell.yaml"), device="cpu")


def in_mm(parts: Parts, field: str) -> Array:
    return 1000 * np.asarray(getattr(parts, field))[:, :2] - [121, 77]


def whole_in_view(view: View, world_m: Array) -> bool:
    pixels = view.project(world_m)
    return bool((pixels > 8).all() and (pixels < np.array(SIZE) - 8).all())


def heading_of(rotation: Array) -> float:
    """From a screw's head to its tip, or towards a corner of a nut that lies flat."""
    x, y, _ = rotation[:, 0 if abs(rotation[2, 2]) > 0.9 else 2]
    return float(np.arctan2(y, x))


def pose_errors(view: View, scene: Rendered) -> Iterator[tuple[str, Array]]:
    """For each part in view: position, length and grasp in mm, yaw in degrees, and if its head is claimed, rightly."""
    parts = calibrated(view).locate(view.photograph(scene.image, PIXEL_M))
    grasps, yaws = in_mm(parts, "grasp_position_m"), np.asarray(parts.yaw)
    for name, hull, rotation in zip(*scene[1:], strict=True):
        heading = heading_of(rotation)
        if not whole_in_view(view, world := on_plane(hull, scene.image, PIXEL_M)):
            continue
        outline = (1000 * world[:, :2]).astype(np.float32)  # With y up, its angles run the other way than yaw.
        truth = measure([outline])
        found = int(np.hypot(*(grasps - truth.centroid).T).argmin())
        # A screw has a smallest rectangle along each flank. Either is right.
        sides = -np.angle(np.diff(polygons.as_complex(outline), append=complex(*outline[0])))
        boxes = enclose(np.repeat(polygons.padded([outline]), len(sides), 0), sides)
        boxes = boxes[boxes[:, 2] * boxes[:, 3] <= NEARLY_SMALLEST * truth.length * truth.width]
        position = np.hypot(*(boxes[:, :2] - in_mm(parts, "position_m")[found]).T)
        length = abs(1000 * np.asarray(parts.length_m)[found] - boxes[position.argmin(), 2:4].max())
        turn = {"screw": wrap(yaws[found] + truth.angle[0], np.pi), "nut": wrap(yaws[found] - heading, np.pi / 3)}
        lies_as_usual = (abs(rotation[2, 2]) > 0.9) != (name == "screw")  # Otherwise, that yaw is not its own.
        yaw = abs(np.degrees(turn.get(name, 0))) * lies_as_usual
        is_found = position.min() < truth.length[0] / 4
        claims, is_right = (
            is_found and np.asarray(parts.yaw_kind)[found] == HEAD_TO_TIP,
            abs(wrap(yaws[found] - heading)) < 1,
        )
        yield (
            name,
            np.array([position.min(), length, np.hypot(*(grasps[found] - truth.centroid[0])), yaw, claims, is_right]),
        )


def print_poses(flat: list[Rendered], solid: list[Rendered]) -> None:
    rows = defaultdict(list)
    for number, scene in enumerate(flat):
        for name, errors in pose_errors(View(SIZE, FIELD_M, np.radians(10 * (number % 4)), number), scene):
            rows[name].append(errors)
    print(
        "| | Parts | Position mm | Length mm | Grasp point mm | Yaw ° | Within 0.5 mm and 0.5° |\n" + "|---" * 7 + "|"
    )
    for name, errors in (
        {name: np.array(each) for name, each in rows.items()} | {"all": np.vstack([*rows.values()])}
    ).items():
        cells = " | ".join("{:.2f}, {:.2f}".format(*np.quantile(column, [0.5, 0.95])) for column in errors.T[:4])
        print(f"| {name} | {len(errors)} | {cells} | {(errors[:, [0, 1, 3]] <= 0.5).all(1).mean():.1%} |")

    locator, heads = Locator(device="cpu"), []
    for image, names, hulls, rotations in solid:
        parts = locator.locate(image)
        for name, centroid, heading in zip(names, measure(hulls).centroid, map(heading_of, rotations), strict=True):
            found = np.hypot(*(parts.centroid - centroid).T).argmin()
            heads += [(parts.angle_kind[found] == HEAD_TO_TIP, abs(wrap(parts.angle[found] - heading)) < 1)] * (
                name == "screw"
            )
    for title, table in (
        ("flat, on the plane", np.array(rows["screw"])[:, 4:] > 0),
        ("solid, in pixels", np.array(heads)),
    ):
        claims, is_right = table.T
        print(f"Heads, {title}: {claims.sum()} of {len(claims)} screws claim one, and {is_right[claims].sum()} rightly")


def print_belts(flat: list[Rendered]) -> None:
    print(
        "| Speed m/s | Frames a second | Tilt | Parts | Id changes | With a velocity | Its error: median, 99 %, worst |"
    )
    print("|---" * 7 + "|")
    belt, rng = np.hstack([scene.image for scene in flat[:2]]), np.random.default_rng(0)
    hulls = [np.add(hull, [place * SIZE[0], 0]) for place in (0, 1) for hull in flat[place].hulls]
    outlines = [on_plane(hull, belt, PIXEL_M) for hull in hulls]
    centroids = 1000 * on_plane(measure([hull.astype(np.float32) for hull in hulls]).centroid, belt, PIXEL_M)[:, :2]
    costs = []
    for speed, rate, degrees in ((0.05, 30, 0), (0.2, 30, 30), (0.5, 30, 15), (0.3, 10, 20)):
        view = View(SIZE, FIELD_M, np.radians(degrees), 1)
        locator, tracker, ids, errors = calibrated(view), Tracker(), defaultdict(set), []
        for stamp in np.arange(0, min(0.4 / speed, 4), 1 / rate):
            offset = np.array([speed * stamp - 0.2, 0, 0])
            image = view.photograph(belt, PIXEL_M, (offset[0], 0))
            image = cv2.add(image, rng.normal(0, 2, image.shape).astype(np.float32), dtype=cv2.CV_8U)
            start = time.perf_counter()
            parts = locator.locate(image, Shot(1e9 + stamp), tracker)
            costs.append((len(parts), 1000 * (time.perf_counter() - start)))
            for index, place in enumerate(in_mm(parts, "grasp_position_m") - 1000 * offset[:2]):
                true = int(np.hypot(*(centroids - place).T).argmin())
                if whole_in_view(view, outlines[true] + offset):
                    ids[true].add(parts.track_id[index])
                    errors.append(np.linalg.norm(np.asarray(parts.velocity_mps)[index] - [speed, 0, 0]) / speed)
        spread = ", ".join(f"{each:.2%}" for each in np.nanquantile(errors, [0.5, 0.99, 1]))
        changes, share = sum(len(each) - 1 for each in ids.values()), np.isfinite(errors).mean()
        print(f"| {speed} | {rate} | {degrees}° | {len(ids)} | {changes} | {share:.0%} | {spread} |")
    print("A median frame has {:.0f} parts, and takes {:.0f} ms".format(*np.median(costs, 0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=UNSEEN, help="of the first scene")
    parser.add_argument("--cache", type=Path, help="a folder of your own that keeps the renders")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        flat, solid = (
            list(scenes(kind, args.seed + 100 * (not kind), args.cache or Path(folder))) for kind in (True, False)
        )
    print_poses(flat, solid)
    print_belts(flat)


if __name__ == "__main__":
    main()
