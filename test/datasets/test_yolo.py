import contextlib
import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator import PartLocatorError
from part_locator.datasets.yolo import parse_label, read_set
from part_locator.geometry import polygons

from scenes import DRAWN_CLASSES


@pytest.fixture
def folder(drawn_set, tmp_path):
    return shutil.copytree(drawn_set, tmp_path / "set")


def test_class_names_stay_as_they_were_typed(drawn_set):
    assert read_set(drawn_set, ("train",)).classes == DRAWN_CLASSES


@given(st.floats(0.1, 0.9), st.floats(0.1, 0.9), st.floats(0.01, 0.2), st.floats(0.01, 0.2))
def test_a_box_lands_on_pixel_centres(x, y, width, height):
    expected = np.array([x - width / 2, y - height / 2, x + width / 2, y + height / 2]) * [200, 100, 200, 100] - 0.5
    hull = parse_label(f"0 {x} {y}\t{width}  {height} ", 1).hull(200, 100)
    np.testing.assert_allclose(polygons.bounds(hull), expected, atol=1e-3)


@given(st.lists(st.floats().map(str) | st.floats(0, 1).map(str) | st.text(max_size=3), max_size=9))
def test_any_line_is_a_finite_label_or_a_clear_error(words):
    with contextlib.suppress(PartLocatorError):
        assert np.isfinite(parse_label(" ".join(["0", *words]), 1).points).all()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 .5 .5 .1 .1", "class 3"),
        ("0 .5 .5 .1", "got 3 numbers"),
        ("0 120 80 30 30", "from 0 to 1"),
        ("0 0,5 0,5 0,1 0,1", "expected numbers"),
        ("0 .5 .5 0 .1", "no area"),
    ],
)
def test_a_bad_label_is_named_by_file_and_line(line, cause, folder):
    (folder / "labels/train/3.txt").write_text(f"0 .5 .5 .1 .1\n{line}\n")
    with pytest.raises(PartLocatorError, match=rf"3\.txt, line 2: .*{cause}"):
        read_set(folder, ("train",))


def test_files_saved_on_windows_read_the_same(folder, drawn_set):
    for path in [folder / "data.yaml", *folder.glob("labels/train/*")]:
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b"\r\n\r\n")
    saved, clean = (read_set(root, ("train",)) for root in (folder, drawn_set))
    assert saved.classes == clean.classes
    for first, second in zip(saved.photos, clean.photos, strict=True):
        np.testing.assert_array_equal([each.points for each in first.labels], [each.points for each in second.labels])


def test_photos_and_labels_without_a_partner_are_reported(folder, caplog):
    (folder / "labels/train/3.txt").rename(folder / "labels/train/other.txt")
    read_set(folder, ("train",))
    assert "3.png" in caplog.text
    assert "other.txt" in caplog.text


def test_the_test_split_never_stands_in_for_training(folder):
    shutil.rmtree(folder / "images/train")
    with pytest.raises(PartLocatorError, match="has no train split, only test"):
        read_set(folder, ("train",))
