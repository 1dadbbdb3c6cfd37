from pathlib import Path

import numpy as np
import pytest

from part_locator.datasets.labels import Photo
from part_locator.datasets.reading import read_set
from part_locator.training.examples import KEPT_SIDE, MARGIN, WINDOW_BYTES, Source, load_examples, windows
from part_locator.training.recipe import Recipe
from part_locator.training.scenes import Scenes

STILL = {"brightness": 0, "contrast": 0, "saturation": 0, "hue": 0, "noise": 0, "blur": 0, "pastes": 0}


@pytest.fixture(scope="module")
def examples(drawn_set):
    return load_examples([Source(photo) for photo in read_set(drawn_set).of_split("test")])


@pytest.mark.parametrize("changes", [{}, {"mosaic": 1}, {"pastes": 8}, {"zoom": 2, "shift": 0.5, "turn_deg": 20}])
def test_boxes_cover_the_parts_and_stay_tight(changes, examples):
    scenes, rng, checked = Scenes(examples, Recipe(**STILL | changes)), np.random.default_rng(0), 0
    for _ in range(15):
        image, found = scenes.draw(256, 320, rng)
        is_part = image.min(2) < 80
        for center, size_wh in zip(
            found.center[found.visible > 0.99], found.size_wh[found.visible > 0.99], strict=True
        ):
            (x0, y0), (x1, y1) = np.rint([center - size_wh / 2, center + size_wh / 2]).astype(int).clip(0)
            margins = size_wh - np.ptp(np.argwhere(is_part[y0 : y1 + 1, x0 : x1 + 1]), axis=0)[::-1]
            assert ((margins > -2) & (margins < 5 + 2 * MARGIN * 320 * changes.get("zoom", 1))).all()
            checked += 1
    assert checked >= 15


@pytest.mark.parametrize(
    "name", ["brightness", "contrast", "saturation", "hue", "noise", "blur", "fade", "cutout", "other_tables"]
)
def test_a_change_of_looks_alters_the_pixels_and_not_the_labels(name, examples):
    (before, labels), (after, same) = (
        Scenes(examples, Recipe(**STILL | {name: amount})).draw(256, 320, np.random.default_rng(1)) for amount in (0, 1)
    )
    assert (before != after).any()
    np.testing.assert_array_equal(labels.center, same.center)


def test_25000_photos_are_dealt_into_windows_that_fit():
    sources = [Source(Photo(Path(str(number)), (1920, 1080), [])) for number in range(25_000)]
    dealt = windows(sources, KEPT_SIDE, 0)
    assert sorted(int(source.photo.path.name) for window in dealt for source in window) == list(range(25_000))
    assert max(map(len, dealt)) * 1024 * 576 * 3 <= 1.01 * WINDOW_BYTES
