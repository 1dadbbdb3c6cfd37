import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from part_locator import Shot, Tracker
from part_locator.cell.workspace import open_workspace
from part_locator.results.messages import publishable
from part_locator.sources.inputs import Inputs

from cells import NUT, SCREW, VIEW, judged, photo, sightings, write_cell
from scenes import place

LAYOUT = [(SCREW, [100, 100], 20), (NUT, [240, 130], 0), (SCREW, [130, 330], 100), (NUT, [300, 290], 25)]


def belt(shift, present=range(4), noise=0.0, rng=None, **changes):
    outlines = [place(shape, np.add(center, shift), degrees) for shape, center, degrees in LAYOUT]
    noisy = [outline + rng.normal(0, noise, outline.shape) if noise else outline for outline in outlines]
    return sightings([noisy[index] for index in present], **changes)


def run(frames, stamps=None):
    tracker = Tracker()
    stamps = 1.7e9 + np.arange(len(frames)) / 30 if stamps is None else stamps
    return [judged(seen, tracker=tracker, stamp=stamp) for seen, stamp in zip(frames, stamps, strict=True)]


@settings(max_examples=20)
@given(st.floats(200, 4000), st.floats(0, 6.3), st.integers(0, 99))
def test_a_belt_at_any_speed_keeps_ids_and_gives_its_velocity(speed, direction, seed):
    rng, velocity = np.random.default_rng(seed), speed * np.array([np.cos(direction), np.sin(direction)])
    times = np.sort(rng.choice(20, 17, replace=False)) / 30  # Some frames never come.
    times[:3] = times[3] - np.array([3, 2, 1]) / 30
    results = run([belt(velocity * time, noise=0.3, rng=rng) for time in times], 1.7e9 + times)
    assert {tuple(parts.track_id) for parts in results} == {(1, 2, 3, 4)}
    assert np.isnan(results[3].velocity).all()
    assert np.abs(results[-1].velocity - velocity).max() < 0.01 * speed
    assert np.all(np.diff(results[-1].grasp_center[results[-1].pick_order] @ velocity) < 0.01 * speed)


def test_a_belt_that_starts_and_stops_keeps_ids_and_soon_tells_the_new_velocity():
    steps = np.repeat([0, 70, 0], 12)
    results = run([belt([shift, 0]) for shift in np.cumsum(steps)])
    assert {tuple(parts.track_id) for parts in results} == {(1, 2, 3, 4)}
    for number, (parts, step) in enumerate(zip(results, steps, strict=True)):
        is_right = parts.velocity[0] == pytest.approx([30 * step, 0], abs=0.1)
        assert is_right or (number % 12 < 6 and np.isnan(parts.velocity).all()), number


def test_a_missed_part_is_predicted_not_picked_and_keeps_its_id():
    results = run([belt([9 * n, 0], range(1 if 8 <= n < 12 or n > 13 else 0, 4)) for n in range(21)])
    ghost = results[10][results[10].predicted]
    assert (ghost.track_id.tolist(), ghost.reason.tolist()) == ([1], ["predicted"])
    np.testing.assert_allclose(ghost.corners[0], results[7].corners[0] + [27, 0], atol=0.05)
    assert results[12].track_id.tolist() == [1, 2, 3, 4]
    assert results[20].track_id.tolist() == [2, 3, 4]


def test_an_empty_frame_is_empty_and_the_tracks_live_on():
    results = run([belt([9 * n, 0], range(4 * (n != 8))) for n in range(10)])
    assert (len(results[8]), results[9].track_id.tolist()) == (0, [1, 2, 3, 4])


def test_class_head_and_pose_are_steadied():
    rng = np.random.default_rng(0)
    frames = [belt([0, 0], noise=0.4, rng=rng, names="washer" if n == 20 else "screw") for n in range(40)]
    frames[25].angle[0] -= np.pi
    frames[15].angle_kind[0] = "axis"
    results = run(frames)
    assert {name for parts in results for name in parts.class_name} == {"screw"}
    assert np.degrees([parts.angle[0] for parts in results]) == pytest.approx(20, abs=1)
    assert [number for number, parts in enumerate(results) if parts.angle_kind[0] != "head_to_tip"] == [25]
    assert [number for number, parts in enumerate(results) if not parts.pickable[0]] == [20]
    for field in ("center", "centroid"):
        raw, steady = (np.std([getattr(parts, field) for parts in each[10:]], 0).max() for each in (frames, results))
        assert steady < 0.6 * raw
    assert np.ptp([parts.angle[3] for parts in results[3:]]) < 0.1 < np.ptp([seen.angle[3] for seen in frames])


