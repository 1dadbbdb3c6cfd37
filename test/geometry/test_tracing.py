"""Both geometries, given a detection and an outline, on drawn shapes."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator import Settings
from part_locator.geometry import polygons
from part_locator.geometry.border import clip_to_frame
from part_locator.geometry.crops import CROP_HEIGHT, CROP_WIDTH, cut_crops
from part_locator.geometry.edges import trace_edges
from part_locator.geometry.guided import trace_guided
from part_locator.geometry.outline import MIN_LOGIT, outline_hulls
from part_locator.geometry.rectangle import measure
from part_locator.pyramid import Pyramid

from scenes import axis_error_deg, bar, corner_error, paint, place, table

CENTER = np.array([120.3, 119.6])


def by_edges(image, length, width, degrees, center=CENTER):
    return trace_edges(image, polygons.bounds(bar(center, length, width, degrees)), Settings())


def by_guidance(image, length, width, degrees, center=CENTER, slack=0.0):
    """The rough box is 2 degrees off, and the outline is `slack` px too large all round."""
    crops = cut_crops(Pyramid(image), np.array([[*center, length, width, np.radians(degrees + 2)]]))
    outline = bar(center, length + 2 * slack, width + 2 * slack, degrees)
    in_crop = polygons.transform(outline, cv2.invertAffineTransform(crops.to_frame[0]))
    logits = paint(table(CROP_WIDTH, CROP_HEIGHT, 0), in_crop, 255)[..., 0] / np.float32(32) - 4
    return trace_guided(image, crops, logits[None], polygons.bounds(outline)[None], Settings())[0]


def rectangle(trace):
    found = measure([trace.hull], np.array([True]))
    return found.corners[0], found.angle[0]


@pytest.mark.parametrize("trace_with", [by_edges, by_guidance])
@pytest.mark.parametrize(("length", "width"), [(180, 50), (140, 24)])
def test_drawn_bars_are_exact_at_every_angle(trace_with, length, width):
    for degrees in range(180):
        truth = bar(CENTER, length, width, degrees)
        trace = trace_with(paint(table(240, 240), truth, 40), length, width, degrees)
        corners, angle = rectangle(trace)
        # Whole-pixel edges put each side within 1 px, and so a corner within a pixel's diagonal.
        upright = place(corners - CENTER, 0, -degrees)
        assert np.abs(np.abs(upright) - [length / 2, width / 2]).max() <= 1, degrees
        assert corner_error(corners, truth) <= (1 if trace_with is by_guidance else 1.25), degrees
        assert axis_error_deg(angle, degrees) <= 0.5, degrees
        assert trace.confirmed


def test_edges_runs_exactly_the_published_steps(picture, locator):
    for box in locator.locate(picture).box:
        trace = trace_edges(picture, box, Settings())
        edges = cv2.Canny(cv2.GaussianBlur(cv2.cvtColor(trace.crop, cv2.COLOR_BGR2GRAY), (9, 9), 0), 90, 30)
        kernel = np.ones((17, 17), np.uint8)
        closed = cv2.erode(cv2.dilate(np.pad(edges, 20), kernel), kernel)
        contour = max(cv2.findContours(closed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0], key=len)
        expected = cv2.convexHull(contour)[:, 0] - 20 + trace.to_frame[:, 2]
        assert set(map(tuple, trace.hull.tolist())) == set(map(tuple, expected.tolist()))


@pytest.mark.parametrize("slack", [-1.5, 4])
def test_edges_correct_an_outline_that_is_too_tight_or_too_loose(slack):
    truth = bar(CENTER, 150, 40, 33)
    trace = by_guidance(paint(table(240, 240), truth, 40), 150, 40, 33, slack=slack)
    assert corner_error(rectangle(trace)[0], truth) <= 1


def test_faint_edges_decide_only_if_they_go_all_round():
    truth = bar(CENTER, 150, 40, 33)
    pale = paint(table(240, 240), truth, 195)
    assert corner_error(rectangle(by_guidance(pale, 150, 40, 33, slack=3))[0], truth) <= 1
    # A highlight covers all but a strip of a part that is as pale as the table.
    lit = paint(table(240, 240), place(bar([6, 3], 138, 34, 0), CENTER, 33), 195)
    lit[:, :75] = cv2.blur(lit, (25, 25))[:, :75]
    assert corner_error(rectangle(by_guidance(lit, 150, 40, 33))[0], truth) <= 3


@given(st.floats(18, 28), st.floats(6, 13), st.floats(-1.5, 1.5), st.floats(-1.5, 1.5))
def test_an_outlines_hull_lies_between_pixels(half_length, half_width, right, down):
    center = np.array([31.5 + right, 15.5 + down])
    y, x = np.indices((CROP_HEIGHT, CROP_WIDTH))
    inside = np.minimum(half_length - np.abs(x - center[0]), half_width - np.abs(y - center[1]))
    inside[0, 0] = 9  # A speck is no part of it.
    logits = np.stack([np.full_like(inside, -5), 2 * inside + MIN_LOGIT]).astype(np.float32)
    hulls = outline_hulls(logits, np.tile(np.eye(2, 3), (2, 1, 1)))
    assert list(hulls) == [1]
    errors = polygons.bounds(hulls[1]).reshape(2, 2) - center - np.outer([-1, 1], [half_length, half_width])
    assert (np.abs(errors) < [0.6, 0.1]).all()


def test_guidance_ignores_a_neighbour_that_misleads_edges():
    truth = bar(CENTER, 150, 24, 45)
    image = paint(paint(table(240, 240), truth, 40), bar(CENTER + 24, 70, 20, 45), 40)
    assert corner_error(rectangle(by_edges(image, 150, 24, 45))[0], truth) > 10
    assert corner_error(rectangle(by_guidance(image, 150, 24, 45))[0], truth) <= 1


def test_grain_does_not_pull_the_hull_off_its_outline():
    truth = bar(CENTER, 150, 24, 45)
    grain = cv2.resize(np.random.default_rng(0).integers(90, 255, (40, 40, 3), np.uint8), (240, 240))
    assert corner_error(rectangle(by_guidance(paint(grain, truth, 20), 150, 24, 45))[0], truth) <= 2


@pytest.mark.parametrize("trace_with", [by_edges, by_guidance])
def test_case_19_an_empty_edge_map_keeps_the_shape_unconfirmed(trace_with):
    trace = trace_with(table(240, 240), 120, 40, 0)
    assert not trace.edges.any()
    assert not trace.confirmed
    assert corner_error(rectangle(trace)[0], bar(CENTER, 120, 40, 0)) < 3


def test_with_neither_outline_nor_edge_the_box_stands_in():
    image, box = table(100, 100), np.array([[20.0, 40, 80, 60]])
    crops = cut_crops(Pyramid(image), np.array([[50.0, 50, 60, 20, 0]]))
    [trace] = trace_guided(image, crops, np.full((1, CROP_HEIGHT, CROP_WIDTH), -5, np.float32), box, Settings())
    assert not trace.confirmed
    np.testing.assert_array_equal(polygons.bounds(trace.hull), box[0])


def test_a_large_part_is_exact_through_the_pyramid():
    center = np.array([400.2, 380.7])
    truth = bar(center, 600, 200, 20)
    trace = by_guidance(paint(table(801, 763), truth, 40), 600, 200, 20, center)
    assert corner_error(rectangle(trace)[0], truth) <= 1


def test_a_hull_over_the_border_is_clipped_and_flagged():
    hulls = [polygons.convex_hull(bar(center, 40, 10, 0)) for center in ([50, 50], [95, 20])]
    clipped, is_cut = clip_to_frame(hulls, np.array([polygons.bounds(hull) for hull in hulls]), 100, 100)
    assert is_cut.tolist() == [False, True]
    np.testing.assert_allclose(polygons.bounds(clipped[1]), [75, 15, 99.5, 25])
