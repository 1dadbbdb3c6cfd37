import numpy as np
import pytest

from part_locator import PartLocatorError, Tally, Tracker

from cells import NUT, SCREW, judged, sightings

LINE = (320, 0, 320, 480)


def play(tally, frames):
    """Each frame is a list of outlines, or sightings."""
    tracker = Tracker()
    for number, seen in enumerate(frames):
        tally.add(judged(sightings(seen) if isinstance(seen, list) else seen, tracker=tracker, stamp=1 + number / 30))
    return +tally.totals


def nut_at(*xs, y=200):
    return [[] if x is None else [NUT + np.array([x, y])] for x in xs]


@pytest.mark.parametrize(
    ("frames", "line", "total"),
    [
        ([], LINE, 0),
        (nut_at(None, 100, None), (0, 0, 0, 0), 0),
        (nut_at(*[100] * 40), (0, 0, 0, 0), 1),
        (nut_at(100, 100, 100, *[None] * 10, 100, 100, 100), (0, 0, 0, 0), 1),
        (nut_at(*range(280, 370, 10)), LINE, 1),
        (nut_at(*range(370, 280, -10)), LINE, 1),
        (nut_at(280, 290, 300, None, None, None, 340, 350), LINE, 1),
        (nut_at(300, 310, 320, 330, 320, 310, 320, 330), LINE, 1),
        (nut_at(*[319, 321] * 10), LINE, 0),
        (nut_at(*range(340, 400, 10)), LINE, 0),
        (nut_at(*range(280, 370, 10), y=400), (320, 0, 320, 300), 0),
    ],
    ids=["none", "flicker", "still", "hidden", "right", "left", "unseen", "to and fro", "trembling", "past", "beside"],
)
def test_what_counts(frames, line, total):
    assert play(Tally(line), frames).total() == total


def test_a_count_moves_to_the_class_that_its_track_settles_on():
    frames = [sightings([NUT + 100], name) for name in ["washer"] * 3 + ["nut"] * 8]
    assert play(Tally(), frames) == {"nut": 1}


@pytest.mark.parametrize("line", [(0, 0, 0, 0), LINE])
def test_500_parts_pass_and_each_counts_once_though_sightings_are_missed(line):
    rng = np.random.default_rng(0)
    places = np.column_stack([700 + 130 * (np.arange(500) // 10), 24 + 48 * (np.arange(500) % 10)])
    places, names = places + rng.uniform(-1, 1, (500, 2)) * [12, 2], rng.choice(["screw", "nut"], 500)

    def frame(shift):
        x = places[:, 0] - shift
        chosen = np.flatnonzero((abs(x - 320) < 320) & (rng.random(500) > 0.05))
        outlines = [(SCREW if names[n] == "screw" else NUT) + places[n] - [shift, 0] for n in chosen]
        is_cut = [abs(outline[:, 0] - 320).max() > 320 for outline in outlines]
        return sightings([outline.clip(0, 640) for outline in outlines], names[chosen], cut_by_border=is_cut)

    totals = play(Tally(line), map(frame, range(0, 7300, 45)))
    assert totals == {name: (names == name).sum() for name in ("screw", "nut")}


def test_a_line_needs_two_ends():
    with pytest.raises(PartLocatorError, match="two different ends"):
        Tally((3, 4, 3, 4))
