"""The library, with the embedded model."""

import sys
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import pytest

from part_locator import Locator, PartLocatorError

from processes import run
from scenes import PICTURES, corner_error, nearest, table


@pytest.mark.parametrize("geometry", ["guided", "edges"])
@pytest.mark.parametrize("size", [(640, 480), (641, 479), (1, 1), (3000, 2), (2, 3000)])
@pytest.mark.parametrize("grey", [0, 114, 255])
def test_an_empty_table_has_no_parts_and_nor_has_its_padding(geometry, size, grey):
    parts = Locator(device="cpu", geometry=geometry).locate(table(*size, grey))
    assert parts.corners.shape == (0, 4, 2)
    assert parts.to_dicts() == []


def test_case_8_corners_are_in_source_pixels_whatever_the_frames_size(locator, picture):
    expected = locator.locate(picture)
    assert len(expected) >= 5
    wide = cv2.resize(cv2.copyMakeBorder(picture, 0, 0, 0, 80, cv2.BORDER_REPLICATE), None, fx=1.5, fy=1.5)
    wide = cv2.copyMakeBorder(wide, 0, 0, 0, 200, cv2.BORDER_REPLICATE)
    odd = cv2.copyMakeBorder(picture[:479], 0, 0, 0, 1, cv2.BORDER_REPLICATE)
    assert (wide.shape[:2], odd.shape[:2]) == ((720, 1280), (479, 641))
    for image, scale in ((wide, 1.5), (odd, 1), (cv2.resize(picture, None, fx=4, fy=4), 4)):
        found = locator.locate(image)
        assert len(found) == len(expected)
        # A tapered screw's rectangle may lie along either flank, which moves its centre. A washer's cannot.
        for part in expected:
            center = (part.center[0] + 0.5) * scale - 0.5
            offset = np.abs(nearest(found, center).center[0] - center).max() / scale
            assert offset < (1 if part.class_name == "washer" and part.edge_confirmed else 0.06 * part.length[0])


def test_case_8_a_mirrored_picture_shows_no_half_pixel_bias(locator):
    offsets = []
    for picture in map(cv2.imread, map(str, PICTURES)):
        mirrored = locator.locate(picture[::-1, ::-1])
        for center in np.array(picture.shape[1::-1]) - 1 - locator.locate(picture).centroid:
            offsets.append(nearest(mirrored, center).centroid[0] - center)
    assert np.abs(np.median(offsets, 0)).max() < 0.2


def test_a_part_that_the_border_cuts_says_so(locator, picture):
    whole = locator.locate(picture)
    assert not whole.cut_by_border.any()
    longest = whole[int(np.ptp(whole.corners[..., 0], axis=1).argmax())]
    start = round(np.quantile(longest.box[0, ::2], 0.3))
    cut = nearest(locator.locate(picture[:, start:]), longest.center[0] - [start, 0])
    assert cut.cut_by_border[0]
    assert cut.hull[0].min() >= -0.501


def test_grey_and_bgra_images_are_taken(locator, picture):
    expected = locator.locate(picture)
    assert locator.locate(cv2.cvtColor(picture, cv2.COLOR_BGR2BGRA)).to_dicts() == expected.to_dicts()
    assert len(locator.locate(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))) == len(expected)


def test_parts_can_be_selected(locator, picture):
    parts = locator.locate(picture)
    assert parts[parts.class_name == "screw"].to_dicts() == [row for row in parts.to_dicts() if row["class"] == "screw"]
    assert [corner_error(each.corners[0], parts.corners[index]) for index, each in enumerate(parts)] == [0] * len(parts)


def test_threads_can_share_a_locator(locator):
    pictures = [cv2.imread(str(path)) for path in PICTURES] * 5
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(locator.locate, pictures))
    assert [parts.to_dicts() for parts in shared] == [locator.locate(picture).to_dicts() for picture in pictures]


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (None, "NoneType"),
        (np.zeros((9, 9, 3)), "float64"),
        (np.zeros((3, 9, 9), np.uint8), r"\(3, 9, 9\)"),
        (np.zeros((0, 9, 3), np.uint8), "empty"),
        (np.broadcast_to(np.uint8(0), (9000, 12000, 3)), "100 megapixels"),
    ],
)
def test_a_bad_image_is_refused_by_its_cause(locator, image, cause):
    with pytest.raises(PartLocatorError, match=cause):
        locator.locate(image)


@pytest.mark.parametrize(
    "setting", [{"blur_size": 8}, {"geometry": "magic"}, {"threshold": float("nan")}, {"blurr": 9}]
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(PartLocatorError, match=next(iter(setting))):
        Locator(**setting)


def test_locating_on_a_cpu_imports_neither_torch_nor_ros():
    script = (
        "import sys, cv2, part_locator.cli; part_locator.Locator(device='cpu').locate(cv2.imread(sys.argv[1]));"
        "print(sorted({'torch', 'rclpy', 'openvino'} & set(sys.modules)))"
    )
    assert run(sys.executable, "-c", script, PICTURES[0]).stdout.strip() == "['openvino']"
