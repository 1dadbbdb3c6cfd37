"""Small, many and piled parts, through the whole Locator."""

import cv2
import numpy as np
import pytest

from part_locator.geometry import polygons
from part_locator.geometry.pairs import spans_two
from part_locator.geometry.rectangle import measure

from scenes import bar, each_has_its_own, matches, nearest, place


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (1, 9)])
def test_a_wider_view_is_searched_at_the_scale_of_its_parts(rows, columns, locator, picture):
    alone, parts = locator.locate(picture), locator.locate(np.tile(picture, (rows, columns, 1)))
    corners = np.indices((columns, rows)).reshape(2, -1, 1).transpose(1, 2, 0) * [640, 480]
    assert len(parts) == rows * columns * len(alone)
    assert (matches(parts.centroid, (alone.centroid + corners).reshape(-1, 2), 8) == 1).all()


def test_the_same_view_at_a_finer_resolution_gives_the_same_parts(locator, picture):
    alone, parts = locator.locate(picture), locator.locate(cv2.resize(picture, None, fx=5, fy=5))
    assert len(parts) == len(alone)
    assert (matches((parts.centroid - 2) / 5, alone.centroid, 4) == 1).all()


def test_a_large_part_stays_whole_among_many_small_ones(locator, picture):
    alone = locator.locate(picture)
    screw = alone[int(alone.length.argmax())]
    zoom = 900 / screw.length[0]
    close = cv2.getRectSubPix(picture, (round(1280 / zoom), round(960 / zoom)), tuple(screw.center[0]))
    parts = locator.locate(np.vstack([np.tile(picture, (2, 2, 1)), cv2.resize(close, (1280, 960))]))
    assert (parts.center[:, 1] < 960).sum() == 4 * len(alone)
    assert nearest(parts, [640, 1440]).length == pytest.approx(900, rel=0.1)
    # Magnified so far, a thread can give a faint ghost. No robot is sent to it.
    near = parts[np.hypot(*(parts.center - [640, 1440]).T) < 300]
    assert (near.score >= 0.6).sum() == 1
    assert not near.pickable[near.score < 0.6].any()


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (230, 160, 90)])
def test_a_large_plain_frame_shows_nothing_at_any_scale(colour, locator):
    assert len(locator.locate(np.full((1080, 1920, 3), colour, np.uint8))) == 0


def laid_in_pairs(parts, picture, is_crossing, count=30):
    """Two copies of one of the picture's screws on its bare table, and their hulls. Side by side, they about touch."""
    rng, table = np.random.default_rng(0), np.median(picture, (0, 1))
    for number in range(count):
        screw, zoom = parts[int(np.argsort(-parts.length)[number % 3])], (0.7, 1)[number % 2]
        mask = polygons.fill(screw.hull[0], 640, 480) * (np.abs(picture - table).max(2) >= 40)
        mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3)))
        image, hulls, first = np.full_like(picture, table), [], rng.uniform(0, 360)
        turn = rng.uniform(30, 150) if is_crossing else 180 * rng.integers(2) + rng.normal(0, 2)
        shift = rng.normal(0, 0.1, 2) * screw.length
        shift[1] = shift[1] if is_crossing else rng.uniform(0.85, 1.2) * screw.width[0]
        for degrees, offset in ((first, [0, 0]), (first + turn, zoom * shift)):
            affine = cv2.getRotationMatrix2D(tuple(screw.center[0]), degrees - np.degrees(screw.angle[0]), zoom)
            affine[:, 2] += place([offset], [320, 240], first)[0] - screw.center[0]
            cv2.copyTo(cv2.warpAffine(picture, affine, (640, 480)), cv2.warpAffine(mask, affine, (640, 480)), image)
            hulls.append(polygons.transform(screw.hull[0], affine))
        yield image, hulls


@pytest.mark.parametrize(("is_crossing", "least"), [(True, 15), (False, 12)])
def test_the_embedded_model_tells_some_pairs_of_like_screws_apart(is_crossing, least, locator, picture):
    """This guards today's figures, in docs/accuracy.md."""
    layouts = laid_in_pairs(locator.locate(picture), picture, is_crossing)
    told = sum(each_has_its_own(locator.locate(image), hulls) for image, hulls in layouts)
    print(f"{told} of 30")
    assert told >= least


def test_a_result_that_spans_two_parts_side_by_side_is_marked():
    rods = [bar([100, y], 120, width, 0) for y, width in ((90, 18), (110, 18), (100, 40), (300, 18), (302, 22))]
    hulls = [polygons.convex_hull(rod) for rod in rods]
    assert spans_two(hulls, measure(hulls), np.ones(5, bool)).tolist() == [False, False, True, False, False]
    assert not spans_two(hulls, measure(hulls), np.arange(5) > 0).any()


def test_small_parts_beside_larger_ones_get_a_closer_look(locator, picture):
    frame = cv2.resize(picture, None, fx=2, fy=2)
    frame = np.hstack([frame, np.vstack([picture, np.full_like(picture, np.median(picture, (0, 1)))])])
    parts = locator.locate(frame)
    assert (matches(parts.centroid, locator.locate(picture).centroid + np.array([1280, 0]), 4) == 1).sum() >= 6