@pytest.mark.parametrize("later", [[1, 1.1, 1.2], [0, 0, 0], [10.7] * 3, [99, 99.1, 99.2]])
def test_case_16_tracks_reset_when_time_jumps_or_stops(later):
    results = run([belt([9 * n, 0]) for n in range(11)], [*(10 + np.arange(8) / 10), *later])
    assert results[7].velocity[0] == pytest.approx([90, 0], abs=0.01)
    assert {tuple(parts.track_id) for parts in results[8:]} == {(5, 6, 7, 8)}
    assert all(np.isnan(parts.velocity).all() for parts in results[8:])


@pytest.mark.parametrize("stamp", [None, 0.0, 5.0])
def test_without_usable_stamps_there_are_ids_and_no_velocity(stamp):
    last = run([belt([9 * n, 0], range(n // 11, 4)) for n in range(12)], [stamp] * 12)[-1]
    assert [(row["track_id"], row["velocity"]) for row in last.to_dicts()] == [(2, None), (3, None), (4, None)]


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.booleans())
def test_no_stream_of_odd_shapes_and_stamps_gives_a_number_that_is_not_finite(tmp_path_factory, seed, has_cell):
    rng, tracker, stamp = np.random.default_rng(seed), Tracker(), 5.0
    cell = open_workspace(write_cell(tmp_path_factory.mktemp("cell") / "cell")) if has_cell else None
    sizes = rng.choice([0, 1e-3, 1, 30, 200], (5, 1, 2))
    shapes = rng.uniform(0, 1, (5, 4, 2)) * sizes + rng.uniform(0, 400, (5, 1, 2))
    for _ in range(12):
        stamp += rng.choice([0.03, 0, 1e-4, -1, 4], p=[0.8, 0.05, 0.05, 0.05, 0.05])
        present = shapes[rng.random(5) < 0.8] + 20 * stamp % 200
        parts = judged(sightings(present, cut_by_border=rng.random(len(present)) < 0.1), cell, tracker, stamp)
        assert len(publishable(parts)) == len(parts) == len(set(parts.track_id))


def test_the_velocity_of_a_tall_part_is_free_of_parallax(tmp_path):
    cell, tracker = open_workspace(write_cell(tmp_path / "cell", "{screw: {center_height_m: 0.02}}")), Tracker()
    for time in np.arange(6) / 10:
        outline = np.insert(place(SCREW / 4000, [0.1 * time, 0], 0), 2, 0.02, axis=1)
        parts = judged(sightings([VIEW.project(outline)]), cell, tracker, 1 + time)
    assert parts.velocity_mps[0] == pytest.approx([0.1, 0, 0], abs=2e-4)
    ahead = VIEW.project(np.add(parts.grasp_position_m, [1e-4, 0, 0])) - VIEW.project(parts.grasp_position_m)
    assert parts.velocity == pytest.approx(1000 * ahead, rel=0.01)


def test_a_rendered_belt_gives_its_velocity_within_one_per_cent(locator, cell):
    calibrated, tracker = locator.changed(cell=cell), Tracker()
    results = [calibrated.locate(photo(0.06 * time - 0.02), Shot(time), tracker) for time in np.arange(20) / 30]
    assert {track for parts in results for track in parts.track_id} == set(range(1, 8))
    assert np.linalg.norm(results[-1].velocity_mps - [0.06, 0, 0], axis=1).max() < 0.0006


def test_each_screw_in_the_video_keeps_one_id(locator, data):
    tracker, picked = Tracker(), set()
    for frame in Inputs([data / "files/video/sample_screw_video.mp4"]):
        if frame.number % 4 == 0:
            parts = locator.locate(frame.image, frame.shot, tracker)
            picked |= set(parts.track_id[parts.pickable & (parts.class_name == "screw") & (parts.length > 80)])
    assert len(picked) == 7
