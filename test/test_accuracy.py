"""The embedded model and the default geometry, against exact renders and real photos."""

import cv2
import numpy as np
import pytest

from part_locator import Locator
from part_locator.geometry import polygons
from part_locator.geometry.angles import axes
from part_locator.geometry.rectangle import measure
from part_locator.rendering.catalogue import MAKERS, BuiltIn, OwnParts
from part_locator.rendering.scene import Setup, render
from part_locator.rendering.shapes import fasteners

from processes import json_lines, run_cli
from scenes import axis_error_deg, nearest

UNSEEN = 10_000  # The model was trained on other seeds.


def hex_nut(rng):
    return fasteners.nut(rng, "hex")


FASTENERS = BuiltIn(UNSEEN, {"screw": MAKERS["screw"], "nut": (hex_nut, 2), "washer": MAKERS["washer"]})


@pytest.fixture(scope="module")
def renders():
    return [render(Setup(samples=4), UNSEEN + seed, FASTENERS) for seed in range(6)]


@pytest.fixture(scope="module")
def dark_renders():
    return [render(Setup(samples=4, finishes=("black_oxide",)), UNSEEN + seed, FASTENERS) for seed in range(3)]


def centroid(hull):
    moments = cv2.moments(hull)
    return np.array([moments["m10"], moments["m01"]]) / moments["m00"]


def errors(locator, renders):
    """For each part that is found: how far its hull strays from the true one; and for screws, the error in axis."""
    directions = axes(np.linspace(0, 2 * np.pi, 72))[:, :, 0].T
    pixels, degrees, misnamed = [], [], 0
    for image, names, hulls, rotations in renders:
        parts, truth = locator.locate(image), measure(hulls, np.zeros(len(hulls), bool))
        for name, hull, center, angle, pose in zip(names, hulls, truth.center, truth.angle, rotations, strict=True):
            part = nearest(parts, center)
            if polygons.shared_area(part.hull[0], hull):
                stands_on_its_head = name == "screw" and abs(pose[2, 2]) > 0.6
                misnamed += part.class_name[0] != name and not stands_on_its_head
                pixels.append(np.abs((part.hull[0] @ directions).max(0) - (hull @ directions).max(0)).max())
                if name == "screw" and not stands_on_its_head:
                    degrees.append(axis_error_deg(part.angle[0], np.degrees(angle)))
    assert len(pixels) - misnamed >= 0.95 * sum(len(each.hulls) for each in renders) - 1
    return np.array(pixels), np.array(degrees)


def test_guided_is_as_exact_as_edges_on_a_plain_table(locator, renders):
    guided, edges = errors(locator, renders), errors(Locator(device="cpu", geometry="edges"), renders)
    for ours, theirs in zip(guided, edges, strict=True):
        assert np.median(ours) <= np.median(theirs) + 0.1
        assert ours.mean() <= theirs.mean()


def test_sharpening_finds_the_tips_and_corners_of_flat_parts(locator):
    flat = [
        render(Setup(parts=6, unit_px=26, gap_px=12, flat=True, samples=4), UNSEEN + seed, FASTENERS)
        for seed in range(2)
    ]
    (rough, _), (sharp, degrees) = errors(locator.changed(sharpen="never"), flat), errors(locator, flat)
    assert np.median(sharp) < min(2, 0.6 * np.median(rough))
    assert np.quantile(degrees, 0.75) < 0.25


