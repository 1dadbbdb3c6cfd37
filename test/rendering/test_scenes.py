"""Shapes, poses and pictures."""

import cv2
import numpy as np
import pytest
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from part_locator.geometry import polygons
from part_locator.rendering.catalogue import MAKERS, BuiltIn, OwnParts
from part_locator.rendering.eye import Eye
from part_locator.rendering.film import develop
from part_locator.rendering.layout import Layout
from part_locator.rendering.piles import settle
from part_locator.rendering.scene import Setup, render
from part_locator.rendering.shapes import clutter
from part_locator.rendering.shapes.lathe import Shape, block, ring
from part_locator.rendering.solids import Solid
from part_locator.rendering.tables import TABLES, table_texture

seeds = st.integers(0, 2**32)
BRICK = Solid(Shape([block((0, 0, 0), (4, 2, 1))]))


@pytest.mark.parametrize(
    "maker", [*(maker for maker, _ in MAKERS.values()), *dict.fromkeys(clutter.TOOLS + clutter.ODDMENTS)]
)
@settings(max_examples=4)
@given(seeds)
def test_a_shape_rests_with_its_centre_over_what_touches_the_table(maker, seed):
    rng = np.random.default_rng(seed)
    solid = Solid(maker(rng))
    corners = solid.corners @ solid.resting(rng).T
    touching = corners[corners[:, 2] < corners[:, 2].min() + 1e-4 * solid.size, :2]
    assert cv2.pointPolygonTest(polygons.convex_hull(touching), (0, 0), True) > -1e-3 * solid.size
    assert all(np.isfinite(surface.normals).all() for surface in solid.surfaces)


def test_a_washer_lies_flat_and_a_brick_mostly_on_its_broad_side():
    rng, washer = np.random.default_rng(0), Solid(Shape([ring(0.5, 1.5, 0, 0.2)]))
    assert np.mean([abs(washer.resting(rng)[2, 2]) > 0.999 for _ in range(100)]) >= 0.98
    assert 0.85 < np.mean([abs(BRICK.resting(rng)[2, 2]) > 0.999 for _ in range(200)]) < 1


def test_sharp_edges_stay_sharp_and_curves_are_smooth():
    [brick], [tube] = BRICK.surfaces, Solid(Shape([ring(1, 2, 0, 1)])).surfaces
    np.testing.assert_allclose(np.abs(brick.normals).max(1), 1)
    wall = np.abs(tube.normals[:, 2]) < 0.5
    radial = trimesh.util.unitize(tube.vertices[wall, :2])
    assert np.abs((tube.normals[wall, :2] * radial).sum(1)).min() > 0.999


@given(st.floats(0, 1), st.floats(0, 6), st.floats(0.2, 2), st.tuples(st.floats(-200, 200), st.floats(-200, 200)))
def test_an_eye_finds_a_point_of_the_table_where_it_saw_it(tilt, azimuth, zoom, point):
    eye = Eye((640, 480), 900, tilt, azimuth, zoom)
    np.testing.assert_allclose(eye.on_table(eye.project(np.array([[*point, 0]])))[0], point, atol=1e-6)


def test_a_pile_is_at_rest_with_parts_on_top_of_others():
    rng = np.random.default_rng(0)
    layout = Layout(Eye((512, 384), 1000), rng)
    layout.add_pile([BuiltIn().part(rng)[1] for _ in range(20)], 15)
    lowest = np.array([each.carry(each.solid.corners)[:, 2].min() for each in layout.placed])
    moved = [np.linalg.norm(a.position - b.position) for a, b in zip(settle(layout.placed), layout.placed, strict=True)]
    assert -4 < lowest.min() <= np.median(lowest) < 2 < lowest.max()
    assert np.median(moved) < 1


@pytest.mark.parametrize(("arrangement", "least", "most"), [("separate", 9, np.inf), ("touching", -1, 1.5)])
def test_parts_lie_apart_or_touch(arrangement, least, most):
    setup = Setup(256, 256, parts=8, unit_px=8, gap_px=10, arrangement=arrangement, distance=50, samples=4)
    hulls = render(setup, 1, OwnParts({"brick": BRICK})).hulls
    gaps = [
        min(-cv2.pointPolygonTest(other, corner.tolist(), True) for corner in hull)
        for hull in hulls
        for other in hulls
        if other is not hull
    ]
    assert least < min(gaps) < most


@pytest.mark.parametrize("tilt", [0, 0.8])
def test_outlines_are_exact(tilt):
    setup = Setup(320, 240, parts=5, unit_px=12, tilt=tilt, distance=1.5, flat=True, finishes=("black_oxide",))
    image, _, hulls, _ = render(setup, 3, OwnParts({"brick": BRICK}))
    light = (image[..., 1] / 255) ** 2.2
    cover = 1 - light / np.median(light)
    assert len(hulls) >= 3
    for hull in hulls:
        near = cv2.dilate(polygons.fill(hull, 320, 240), np.ones((5, 5))) > 0
        seen, true = cv2.moments(np.minimum(cover * near / 0.8, 1).clip(0)), cv2.moments(hull)
        assert seen["m00"] == pytest.approx(true["m00"], rel=0.04)
        for moment in ("m10", "m01"):
            assert seen[moment] / seen["m00"] == pytest.approx(true[moment] / true["m00"], abs=0.15)


def test_a_lamp_casts_shadows():
    lit, flat = (render(Setup(160, 120, parts=2, unit_px=8, lamp_strength=0.8, flat=each), 2).image for each in (0, 1))
    assert (flat.astype(int) - lit > 20).mean() > 0.002
    assert (lit.astype(int) - flat).max() <= 1


def test_a_buried_part_gets_no_label():
    setup = Setup(128, 128, parts=60, unit_px=6, arrangement="piled", tilt=1, samples=4)
    assert 10 < len(render(setup, 0, OwnParts({"brick": BRICK})).hulls) < 60


@pytest.mark.parametrize("kind", TABLES)
@settings(max_examples=5)
@given(seeds)
def test_any_table_gives_a_picture(kind, seed):
    rng = np.random.default_rng(seed)
    texture = table_texture(kind, (160, 128), rng, wear=1)
    assert 0 <= texture.min() <= texture.max() <= 1
    assert develop(texture, 1, rng).shape == (128, 160, 3)
