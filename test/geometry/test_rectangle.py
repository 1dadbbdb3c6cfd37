import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator.geometry import polygons, rough
from part_locator.geometry.angles import wrap
from part_locator.geometry.rectangle import are_apart, measure

from scenes import axis_error_deg, bar, place

SCREW = [[-50, -14], [-42, -14], [40, -6], [50, 0], [40, 6], [-42, 14], [-50, 14]]
coordinates = st.integers(0, 16 * 2000).map(lambda value: value / 16)
clouds = st.lists(st.tuples(coordinates, coordinates), min_size=1, max_size=40).map(np.array)


def measure_one(points, may_claim_head=True):
    rectangles = measure([polygons.convex_hull(np.asarray(points))], np.array([may_claim_head]))
    return type(rectangles)(*(column[0] for column in rectangles))


def brute_force_area(points):
    """The smallest rectangle has a side along the line through some pair of the points."""
    z = points @ [1, 1j]
    lines = (z[:, None] - z).ravel()
    turned = z * np.exp(-1j * np.angle(lines))[:, None]
    return (np.ptp(turned.real, axis=1) * np.ptp(turned.imag, axis=1)).min()


def test_no_hulls_give_empty_arrays():
    assert measure([], np.zeros(0, bool)).corners.shape == (0, 4, 2)


@given(clouds)
def test_rectangle_is_the_smallest_that_holds_every_point(points):
    found = measure_one(points)
    assert found.length * found.width == pytest.approx(
        brute_force_area(points), rel=1e-4, abs=1e-3 * found.length + 1e-6
    )
    if found.length:
        along = (found.corners[1] - found.corners[0]) @ [1, 1j] / found.length
        local = (points - found.center) @ [1, 1j] / along
        assert np.abs(local.real).max() <= found.length / 2 + 0.01
        assert np.abs(local.imag).max() <= found.width / 2 + 0.01


@given(clouds, st.booleans())
def test_corners_and_angle_follow_the_convention(points, may_claim_head):
    found = measure_one(points, may_claim_head)
    first, second, third, _ = found.corners
    assert found.length >= found.width
    assert np.hypot(*(second - first)) == pytest.approx(found.length, abs=1e-6)
    assert np.hypot(*(third - second)) == pytest.approx(found.width, abs=1e-6)
    assert (second - first) @ [np.cos(found.angle), -np.sin(found.angle)] >= 0
    assert cv2.contourArea(np.float32(found.corners - found.center), oriented=True) >= -1e-3
    limit = np.pi if found.angle_kind == "head_to_tip" else np.pi / 2
    assert -limit < found.angle <= limit
    assert may_claim_head or found.angle_kind != "head_to_tip"


@given(clouds, clouds)
def test_rectangles_that_are_said_to_be_apart_share_nothing(first, second):
    corners = [measure_one(each).corners for each in (first, second)]
    if are_apart(*(polygons.as_complex(each).tolist() for each in corners)):
        assert polygons.shared_area(*map(polygons.convex_hull, corners)) < 1


def test_rods_side_by_side_are_apart_until_they_touch():
    rods = [polygons.as_complex(place(bar([0, y], 80, 10, 0), [0, 0], 30)).tolist() for y in (0, 9, 11, -11)]
    assert [are_apart(rods[0], other) for other in rods[1:]] == [False, True, True]


def test_case_17_a_square_has_fixed_corners_and_angle():
    found = measure_one([[1, 1], [1, 10], [10, 10], [10, 1]])
    np.testing.assert_allclose(found.corners, [[1, 1], [10, 1], [10, 10], [1, 10]], atol=1e-4)
    assert found.angle == pytest.approx(0, abs=1e-6)
    assert found.angle_kind == "round"


def test_an_upright_bar_points_up():
    found = measure_one(bar([50, 50], 60, 10, 90))
    assert found.angle == pytest.approx(np.pi / 2)
    np.testing.assert_allclose(found.corners, [[45, 80], [45, 20], [55, 20], [55, 80]], atol=1e-3)


@given(st.floats(0, 360), st.floats(0, 1e-3), st.integers(2, 30), st.integers(0, 100))
def test_case_19_nearly_collinear_points(degrees, noise, count, seed):
    points = np.column_stack([np.linspace(-100, 100, count), np.random.default_rng(seed).uniform(0, noise, count)])
    found = measure_one(place(points, [900, 700], degrees))
    assert found.length == pytest.approx(200, abs=0.01)
    assert found.width < 0.01
    assert axis_error_deg(found.angle, degrees) < 0.01


@pytest.mark.parametrize("degrees", range(-175, 181, 25))
def test_a_tapered_part_points_from_head_to_tip_and_not_along_a_flank(degrees):
    found = measure_one(place(SCREW, [200, 200], degrees))
    assert found.angle_kind == "head_to_tip"
    assert np.degrees(found.angle) == pytest.approx(degrees, abs=0.01)


@given(st.floats(-20, 20))
def test_wrap_keeps_the_direction(angle):
    wrapped = wrap(np.array(angle))
    assert -np.pi < wrapped <= np.pi
    assert np.exp(1j * wrapped) == pytest.approx(np.exp(1j * angle))


@given(st.floats(0, 180), st.floats(1.5, 20))
def test_a_shape_gives_back_its_rough_box(degrees, elongation):
    hull = polygons.convex_hull(bar([0, 0], 10 * elongation, 10, degrees))
    size_wh = np.ptp(hull, axis=0)
    _, _, length, width, angle = rough.from_shape(
        np.zeros((1, 2)), size_wh[None], np.array([rough.shape_of(hull, size_wh)])
    )[0]
    assert (length, width) == pytest.approx((10 * elongation, 10), rel=1e-3)
    assert axis_error_deg(angle, degrees) < 0.01
