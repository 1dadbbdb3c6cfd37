import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from part_locator import PartLocatorError
from part_locator.sources.inputs import Inputs

from recordings import image_fields, write_bag


@pytest.mark.parametrize("kind", ["ros1", "mcap", "sqlite3"])
def test_a_bag_gives_its_frames_around_a_bad_one(kind, picture, tmp_path):
    good = image_fields(picture[..., ::-1], "rgb8")
    path = tmp_path / ("run.bag" if kind == "ros1" else "run")
    write_bag(path, kind, [("/image", good), ("/image", good | {"data": good["data"][:99]}), ("/image", good)])
    for given in (path, tmp_path, *path.glob("run*")):
        first, error, third = Inputs([given])
        np.testing.assert_array_equal(first.image, picture)
        assert "frame 1" in str(error)
        assert (third.number, third.shot.stamp) == (2, 3.0)


def test_a_bag_with_two_cameras_needs_a_choice(picture, tmp_path):
    frames = [("/left", image_fields(picture, "bgr8")), ("/right", image_fields(picture[:50], "bgr8"))]
    bag = write_bag(tmp_path / "run", "mcap", frames)
    assert "--topic: /left, /right" in str(*Inputs([bag]))
    assert [len(frame.image) for frame in Inputs([bag], "/right")] == [50]


@pytest.mark.parametrize("name", ["a.bag", "a.mcap", "a.db3", "a.mp4", "a.jpg", "a.txt"])
@pytest.mark.parametrize("content", [b"", b"not what its name says" * 9])
def test_a_file_of_nonsense_is_an_error_that_names_it(name, content, tmp_path):
    (tmp_path / name).write_bytes(content)
    [error] = Inputs([tmp_path / name])
    assert isinstance(error, PartLocatorError)
    assert name in str(error)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".bmp", ".webp"])
def test_half_a_picture_is_an_error_and_nothing_else_is_printed(suffix, picture, tmp_path, capfd):
    encoded = cv2.imencode(suffix, picture)[1].tobytes()
    (tmp_path / f"half{suffix}").write_bytes(encoded[: len(encoded) // 2])
    assert "damaged" in str(*Inputs([tmp_path]))
    assert not capfd.readouterr().err


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(side, tmp_path):
    encoded = bytearray(cv2.imencode(".png", np.zeros((1, 1), np.uint8))[1])
    encoded[16:24] = struct.pack(">II", side, side)
    encoded[29:33] = struct.pack(">I", zlib.crc32(encoded[12:29]))
    (tmp_path / "huge.png").write_bytes(encoded)
    assert "100 megapixels" in str(*Inputs([tmp_path]))


def test_a_folder_is_read_as_users_keep_it(picture, tmp_path):
    (tmp_path / "später").mkdir()
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(picture).save(tmp_path / "später" / "TURNED.JPG", exif=exif)
    cv2.imwrite(str(tmp_path / "12 bits.png"), picture.astype(np.uint16) * 16)
    for name in ("._12 bits.png", "Thumbs.db", "notes.txt"):
        (tmp_path / name).write_text("no picture")
    deep, turned = Inputs([tmp_path])
    np.testing.assert_allclose(deep.image, picture, atol=1)
    assert turned.image.shape[:2] == picture.shape[1::-1]


def test_a_truncated_video_gives_what_it_has_and_says_so(picture, tmp_path):
    path = tmp_path / "belt.avi"
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter_fourcc(*"MJPG"), 10, picture.shape[1::-1])
    for _ in range(10):
        writer.write(picture)
    writer.release()
    assert [frame.shot.stamp for frame in Inputs([path])] == pytest.approx(np.arange(10) / 10)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    *frames, error = Inputs([path])
    assert 3 <= len(frames) <= 6
    assert "truncated" in str(error)


@pytest.mark.parametrize("name", ["bags/aruco_images.bag", "bags/tiny_svo.bag", "video/sample_screw_video.mp4"])
def test_recordings_of_other_tools_are_read_whole(name, data):
    inputs = Inputs([data / "files" / name])
    assert sum(frame.image.shape[2] == 3 for frame in inputs) == inputs.count
