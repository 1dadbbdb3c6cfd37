import contextlib
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from part_locator import PartLocatorError
from part_locator.sources.ros_images import decode_message

from recordings import image_fields

BGR = (200, 120, 40)


def decode(fields, bit_depth=0):
    return decode_message(SimpleNamespace(**fields), bit_depth)


@given(st.integers(1, 9), st.integers(1, 9), st.integers(0, 7), st.booleans(), st.sampled_from(["bgr8", "rgb16"]))
def test_any_padding_and_byte_order_give_the_same_pixels(width, height, padding, big_endian, encoding):
    image = np.random.default_rng(width).integers(0, 256, (height, width, 3), np.uint8)
    pixels = image if encoding == "bgr8" else image[..., ::-1].astype(np.uint16) * 257
    if image.max() >= 4:
        np.testing.assert_array_equal(decode(image_fields(pixels, encoding, padding, big_endian), 16), image)


ENCODINGS = [
    "nv12",
    "nv21",
    "nv24",
    "yuv422",
    "yuyv",
    "bayer_rggb16",
    "rgba16",
    "mono8",
    "8UC0",
    "8UC999",
    "64FC3",
    "8SC3",
]


@settings(max_examples=400)
@given(
    st.sampled_from(ENCODINGS) | st.text(max_size=5), *[st.integers(0, 6)] * 2, st.integers(0, 60), st.integers(0, 600)
)
def test_any_message_gives_a_picture_of_its_size_or_a_clear_error(encoding, width, height, step, length):
    sizes = {"width": width, "height": height, "step": step, "is_bigendian": step % 2}
    with contextlib.suppress(PartLocatorError):
        image = decode(sizes | {"encoding": encoding, "data": np.full(length, 99, np.uint8)})
        assert (image.shape, image.dtype) == ((height, width, 3), np.uint8)


@pytest.mark.parametrize(
    "packed", ["png", "rgb8; png compressed bgr8", "rgb8; png compressed rgb8", "bayer_bggr8; png compressed "]
)
def test_compressed_images_keep_their_colours(packed):
    stored = np.full((8, 8, 3), BGR[::-1] if packed.endswith("rgb8") else BGR, np.uint8)
    stored = np.tile(np.array(BGR, np.uint8)[[[0, 1], [1, 2]]], (4, 4)) if "bayer" in packed else stored
    assert tuple(decode({"format": packed, "data": cv2.imencode(".png", stored)[1]})[4, 4]) == BGR


@pytest.mark.parametrize("pattern", ["rggb", "bggr", "gbrg", "grbg"])
def test_bayer_patterns_keep_their_colours(pattern):
    cell = np.array([BGR["bgr".index(letter)] for letter in pattern], np.uint8).reshape(2, 2)
    assert tuple(decode(image_fields(np.tile(cell, (4, 4)), f"bayer_{pattern}8"))[4, 4]) == BGR


@pytest.mark.parametrize(("encoding", "order"), [("yuv422", [1, 0, 2, 0]), ("yuv422_yuy2", [0, 1, 0, 2])])
def test_both_yuv_orders(encoding, order):
    yuv = cv2.cvtColor(np.full((2, 2, 3), BGR, np.uint8), cv2.COLOR_BGR2YUV_I420).ravel()[3:]
    pixels = np.tile(yuv[order].reshape(2, 2), (4, 2, 1))
    np.testing.assert_allclose(decode(image_fields(pixels, encoding))[1, 1], BGR, atol=3)


@pytest.mark.parametrize("bits", [10, 12, 16])
def test_few_bits_in_sixteen_are_not_black(bits):
    pixels = np.full((4, 4), 0.8 * 2**bits, np.uint16)
    assert decode(image_fields(pixels, "mono16")).min() == decode(image_fields(pixels, "16UC1"), bits).max() == 204


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (image_fields(np.zeros((4, 4), np.float32), "32FC1"), "float32"),
        (image_fields(np.zeros((4, 4), np.uint8), "hsv"), "'hsv'"),
        (image_fields(np.zeros((4, 4), np.uint8), "bgr8"), "too few"),
        (image_fields(np.zeros((4, 4, 2), np.uint8), "8UC2"), "cannot convert"),
        (image_fields(np.zeros((4, 4), np.uint8), "mono8") | {"width": 0}, "empty"),
        (image_fields(np.zeros((4, 4), np.uint8), "mono8") | {"width": 12000, "height": 9000}, "100 megapixels"),
        (image_fields(np.full((4, 4), 900, np.uint16), "mono16"), "bit_depth 16"),
    ],
)
def test_a_bad_message_is_refused_by_its_cause(fields, cause):
    with pytest.raises(PartLocatorError, match=cause):
        decode(fields, 16)