@pytest.mark.parametrize("contrast", [1, 0.25])
def test_case_18_one_screw_at_40_and_at_400_px_beside_a_neighbour(contrast, locator, dark_renders):
    def cut_out(wanted):
        image, hull = next(
            (image, hull)
            for image, names, hulls, _ in dark_renders
            for name, hull in zip(names, hulls, strict=True)
            if wanted(name, hull)
        )
        inside = cv2.dilate(polygons.fill(hull, 640, 480), np.ones((15, 15), np.uint8))[..., None] > 0
        return np.where(inside, image / np.median(image), 1), hull

    def is_diagonal_and_stout(hull):
        """So that its upright box has room for a neighbour, and at 40 px it is more than a hair."""
        sides = cv2.minAreaRect(hull)[1]
        return max(sides) < 5 * min(sides) and np.ptp(hull, axis=0).min() > 0.55 * max(sides)

    screw, hull = cut_out(lambda name, hull: name == "screw" and is_diagonal_and_stout(hull))
    nut, nut_hull = cut_out(lambda name, _: name == "nut")
    truth = measure([hull], np.zeros(1, bool))
    # The nut lies in a corner of the screw's upright box, just clear of the screw.
    beside = (
        truth.center[0]
        + (truth.corners[0, 0] - truth.corners[0, 3])
        / truth.width
        * (truth.width + np.ptp(nut_hull, axis=0).max() + 8)
        / 2
    )
    shift = np.rint(beside - nut_hull.mean(0)).astype(int)
    scene = np.clip(210 * (1 - contrast * (1 - screw * np.roll(nut, shift, (1, 0)))), 0, 255).astype(np.uint8)

    for length, frame in ((40, (480, 360)), (400, (1280, 960))):
        scale = float(length / truth.length[0])
        smooth = cv2.GaussianBlur(scene, (0, 0), max(0.01, 0.4 / scale))
        center = np.array(frame) / 2
        affine = np.column_stack([scale * np.eye(2), center - scale * truth.center[0]])
        part = nearest(locator.locate(cv2.warpAffine(smooth, affine, frame, borderValue=(210,) * 3)), center)
        assert part.class_name == "screw"
        # Rectangles along either flank and along the axis are nearly as small, so the hull tells the place.
        assert np.hypot(*(centroid(part.hull[0]) - polygons.transform(centroid(hull), affine))) <= 0.03 * length
        assert part.length[0] == pytest.approx(length, abs=0.04 * length)
        assert part.width[0] == pytest.approx(truth.width[0] * scale, abs=0.04 * length)
        assert axis_error_deg(part.angle[0], np.degrees(truth.angle[0])) <= 2


@pytest.mark.parametrize("length", [70, 380])
def test_a_lone_part_of_each_class_is_found_up_to_most_of_the_frame(length, locator):
    named_rightly = 0
    for name, maker in MAKERS.items():
        solid = BuiltIn(UNSEEN, {name: maker}).part(np.random.default_rng(0))[1]
        setup = Setup(parts=1, unit_px=length / solid.size, gap_px=1, samples=4)
        image, _, [hull], _ = render(setup, UNSEEN, OwnParts({name: solid}))
        parts = locator.locate(image)
        part = parts[int(parts.length.argmax())]
        assert polygons.iou(part.hull[0], hull) > 0.75
        named_rightly += part.class_name[0] == name
    assert named_rightly >= 5


def test_the_embedded_model_finds_real_parts(data):
    assert json_lines(run_cli("eval", data / "metal_parts", "--any-class", "--json"))[0]["f1"] >= 0.97


def test_a_turned_photo_gives_turned_axes(locator, data):
    rng, differences = np.random.default_rng(0), []
    for path in sorted((data / "metal_parts/images/test").iterdir()):
        image = cv2.imread(str(path))
        parts = locator.locate(image)
        for degrees in rng.uniform(0, 360, 4):
            affine = cv2.getRotationMatrix2D((383.5, 239.5), degrees, 1) + np.array([[0, 0, 0], [0, 0, 144]])
            turned = locator.locate(cv2.warpAffine(image, affine, (768, 768), borderMode=cv2.BORDER_REPLICATE))
            for part in parts[(parts.length >= 2 * parts.width) & ~parts.cut_by_border]:
                twin = nearest(turned, polygons.transform(part.center, affine)[0])
                differences.append(axis_error_deg(twin.angle[0] - part.angle[0], degrees))
    assert len(differences) > 200
    assert np.mean(np.array(differences) <= 2) >= 0.95
