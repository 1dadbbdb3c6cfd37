import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator.geometry import polygons
from part_locator.geometry.rays import SAMPLES, cast_rays, cut_strips
from part_locator.geometry.sharpen import sharpen
from part_locator.pyramid import Pyramid
from part_locator.runtime import rim_network

from scenes import bar, corner_error, paint, table

clouds = st.lists(st.tuples(st.integers(0, 300), st.integers(0, 300)), min_size=3, max_size=12).map(np.array)
hulls = clouds.map(polygons.convex_hull).filter(lambda hull: cv2.contourArea(hull) > 0)


@given(st.lists(hulls, min_size=1, max_size=3), st.floats(0.5, 4))
def test_rays_leave_their_own_hull_squarely_and_go_all_round(own, step):
    rays = cast_rays(own, np.full(len(own), step))
    for hull, origins, tips in zip(own, rays.origin, rays.at(6), strict=True):
        depths = [[cv2.pointPolygonTest(hull, (z.real, z.imag), True) for z in each] for each in (origins, tips)]
        np.testing.assert_allclose(depths, np.broadcast_to([[0], [-6 * step]], np.shape(depths)), atol=1e-2)
        assert polygons.shared_area(polygons.convex_hull(polygons.as_pairs(tips)), hull) > 0.95 * cv2.contourArea(hull)


@pytest.mark.parametrize("step", [0.5, 2, 4.5])
def test_a_true_hulls_edge_lies_midway_across_its_strip_at_any_level(step):
    hull = polygons.convex_hull(bar([200, 150], 240, 130, 20))
    [strip] = cut_strips(Pyramid(paint(table(400, 300, 200), hull, (0, 0, 0))), cast_rays([hull], np.array([step])))
    assert np.median((1 - strip[..., 0] / 200).sum(1)) == pytest.approx(SAMPLES / 2, abs=0.3)


@pytest.mark.parametrize("length", [40, 150, 600])
def test_sharpening_restores_a_worn_hull_and_confirms_none_on_a_bare_table(length):
    true, worn = bar([400, 250], length, 0.4 * length, 25), bar([400.5, 250], 0.97 * length, 0.37 * length, 26)
    frame, own = Pyramid(paint(table(800, 500), true, (50, 60, 60))), [polygons.convex_hull(worn)]
    [(hull, is_confirmed)] = sharpen(frame, own, np.ones(1, bool), rim_network()).values()
    assert corner_error(cv2.boxPoints(cv2.minAreaRect(hull)), true) < max(0.8, length / 200)
    assert is_confirmed
    bare = sharpen(Pyramid(table(800, 500)), own, np.ones(1, bool), rim_network())
    assert not any(each.is_confirmed for each in bare.values())
