import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator import PartLocatorError
from part_locator.class_tree import ClassTree
from part_locator.detection.decode import (
    FIRST_CLASS,
    WIDE,
    Candidates,
    Heads,
    decode,
    finite,
    outline_support,
    slot_table,
)
from part_locator.detection.referee import review
from part_locator.detection.resize import fit
from part_locator.detection.suppress import MAX_PARTS, Detections, distinct, suppress
from part_locator.detection.tiles import lay_tiles
from part_locator.geometry import polygons, rough
from part_locator.pyramid import Pyramid

from scenes import bar

ONE_CLASS = ClassTree(["part"], {})


def detections(*bars, size_wh=(400, 400)):
    hulls = [polygons.convex_hull(bar(*each)) for each in bars]
    sizes = np.array([np.ptp(hull, axis=0) for hull in hulls]).reshape(-1, 2)
    shapes = np.array([rough.shape_of(hull, size) for hull, size in zip(hulls, sizes, strict=True)]).reshape(-1, 3)
    centers = np.array([each[0] for each in bars], float).reshape(-1, 2)
    return suppress(
        Candidates(centers, sizes, shapes, np.full(len(bars), 0.9), np.ones((len(bars), 1))), 0.5, size_wh, ONE_CLASS
    )


@pytest.mark.parametrize(
    ("bars", "count"),
    [
        ([], 0),
        ([([200, 200], 200, 20, 45), ([203, 198], 190, 22, 47)], 1),
        ([([200, 200], 200, 20, 45), ([200, 200], 200, 20, -45)], 2),
        ([([200, 200], 200, 20, 45), ([214, 214], 200, 20, 45)], 2),
        ([([200, 200], 30, 30, 0), ([230, 200], 30, 30, 0)], 2),
        ([([200, 405], 30, 30, 0)], 0),
    ],
    ids=["none", "one part twice", "crossing in one box", "side by side", "touching nuts", "in the padding"],
)
def test_suppression_leaves_one_detection_for_each_part(bars, count):
    assert len(detections(*bars).score) == count


def test_suppression_keeps_every_part_up_to_the_limit_and_refuses_more():
    def suppressed(count):
        centers = np.tile(10 + 20.0 * np.column_stack(np.divmod(np.arange(count), 150)), (2, 1))
        ones = np.ones((2 * count, 1))
        return suppress(
            Candidates(centers, ones * [16, 16], ones * [-0.35, 0, 0], ones[:, 0], ones), 0.5, (3000, 3000), ONE_CLASS
        )

    assert len(suppressed(MAX_PARTS).score) == MAX_PARTS >= 5000
    with pytest.raises(PartLocatorError, match="limit of 20,000 parts"):
        suppressed(MAX_PARTS + 1)


@given(st.integers(1, 300), st.integers(1, 300), st.integers(0, 1024), st.integers(0, 99))
def test_each_point_has_one_tile_which_shows_its_surroundings(columns, rows, overlap, seed):
    size = np.array([columns, rows]) * 32
    tiles, points = lay_tiles(tuple(size), 2048, overlap, 32), np.random.default_rng(seed).uniform(0, size, (200, 2))
    assert (sum(tile.owns(points) for tile in tiles) == 1).all()
    [shape] = {(tile.x.end - tile.x.start, tile.y.end - tile.y.start) for tile in tiles}
    assert max(shape) <= 2048
    assert len(tiles) == 1 or size.max() > 2048
    for tile in tiles:
        own = points[tile.owns(points)]
        assert not (tile.corner % 32).any()
        assert (tile.corner <= np.maximum(own - overlap / 2, 0)).all()
        assert (np.minimum(own + overlap / 2, size) <= tile.corner + shape).all()
        assert (tile.corner + shape <= size).all()


def test_measured_twins_and_low_scores_are_dropped_and_the_rest_come_best_first():
    boxes = np.array([[50, 50, 80, 10, 0.3], [51, 50, 78, 11, 0.3 - np.pi], [9, 9, 5, 0, 0], [200, 50, 30, 30, 0]])
    assert distinct(boxes, np.array([0.6, 0.7, 0.9, 0.2]), 0.5) == [2, 1]


def test_only_a_sure_outline_supports_its_detection():
    logits = np.full((3, 32, 64), -40, np.float32)
    logits[0, 10:20, 5:60], logits[1, 10:20, 5:60] = 4, -1
    assert outline_support(logits) == pytest.approx([1, 0.32, 0], abs=0.01)


@given(st.integers(200, 2100), st.integers(200, 2100))
def test_case_8_fitting_has_no_half_pixel_bias(width, height):
    image = np.zeros((height, width, 3), np.uint8)
    image[70:131, 50:151] = 255
    fitted, pixel_size = fit(Pyramid(image), 512, 32)
    assert max(fitted.shape) == 512
    assert fitted.shape[0] % 32 == fitted.shape[1] % 32 == 0
    weights = fitted[: int(170 / pixel_size[1]), : int(190 / pixel_size[0]), 0].astype(float)
    centroid = (np.indices(weights.shape)[::-1] * weights).sum((1, 2)) / weights.sum()
    assert np.abs(((centroid + 0.5) * pixel_size - 0.5 - [100, 100]) / pixel_size).max() < 0.2


def test_a_slot_decodes_to_its_cell_and_anchor_unless_it_is_not_finite():
    slots = slot_table(32, 64, (16,), (((10.0, 20.0),),))[[5, 6]]
    output = np.zeros((2, FIRST_CLASS + 2), np.float32)
    output[1, 0] = np.nan
    slots, output = finite(slots, output)
    found = decode(output, slots, np.array([2.0, 2.0]), Heads((), (), WIDE, ClassTree("ab", {})))
    np.testing.assert_allclose(found.center, [[47.5, 47.5]])
    np.testing.assert_allclose(found.size_wh, [[20, 40]])


def test_the_referee_renames_raises_and_lowers_all_but_the_faintest_results():
    boxes, scores = np.tile([20.0, 20, 30, 10, 0], (4, 1)), np.array([0.81, 0.64, 0.36, 0.1])
    found = Detections(np.zeros(4, int), scores, np.zeros((4, 4)), boxes)
    verdicts = np.array([[30.0, 9, 0], [-30, 9, 0], [30, 0, 9]])
    reviewed = review(Pyramid(np.zeros((40, 40, 3), np.uint8)), found, boxes, 0.5, lambda tiles: verdicts[: len(tiles)])
    assert reviewed.class_id.tolist() == [0, 0, 1, 0]
    assert reviewed.score == pytest.approx([0.9, 0, 0.6, 0.1], abs=1e-3)
