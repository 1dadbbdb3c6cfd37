from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from part_locator import Camera, PartLocatorError, read_camera
from part_locator.cell.plane import fit_plane

from cells import VIEW, write_lens
from recordings import info_fields

FILES = ["alphasense_calib_example.yaml", "camera_info.yaml", "ost.txt", "ost.yaml", "zed_left_camera.intrinsics.yaml"]


def info(**changes):
    roi = SimpleNamespace(**{"x_offset": 0, "y_offset": 0, "width": 0, "height": 0} | changes.pop("roi", {}))
    return SimpleNamespace(**info_fields(VIEW.camera) | changes, roi=roi)


def distorted(camera, rays):
    """The formulas of REP 104 and of Kannala and Brandt, written out."""
    (x, y), radius = rays.T, np.hypot(*rays.T)
    if camera.distortion_model == "equidistant":
        angle = np.arctan(radius)
        bent = rays * (angle * np.polyval([*camera.distortion[::-1], 1], angle**2) / radius)[:, None]
    else:
        k1, k2, p1, p2, k3, k4, k5, k6 = (*camera.distortion, 0, 0, 0)[:8]
        gain = np.polyval([k3, k2, k1, 1], radius**2) / np.polyval([k6, k5, k4, 1], radius**2)
        skew = [2 * p1 * x * y + p2 * (radius**2 + 2 * x * x), p1 * (radius**2 + 2 * y * y) + 2 * p2 * x * y]
        bent = rays * gain[:, None] + np.transpose(skew)
    return bent * camera.pinhole[:2] + camera.pinhole[2:]


@pytest.mark.parametrize("name", FILES)
def test_each_users_calibration_file_puts_pixels_on_the_plane(name, data):
    camera = read_camera(data / "files/calibration" / name)
    world = np.insert(np.random.default_rng(0).uniform(-0.3, 0.3, (3000, 2)), 2, 0, axis=1)
    seen = (world - VIEW.position_m) @ VIEW.axes
    pixels = distorted(camera, seen[:, :2] / seen[:, 2:])
    # Far out, a polynomial folds back into the picture.
    in_view = ((pixels > 0) & (pixels < camera.image_size)).all(1)
    in_view &= np.hypot(*seen[:, :2].T) / seen[:, 2] < 1.5 * camera.image_size[0] / camera.pinhole[0] / 2
    pixels, world = pixels[in_view], world[in_view]
    assert len(pixels) > 100
    assert fit_plane(pixels[:6], world[:6], camera).errors_m(pixels, world).max() < 1e-5


def test_ost_txt_and_its_yaml_agree(data):
    text, yaml = (read_camera(data / "files/calibration" / name) for name in ("ost.txt", "ost.yaml"))
    assert text.pinhole + text.rectified().pinhole == pytest.approx(yaml.pinhole + yaml.rectified().pinhole)
    assert (text.image_size, text.distortion) == (yaml.image_size, yaml.distortion)


@given(st.integers(1, 4), st.integers(0, 200), st.integers(0, 100))
def test_binning_and_roi_keep_each_ray(binning, x, y):
    roi = {"x_offset": x, "y_offset": y, "width": 360, "height": 240}
    camera = Camera.from_info(info(binning_x=binning, binning_y=binning, roi=roi))
    assert camera.image_size == (360 // binning, 240 // binning)
    middle_of_first_bin = np.array([[x, y]]) + (binning - 1) / 2
    np.testing.assert_allclose(camera.to_rays(np.zeros((1, 2))), VIEW.camera.to_rays(middle_of_first_bin), atol=1e-6)


def test_an_uncalibrated_camera_info_is_no_camera():
    assert Camera.from_info(info(k=np.zeros(9))) is None


def test_a_pixel_that_the_lens_cannot_show_has_no_ray():
    camera = Camera(image_size=(640, 480), pinhole=(300, 300, 320, 240), distortion=(-0.4, 0, 0, 0))
    assert np.isnan(camera.to_rays(np.array([[0.0, 0], [300, 200]]))[:, 0]).tolist() == [True, False]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("image_width: 640", "", "image_width"),
        ("[576.0", "[0", "not calibrated"),
        ("[-0.25,", "[-0.25, 1,", "6 distortion coefficients"),
        ("image_width", "distortion_model: omni\nimage_width", "'omni'"),
        ("[-0.25", "[.nan", "finite"),
        ("image_width: 640", "[" * 5000, "nested too deeply"),
    ],
    ids=range(6),
)
def test_a_bad_camera_file_is_refused_by_its_cause(old, new, cause, tmp_path):
    path = write_lens(tmp_path / "lens.yaml")
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(PartLocatorError, match=f"lens.yaml.*{cause}"):
        read_camera(path)
