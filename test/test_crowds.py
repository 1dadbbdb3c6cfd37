"""Small, many and piled parts, through the whole Locator."""

import cv2
import numpy as np
import pytest

from scenes import axis_error_deg, matches, nearest


@pytest.mark.parametrize(("rows", "columns"), [(4, 4), (1, 9)])
def test_a_wider_view_is_searched_at_the_scale_of_its_parts(rows, columns, locator, picture):
    alone, parts = locator.locate(picture), locator.locate(np.tile(picture, (rows, columns, 1)))
    corners = np.indices((columns, rows)).reshape(2, -1, 1).transpose(1, 2, 0) * [640, 480]
    assert len(parts) == rows * columns * len(alone)
    assert (matches(parts.centroid, (alone.centroid + corners).reshape(-1, 2), 4) == 1).all()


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
    assert (np.hypot(*(parts.center - [640, 1440]).T) < 300).sum() == 1


@pytest.mark.parametrize("colour", [(0, 0, 0), (255, 255, 255), (230, 160, 90)])
def test_a_large_plain_frame_shows_nothing_at_any_scale(colour, locator):
    assert len(locator.locate(np.full((1080, 1920, 3), colour, np.uint8))) == 0


def laid(screw, picture, poses):
    """Copies of one screw on its own table, each turned by some degrees and moved across by some widths."""
    mask = cv2.fillConvexPoly(np.zeros(picture.shape[:2], np.uint8), np.rint(screw.hull[0]).astype(np.int32), 255)
    table = np.median(picture, (0, 1))
    mask[np.abs(picture - table).max(2) < 25] = 0
    image = np.full_like(picture, table)
    for degrees, widths in poses:
        affine = cv2.getRotationMatrix2D(tuple(screw.center[0]), degrees - np.degrees(screw.angle[0]), 1)
        across = np.array([np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
        affine[:, 2] += [320, 240] - screw.center[0] + widths * screw.width[0] * across
        cv2.copyTo(cv2.warpAffine(picture, affine, (640, 480)), cv2.warpAffine(mask, affine, (640, 480)), image)
    return image


@pytest.mark.parametrize(
    "poses",
    [[(45, 0), (-45, 0)], [(0, 0), (70, 0)], [(40, -0.9), (220, 0), (40, 0.9)], [(0, -0.5), (0, 0.5)]],
    ids=["an X in one box", "crossing", "three abreast", "side by side"],
)
def test_crossing_and_side_by_side_screws_each_get_their_own_outline(poses, locator, picture):
    alone = locator.locate(picture)
    screw = alone[int(alone.length.argmax())]
    parts = locator.locate(laid(screw, picture, poses))
    assert len(parts) == len(poses)
    assert parts.length == pytest.approx(screw.length[0], rel=0.1)
    assert parts.width == pytest.approx(screw.width[0], rel=0.35)
    for degrees, _ in poses:
        assert axis_error_deg(parts.angle, degrees).min() < 5
