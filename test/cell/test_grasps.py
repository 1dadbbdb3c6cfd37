import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator.geometry import polygons
from part_locator.geometry.angles import axes
from part_locator.geometry.neighbours import near_pairs

from cells import NUT, SCREW, judged, sightings
from scenes import bar, place


def test_no_parts_give_no_order():
    assert judged(sightings([])).pick_order.tolist() == []


@given(st.floats(0, 360), st.floats(0.5, 40))
def test_clearance_is_the_gap_less_the_finger(degrees, gap):
    parts = judged(sightings([place(bar([0, y], 80, 12, 0), [300, 200], degrees) for y in (0, 12 + gap)]))
    assert parts.opening == pytest.approx([14, 14], abs=0.01)
    assert parts.clearance == pytest.approx([np.clip(gap - 6, -5, 25)] * 2, abs=0.01)
    assert parts.reason.tolist() == ["hemmed_in" if each < 0 else "" for each in parts.clearance]


@given(st.integers(0, 10**6))
def test_the_fingers_of_a_pickable_part_touch_nothing(seed):
    rng = np.random.default_rng(seed)
    shapes = [
        place((SCREW, NUT)[n % 2] * rng.uniform(0.4, 1), rng.uniform(0, 250, 2), rng.uniform(0, 360)) for n in range(10)
    ]
    parts = judged(sightings(shapes))
    assert sorted(parts.pick_order) == np.flatnonzero(parts.pickable).tolist()
    for index in parts.pick_order:
        for side in (-1, 1):
            finger = bar([0, side * (parts.opening[index] + 5) / 2], 10, 5, 0) @ axes(parts.grasp_angle[index]).T
            finger = polygons.convex_hull(finger + parts.grasp_center[index])
            assert max(polygons.shared_area(finger, hull) for hull in parts.hull) < 0.01


def test_a_screw_is_grasped_on_its_axis():
    parts = judged(sightings([place([[-50, 0], [-42, -14], [50, -2], [50, 2], [-42, 14]], [300, 200], 0)]))
    assert abs(parts.center[0, 1] - 200) > 1
    assert (parts.grasp_center[0, 1], parts.grasp_angle[0]) == pytest.approx((200, 0), abs=0.01)


def test_a_nut_with_no_room_is_tried_across_its_other_flats():
    nut = place(NUT, [300, 200], 0)
    first = judged(sightings([nut])).grasp_angle[0]
    blocker = place(bar([0, 24], 8, 8, 0), [300, 200], np.degrees(first))
    parts = judged(sightings([nut, blocker]))
    assert parts.pickable[0]
    assert abs(np.cos(parts.grasp_angle[0] - first)) == pytest.approx(0.5, abs=1e-3)


def test_each_part_gets_its_reason_and_the_roomiest_goes_first():
    centers = [(100, 100), (100, 100), (300, 100), (500, 100), (100, 300), (300, 300), (300, 325), (500, 300)]
    seen = sightings(
        [bar(center, 80, 12, 90 * (number == 1)) for number, center in enumerate(centers)],
        cut_by_border=np.arange(8) == 2,
        edge_confirmed=np.arange(8) != 3,
        score=[0.9, 0.9, 0.9, 0.7, 0.9, 0.9, 0.9, 0.7],
    )
    seen.box[4] += 30
    parts = judged(seen)
    assert parts.reason.tolist() == [*["overlapped"] * 2, "cut_by_border", *["doubtful_shape"] * 2, "", "", ""]
    assert parts.pick_order.tolist() == [7, 5, 6]
    assert parts[5:].pick_order.tolist() == [2, 0, 1]


def test_parts_that_are_not_reported_are_still_in_the_way(locator, picture):
    thick = locator.changed(finger_thickness_m=0.05)
    everything = thick.locate(picture)
    stuck = everything[everything.reason == "hemmed_in"][0]
    x, y = stuck.centroid[0].astype(int).tolist()
    for narrowing in ({"classes": stuck.class_name[0]}, {"roi": (x - 5, y - 5, 10, 10)}, {"threshold": stuck.score[0]}):
        parts = thick.changed(**narrowing).locate(picture)
        assert len(parts) < len(everything)
        assert stuck.to_dicts()[0] in parts.to_dicts()


@given(st.integers(0, 200), st.integers(0, 200))
def test_near_pairs_are_those_of_a_full_search(first_count, second_count):
    rng = np.random.default_rng(first_count)
    first, second = (rng.uniform(0, 100, (count, 3)) for count in (first_count, second_count))
    places = [each[:, :2] @ [1, 1j] for each in (first, second)]
    found = near_pairs(places[0], first[:, 2] / 5, places[1], second[:, 2] / 5)
    expected = np.argwhere(np.abs(places[0][:, None] - places[1]) <= (first[:, 2:] + second[:, 2]) / 5)
    assert sorted(np.transpose(found).tolist()) == expected.tolist()
